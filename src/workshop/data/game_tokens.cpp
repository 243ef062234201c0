#include "data/game_tokens.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

constexpr std::string_view token_spaces = " \t\n\r\f\v";
constexpr std::string_view token_digits = "0123456789";
constexpr std::string_view word_enders = " \t\n\r\f\v{}()[];%$,";
constexpr std::string_view move_signs = "-x:";

/// The index of the first character from `from` on that is not one of `characters`, or else the size.
std::size_t end_of_run(std::string_view text, std::string_view characters, std::size_t from = 0) {
    return std::min(text.find_first_not_of(characters, from), text.size());
}

/// Where a tag's value ends: at a quote that the closer follows, since writers forget to escape the others.
std::size_t closing_quote(std::string_view line, char closer) {
    std::size_t escaped = std::string_view::npos;  // It serves if there is no other, as in "C:\games\".
    for (std::size_t i = 0; i < line.size(); ++i) {
        const bool is_escaped = line[i] == '\\' && i + 1 < line.size();
        i += is_escaped;
        if (line[i] != '"' || !line.substr(end_of_run(line, " \t", i + 1)).starts_with(closer)) continue;
        if (!is_escaped) return i;
        escaped = i;
    }
    return escaped;
}

}  // namespace

GameTokens::GameTokens(std::string_view text, RecordFormat format, std::string source, int first_line)
    : rest_(text), format_(format), source_(std::move(source)), line_(first_line) {}

void GameTokens::fail(int line, const std::string& message) const {
    throw InputError(fmt::format("{}, line {}: {}", source_, line, message));
}

std::string_view GameTokens::take(std::size_t count) {
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(taken.size());
    for (const char letter : taken) {
        line_ += letter == '\n';
        line_is_blank_ = letter == '\n' || (line_is_blank_ && (letter == ' ' || letter == '\t'));
    }
    return taken;
}

std::string_view GameTokens::take_while(std::string_view characters) {
    return take(end_of_run(rest_, characters));
}

/// Takes dots and the spaces among them, and counts the dots.
int GameTokens::take_dots() {
    constexpr std::string_view ellipsis = "\xE2\x80\xA6";
    int dots = 0;
    while (rest_.starts_with('.') || rest_.starts_with(ellipsis)) {
        dots += static_cast<int>(take(rest_[0] == '.' ? 1 : ellipsis.size()).size());
        take_while(" \t");
    }
    return dots;
}

/// Skips one thing that means nothing, if one comes next.
bool GameTokens::skip_filler() {
    if (rest_.empty()) return false;
    const bool remark = line_is_blank_ && (rest_[0] == '#' || rest_.starts_with("//"));
    if (remark || rest_[0] == ';' || rest_[0] == '%') return !take(rest_.find('\n')).empty();
    if (rest_[0] == '$') return !take(end_of_run(rest_, token_digits, 1)).empty();
    return !take_while(token_spaces).empty() || !take_while(",").empty() || take_dots() > 0;
}

std::string_view GameTokens::take_comment() {
    const std::size_t end = rest_.find('}');
    if (end == std::string_view::npos) fail(line_, "a comment opens with { and never closes");
    return take(end + 1).substr(1, end - 1);
}

void GameTokens::skip_variation() {
    const int opening_line = line_;
    int depth = 0;
    do {
        if (rest_.empty() || (line_is_blank_ && rest_[0] == '['))
            fail(opening_line, "a variation opens with ( and never closes");
        if (rest_[0] == '{') {
            take_comment();
        } else if (!skip_filler()) {
            const char letter = take(1)[0];
            depth += (letter == '(') - (letter == ')');
        }
    } while (depth > 0);
}

GameToken GameTokens::take_tag(GameToken::Kind kind, char closer) {
    constexpr std::size_t longest_tag = 8 << 10;  // A whole file may be on one line.
    const std::string_view line =
        rest_.substr(0, std::min(rest_.substr(0, longest_tag).find('\n'), longest_tag));
    const std::size_t opening = line.find('"');
    const std::size_t length =
        opening == line.npos ? line.npos : closing_quote(line.substr(opening + 1), closer);
    if (length == line.npos) fail(line_, quote(line) + " is not a tag such as [Event \"name\"]");
    GameToken token{kind, lower_case(trim(line.substr(1, opening - 1))),
                    std::string(trim(line.substr(opening + 1, length))), line_};
    take(line.find(closer, opening + 1 + length) + 1);
    return token;
}

/// How many characters of padding, and perhaps a sign, lie between here and the rest of a move: `1- 6`.
std::size_t GameTokens::padding_in_move(char last) const {
    std::size_t end = end_of_run(rest_, " \t");
    if (move_signs.find(last) == move_signs.npos) {
        if (end == rest_.size() || move_signs.find(rest_[end]) == move_signs.npos) return 0;
        end = end_of_run(rest_, " \t", end + 1);
    }
    if (end == rest_.size() || !is_alphanumeric(rest_[end])) return 0;
    const bool move_number = rest_.substr(end_of_run(rest_, token_digits, end)).starts_with('.');
    return move_number ? 0 : end;
}

std::string GameTokens::take_word() {
    std::string word(take(rest_.find_first_of(word_enders)));
    if (word.empty()) fail(line_, "unexpected " + quote(rest_.substr(0, 1)));
    while (format_ == RecordFormat::pdn && is_alphanumeric(word[0])) {
        const std::size_t padding = padding_in_move(word.back());
        if (padding == 0) break;
        word += trim(take(padding));
        word += take(rest_.find_first_of(word_enders));
    }
    if (word.ends_with("e.p.")) word.resize(word.size() - 4);
    word.erase(word.find_last_not_of('.') + 1);
    return word;
}

GameToken GameTokens::next() {
    while (true) {
        if (skip_filler()) continue;
        const int line = line_;
        if (rest_.empty()) return {.line = line};
        if (rest_[0] == '[') return take_tag(GameToken::Kind::tag, ']');
        if (rest_.starts_with("/FEN")) return take_tag(GameToken::Kind::setup, '/');
        if (rest_[0] == '{') return {GameToken::Kind::comment, "", std::string(take_comment()), line};

        const std::size_t digits = end_of_run(rest_, token_digits);
        if (rest_[0] == '(') {
            skip_variation();
        } else if (digits > 0 && rest_.substr(digits).starts_with('.')) {
            const bool first = parse_integer(take(digits)) == 1;
            if (take_dots() == 1 && first) return {GameToken::Kind::first_number, "", "", line};
        } else {
            std::string word = take_word();
            // A number without its dot. In PDN a longer one is a move without its sign.
            const bool number = word.size() == digits && (digits <= 2 || format_ != RecordFormat::pdn);
            if (!number && !word.empty()) return {GameToken::Kind::word, "", std::move(word), line};
        }
    }
}

GameToken GameTokens::peek() const {
    GameTokens ahead = *this;
    GameToken token = ahead.next();
    while (token.kind == GameToken::Kind::comment) token = ahead.next();
    return token;
}

}  // namespace nihilo

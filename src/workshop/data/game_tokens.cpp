#include "data/game_tokens.h"

#include <algorithm>

#include "core/text.h"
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

/// The place of the first line end that another game follows, or else the size.
std::size_t before_next_game(std::string_view text) {
    for (std::size_t at = text.find('\n'); at != text.npos; at = text.find('\n', at + 1)) {
        if (begins_with_tag(text.substr(at + 1)) || begins_with_first_move(text.substr(at + 1))) return at;
    }
    return text.size();
}

}  // namespace

std::optional<Outcome> usual_result(std::string_view text, const GameInfo& info) {
    if (const auto* own = std::ranges::find(info.result_texts, text);
        own != info.result_texts.end() && !text.empty())
        return static_cast<Outcome>(own - info.result_texts.begin());
    if (text == "1-0" || text == "2-0") return Outcome::first_wins;
    if (text == "0-1" || text == "0-2") return Outcome::second_wins;
    if (text == "1/2-1/2" || text == "1-1" || text == "1/2") return Outcome::draw;
    if (text == "½-½" || text == "\xBD-\xBD") return Outcome::draw;  // In UTF-8 and in Latin-1.
    if (text == "*" || (text == "0-0" && info.record_format == RecordFormat::pdn)) return Outcome::ongoing;
    return std::nullopt;
}

bool is_null_move(std::string_view text) {
    return text == "-" || text == "--" || text == "Z0" || text == "0000" || text == "@@@@" || text == "null";
}

bool begins_with_tag(std::string_view text) {
    text.remove_prefix(end_of_run(text, " \t"));
    if (text.size() < 2 || text[0] != '[' || !is_alphanumeric(text[1])) return false;
    const std::size_t name_end = text.find_first_of(" \t\r\n\"]");
    return name_end != text.npos && text.substr(end_of_run(text, " \t", name_end)).starts_with('"');
}

bool begins_with_first_move(std::string_view text) {
    if (!text.starts_with("1.")) return false;
    return !text.substr(end_of_run(text, " ", 2)).starts_with('.');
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

/// Skips one run of characters that mean nothing, if one comes next.
bool GameTokens::skip_spacing() {
    return !take_while(token_spaces).empty() || !take_while(",").empty() || take_dots() > 0;
}

bool GameTokens::skip_line_comment() {
    const bool remark = line_is_blank_ && (rest_[0] == '#' || rest_.starts_with("//"));
    return (remark || rest_[0] == ';' || rest_[0] == '%') && !take(rest_.find('\n')).empty();
}

bool GameTokens::skip_glyph() {
    return rest_[0] == '$' && !take(end_of_run(rest_, token_digits, 1)).empty();
}

/// Comments do not nest, yet some hold a `{`. One that meets another game before a `}` was never closed, and
/// must not swallow that game.
GameToken GameTokens::take_comment() {
    const std::int64_t line = line_;
    for (std::size_t from = 1;;) {
        const std::size_t brace = std::min(rest_.find_first_of("{}", from), rest_.size());
        if (brace < rest_.size() && rest_[brace] == '}')
            return {GameToken::Kind::comment, "", std::string(take(brace + 1).substr(1, brace - 1)), line};
        const std::size_t end = from + before_next_game(rest_.substr(from, brace - from));
        if (end < brace || brace == rest_.size()) {
            take(end);
            return {GameToken::Kind::fault, "", "a comment opens with { and never closes", line};
        }
        from = brace + 1;
    }
}

/// False if the next game or the text's end comes before the variation's.
bool GameTokens::skip_variation() {
    int depth = 0;
    bool has_moves = false;  // A variation of the first move begins with `1.` too.
    do {
        if (rest_.empty()) return false;
        if (line_is_blank_ && (rest_[0] == '[' || (has_moves && begins_with_first_move(rest_)))) return false;
        if (rest_[0] == '{') {
            if (take_comment().kind == GameToken::Kind::fault) return false;
        } else if (!skip_spacing() && !skip_line_comment() && !skip_glyph()) {
            const char letter = take(1)[0];
            depth += (letter == '(') - (letter == ')');
            has_moves = letter != '(';
        }
    } while (depth > 0);
    return true;
}

GameToken GameTokens::take_tag(GameToken::Kind kind, char closer) {
    constexpr std::size_t longest_tag = 8 << 10;  // A whole file may be on one line.
    const std::string_view line =
        rest_.substr(0, std::min(rest_.substr(0, longest_tag).find('\n'), longest_tag));
    const std::size_t opening = line.find('"');
    const std::size_t length =
        opening == line.npos ? line.npos : closing_quote(line.substr(opening + 1), closer);
    if (length == line.npos) {
        // In the midst of the moves it begins no new game, and the result may follow on its line.
        const bool in_header = line_is_blank_ && line.size() > 1 && is_alphanumeric(line[1]);
        const std::string fault = quote(line) + " is not a tag such as [Event \"name\"]";
        take(in_header ? line.size() : 1);
        return {in_header ? GameToken::Kind::bad_tag : GameToken::Kind::fault, "", fault, line_};
    }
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

/// Takes one of the tokens that have no text, if one comes next.
std::optional<GameToken::Kind> GameTokens::take_mark() {
    using Kind = GameToken::Kind;
    if (skip_line_comment()) return Kind::line_comment;
    if (skip_glyph()) return Kind::glyph;
    if (rest_[0] == '(') return skip_variation() ? Kind::variation : Kind::fault;
    const std::size_t digits = end_of_run(rest_, token_digits);
    if (digits == 0 || !rest_.substr(digits).starts_with('.')) return std::nullopt;
    const bool first = parse_integer(take(digits)) == 1;
    return take_dots() == 1 && first ? Kind::first_number : Kind::move_number;
}

/// A word comes back empty if it means nothing.
GameToken GameTokens::take_text() {
    using Kind = GameToken::Kind;
    if (rest_[0] == '[') return take_tag(Kind::tag, ']');
    if (rest_.starts_with("/FEN")) return take_tag(Kind::setup, '/');
    if (rest_[0] == '{') return take_comment();
    if (word_enders.find(rest_[0]) != word_enders.npos)
        return {Kind::fault, "", "unexpected " + quote(take(1)), line_};
    const std::size_t digits = end_of_run(rest_, token_digits);
    std::string word = take_word();
    // In PDN a longer number is a move without its sign. In PGN `0000` is a null move.
    const bool number =
        digits > 0 && word.size() == digits && (format_ == RecordFormat::pdn ? digits <= 2 : word[0] != '0');
    return {number ? Kind::number : Kind::word, {}, std::move(word), line_};
}

GameToken GameTokens::next_up_to(GameToken::Kind last) {
    using Kind = GameToken::Kind;
    while (true) {
        if (skip_spacing()) continue;
        const std::string_view before = rest_;
        const std::int64_t line = line_;
        const std::optional<Kind> mark = rest_.empty() ? Kind::end : take_mark();
        if (mark > last) continue;
        GameToken token = mark ? GameToken{.kind = *mark, .line = line} : take_text();
        if (mark == Kind::fault) token.text = "a variation opens with ( and never closes";
        token.source = before.substr(0, before.size() - rest_.size());
        if (token.kind != Kind::word || !token.text.empty()) return token;
    }
}

bool GameTokens::comment_follows_on_line() const {
    return rest_.substr(end_of_run(rest_, " \t")).starts_with('{');
}

GameToken GameTokens::next_past_comments() {
    GameToken token = next();
    while (token.kind == GameToken::Kind::comment || token.kind == GameToken::Kind::number) token = next();
    return token;
}

void for_each_csa_statement(std::string_view text, const std::function<void(std::string_view)>& visit) {
    for (text = trim(text); !text.empty();) {
        // Names and comments may hold commas.
        const bool free_text = text.substr(0, 1).find_first_of("'N$#") == 0;
        const std::size_t end = std::min(text.find_first_of(free_text ? "\n" : "\n,'"), text.size());
        if (const std::string_view statement = trim(text.substr(0, end)); !statement.empty())
            visit(statement);
        text = trim(text.substr(end + (text.substr(end).starts_with(',') ? 1 : 0)));
    }
}

}  // namespace nihilo

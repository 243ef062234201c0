#include "analysis/movetext.h"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.h"
#include "data/game_tokens.h"
#include "data/game_writer.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// Many readers take an empty line for the end of a game.
std::string without_empty_lines(std::string_view text) {
    std::string kept;
    for (const std::string_view line : split(text, '\n')) {
        if (!trim(line).empty()) kept.append(kept.empty() ? "" : "\n").append(line);
    }
    return kept;
}

class MovetextSorter {
public:
    explicit MovetextSorter(const GameDocument& game) : game_(game) { sorted_.entries.emplace_back(); }

    Movetext run() {
        GameTokens tokens(game_.text, info_.record_format, 1);
        const char* number = nullptr;  // That of the next word.
        for (GameToken token = tokens.next_of_any_kind(); token.kind != Kind::end;
             token = tokens.next_of_any_kind()) {
            if (breaks_off_at(token)) {
                const char* rest = number != nullptr ? number : token.source.data();
                sorted_.ending =
                    without_empty_lines(std::string_view(game_.text).substr(rest - game_.text.data()));
                return std::move(sorted_);
            }
            number = token.kind == Kind::move_number ? token.source.data() : nullptr;
            sort(token);
        }
        if (!game_.layout.goes_on) sorted_.ending = ending();
        return std::move(sorted_);
    }

private:
    using Kind = GameToken::Kind;

    std::size_t plies() const { return sorted_.entries.size() - 1; }
    bool is_past_last_move() const { return plies() == game_.moves.size(); }
    static bool looks_like_a_move(std::string_view word) {
        return is_null_move(word) || std::ranges::any_of(word, is_alphanumeric);
    }

    /// Such as `+-`. A stray mate sign is none, since at the start of a line it would begin a comment.
    static bool is_symbol(std::string_view word) {
        return !looks_like_a_move(word) && !word.starts_with('#') && !word.starts_with("//");
    }

    bool breaks_off_at(const GameToken& token) const {
        if (!is_past_last_move() || usual_result(token.text, info_)) return false;
        return (token.kind == Kind::word && looks_like_a_move(token.text)) ||
               (token.kind == Kind::number && game_.fault);
    }

    void sort(const GameToken& token) {
        MoveEntry& entry = sorted_.entries.back();
        if (!is_past_last_move() && token.source.data() == &game_.text[game_.layout.moves[plies()]]) {
            sorted_.entries.push_back({token.text});
        } else if (token.kind == Kind::tag) {
            add_tag(token);
        } else if (token.kind == Kind::comment || token.kind == Kind::setup) {
            entry.remarks.emplace_back(token.source);
        } else if (token.kind == Kind::variation) {
            entry.remarks.push_back(without_empty_lines(token.source));
        } else if (token.kind == Kind::line_comment) {  // Few readers keep one, so it gets braces.
            const std::string_view words =
                token.source.substr(std::min(token.source.find_first_not_of(";%#/"), token.source.size()));
            if (!trim(words).empty())
                entry.remarks.push_back('{' + without_reserved(std::string(trim(words)), "{}") + '}');
        } else if (token.kind == Kind::word && usual_result(token.text, info_)) {
            if (is_past_last_move()) {
                result_ = token.text;
            } else if (plies() > 0) {  // PDN marks a forced move with a star.
                entry.glyphs.push_back(token.text);
            }
        } else if (token.kind == Kind::glyph || (token.kind == Kind::word && is_symbol(token.text))) {
            entry.glyphs.emplace_back(token.source);
        }
    }

    void add_tag(const GameToken& tag) {
        if (tag.name == lower_case(analysis_tag) && tag.text.starts_with("Nihilo")) {
            sorted_.was_analysed = true;
            return;
        }
        sorted_.names_its_game |= tag.names_a_game(info_.record_format);
        if (tag.name == "result") result_tag_ = tag.text;
        // The value still has its escapes.
        sorted_.tags +=
            fmt::format("[{} \"{}\"]\n", trim(tag.source.substr(1, tag.source.find('"') - 1)), tag.text);
    }

    /// PGN's readers know only its four results. PDN's meet many, so its text stays.
    std::string ending() const {
        if (info_.record_format == RecordFormat::pdn) return result_.empty() ? "*" : result_;
        const Outcome outcome =
            usual_result(result_.empty() ? result_tag_ : result_, info_).value_or(Outcome::ongoing);
        return std::string(result_text(info_, outcome));
    }

    const GameDocument& game_;
    const GameInfo& info_ = game_.rules().info();
    Movetext sorted_;
    std::string result_;
    std::string result_tag_;
};

}  // namespace

Movetext movetext_of(const GameDocument& game) {
    return MovetextSorter(game).run();
}

}  // namespace nihilo

// Cuts PGN or PDN text into tokens, and CSA into statements.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "games/description.h"

namespace nihilo {

struct GameToken {
    enum class Kind : std::uint8_t {
        end,
        tag,
        comment,
        first_number,  ///< `1.`, but not `1...`.
        number,        ///< Without a dot: a move number, or in some games a move.
        word,          ///< A move or a result.
        setup,         ///< PDN's `/FEN "..."/`.
        // For these two, the text says what is wrong. Reading goes on behind the fault.
        bad_tag,
        fault,
        // `next` drops these four.
        move_number,  ///< Any other with a dot.
        glyph,        ///< Such as `$14`.
        variation,
        line_comment,
    };

    Kind kind = Kind::end;
    std::string name;  ///< A tag's, in lower case.
    std::string text;
    std::int64_t line = 0;
    std::string_view source;  ///< The part of the text that it was made from.

    bool is_comment() const { return kind == Kind::comment || kind == Kind::line_comment; }
    /// Whether it is a Variant or GameType tag.
    bool names_a_game(RecordFormat format) const {
        return name == "variant" || (name == "gametype" && format == RecordFormat::pdn);
    }
};

/// Empty for text that is no usual result, and `ongoing` for a result that names no winner or draw.
std::optional<Outcome> usual_result(std::string_view text, const GameInfo& info);
bool is_null_move(std::string_view text);

/// Whether text that begins a line is a tag, such as `[Event "name"]`.
bool begins_with_tag(std::string_view text);
/// Whether it begins with `1.`, and not `1...`.
bool begins_with_first_move(std::string_view text);

class GameTokens {
public:
    GameTokens(std::string_view text, RecordFormat format, std::int64_t first_line)
        : rest_(text), format_(format), line_(first_line) {}

    GameToken next() { return next_up_to(GameToken::Kind::fault); }
    GameToken next_of_any_kind() { return next_up_to(GameToken::Kind::line_comment); }
    /// The next token that is not a comment or a number. To look ahead, call it on a copy.
    GameToken next_past_comments();
    bool comment_follows_on_line() const;

private:
    std::string_view take(std::size_t count);
    std::string_view take_while(std::string_view characters);
    bool skip_spacing();
    bool skip_line_comment();
    bool skip_glyph();
    int take_dots();
    bool skip_variation();
    GameToken next_up_to(GameToken::Kind last);
    std::optional<GameToken::Kind> take_mark();
    GameToken take_text();
    GameToken take_comment();
    GameToken take_tag(GameToken::Kind kind, char closer);
    std::string take_word();
    std::size_t padding_in_move(char last) const;

    std::string_view rest_;
    RecordFormat format_;
    std::int64_t line_;
    bool line_is_blank_ = true;  ///< So far.
};

/// Visits the statements of CSA text, which are trimmed and never empty. A comment is one too.
void for_each_csa_statement(std::string_view text, const std::function<void(std::string_view)>& visit);

}  // namespace nihilo

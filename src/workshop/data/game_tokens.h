// Cuts PGN or PDN text into tokens. Variations, glyphs and line comments are dropped here.
#pragma once

#include <string>
#include <string_view>

#include "games/description.h"

namespace nihilo {

struct GameToken {
    enum class Kind : std::uint8_t {
        end,
        tag,
        comment,
        first_number,  ///< `1.`, but not `1...`. Other move numbers with a dot are dropped.
        number,        ///< Without a dot: a move number, or in some games a move.
        word,          ///< A move or a result.
        setup,         ///< PDN's `/FEN "..."/`.
        // For these two, the text says what is wrong. Reading goes on behind the fault.
        bad_tag,
        fault,
    };

    Kind kind = Kind::end;
    std::string name;  ///< A tag's, in lower case.
    std::string text;
    std::int64_t line = 0;
};

/// Whether text that begins a line is a tag, such as `[Event "name"]`.
bool begins_with_tag(std::string_view text);
/// Whether it begins with `1.`, and not `1...`.
bool begins_with_first_move(std::string_view text);

class GameTokens {
public:
    GameTokens(std::string_view text, RecordFormat format, std::int64_t first_line)
        : rest_(text), format_(format), line_(first_line) {}

    GameToken next();
    /// The next token that is not a comment or a number. To look ahead, call it on a copy.
    GameToken next_past_comments();
    bool comment_follows_on_line() const;

private:
    std::string_view take(std::size_t count);
    std::string_view take_while(std::string_view characters);
    bool skip_filler();
    int take_dots();
    bool skip_variation();
    GameToken take_comment();
    GameToken take_tag(GameToken::Kind kind, char closer);
    std::string take_word();
    std::size_t padding_in_move(char last) const;

    std::string_view rest_;
    RecordFormat format_;
    std::int64_t line_;
    bool line_is_blank_ = true;  ///< So far.
};

}  // namespace nihilo

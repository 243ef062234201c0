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
        first_number,  ///< `1.`, but not `1...`. Other move numbers are dropped.
        word,          ///< A move or a result.
        setup,         ///< PDN's `/FEN "..."/`.
    };

    Kind kind = Kind::end;
    std::string name;  ///< A tag's, in lower case.
    std::string text;
    int line = 0;
};

class GameTokens {
public:
    GameTokens(std::string_view text, RecordFormat format, std::string source, int first_line);

    GameToken next();
    /// The next token that is not a comment, which stays unread.
    GameToken peek() const;

    /// Throws an InputError that names the source and the line.
    [[noreturn]] void fail(int line, const std::string& message) const;

private:
    std::string_view take(std::size_t count);
    std::string_view take_while(std::string_view characters);
    bool skip_filler();
    int take_dots();
    void skip_variation();
    std::string_view take_comment();
    GameToken take_tag(GameToken::Kind kind, char closer);
    std::string take_word();
    std::size_t padding_in_move(char last) const;

    std::string_view rest_;
    RecordFormat format_;
    std::string source_;
    int line_;
    bool line_is_blank_ = true;  ///< So far.
};

}  // namespace nihilo

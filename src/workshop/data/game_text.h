// Games as the text that people and other programs exchange: PGN and PDN both ways, and CSA for writing.
#pragma once

#include <functional>

#include "core/score.h"
#include "games/rules.h"

namespace nihilo {

struct TextGame {
    std::unique_ptr<Board> board;        ///< With the main line played. `rewound` gives its start.
    Outcome outcome = Outcome::ongoing;  ///< As recorded, or else as the rules have it. `ongoing` if unknown.
    std::vector<Score> scores;  ///< One for each move, for its mover. `no_score` where none is given.
    int line = 0;               ///< Where the game begins, from 1.
};

/// Reads PGN or PDN, whichever the game uses, from text that `decode_text` has made uniform. Scores come
/// from comments such as `{+0.31/12 0.05s}`, `{-M4/9}` and `{[%eval 0.17]}`. A fault is an InputError that
/// names `source` and the line.
void read_games(std::string_view text, const Rules& rules, const std::string& source,
                const std::function<void(TextGame)>& visit, int first_line = 1);
std::vector<TextGame> read_games(std::string_view text, const Rules& rules, const std::string& source);

/// Whether a PGN Variant tag, in any of its spellings, names Chess960.
bool names_chess960(std::string_view variant);

struct MoveNote {
    Score score = no_score;  ///< For the mover.
    int depth = 0;
};

enum class Termination : std::uint8_t { by_rule, resignation, adjudication, crash, time_out, illegal_move };

/// What a record says besides the moves. Its texts may hold any characters.
struct GameCaption {
    std::string event = "?";
    std::string date = "????.??.??";
    std::string round = "?";
    std::array<std::string, 2> players{"?", "?"};  ///< By side.
    Outcome outcome = Outcome::ongoing;
    Termination termination = Termination::by_rule;
    Ending ending = Ending::by_rule;  ///< Which rule, for a game that one ended.
    std::string reason;               ///< For people to read.
    std::vector<MoveNote> notes;      ///< For the last moves. Those before them are the opening.
};

/// The board's moves as PGN, PDN 3.0 or CSA 3.0, whichever the game uses.
std::string write_game(const Board& board, const GameCaption& caption);

/// What stands between two games in one file.
std::string_view game_separator(const Rules& rules);

}  // namespace nihilo

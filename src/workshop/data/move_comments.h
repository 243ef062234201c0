// The one reader of what programs write beside a move: scores in every known style, and how a game ended.
// docs/data.md lists the styles with examples.
#pragma once

#include <optional>
#include <string_view>

#include "core/score.h"
#include "core/side.h"
#include "data/reading.h"

namespace nihilo {

enum class ScoreStyle : std::uint8_t {
    engine,     ///< `+0.31/12 0.05s`, as match runners and GUIs write what the mover's engine thought.
    bare,       ///< `+0.31` alone: OpenBench's compact form.
    tcec,       ///< `d=30, wv=0.31`.
    lichess,    ///< `[%eval 0.31]`.
    chessbase,  ///< `[%eval 31,12]`.
    csa,        ///< `'** 31`.
};

inline constexpr std::size_t score_style_count = static_cast<std::size_t>(ScoreStyle::csa) + 1;

/// An engine scores the position in which it chose its move. An annotator scores the one that results.
constexpr bool scores_position_after(ScoreStyle style) {
    return style == ScoreStyle::lichess || style == ScoreStyle::chessbase;
}
constexpr ScoreView usual_view(ScoreStyle style) {
    return style == ScoreStyle::engine || style == ScoreStyle::bare ? ScoreView::mover
                                                                    : ScoreView::first_side;
}
/// For the other styles, the view depends on the program and its settings.
constexpr bool has_fixed_view(ScoreStyle style) {
    return style == ScoreStyle::tcec || style == ScoreStyle::lichess;
}

struct MoveComment {
    /// False for prose and unknown styles. `book` and a clock's time are understood, and have no score.
    bool understood = false;
    Score score = no_score;  ///< With its sign as written.
    ScoreStyle style = ScoreStyle::engine;
};

/// What stands between a PGN or PDN comment's braces. `next_mover` is to move after the commented move.
MoveComment read_move_comment(std::string_view text, Side next_mover);

/// What follows a CSA comment's apostrophe.
MoveComment read_csa_comment(std::string_view text);

/// Whether a Termination tag says that the clock, a forfeit or a fault ended the game, and not its position.
bool termination_is_off_the_board(std::string_view tag);
/// The same for a comment at the game's end. It may be prose, so fewer phrases count.
bool comment_is_off_the_board(std::string_view comment);

}  // namespace nihilo

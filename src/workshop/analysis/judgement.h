// Judges a move by the winning chances that it loses. Dropping a pawn matters in a level game, and hardly at
// all with a queen in hand, which a difference of scores would not show.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/score.h"
#include "games/description.h"

namespace nihilo {

/// What a search found in one position, for the side to move.
struct Appraisal {
    Score score;      ///< As displayed: a pawn or a man is about 100.
    int chances = 0;  ///< In thousandths: the chance to win, plus half the chance to draw.
    int depth = 0;
    std::vector<MoveCode> line;  ///< The best moves from here. Empty if the game is over.

    /// For the side that has just moved.
    int chances_left() const { return 1000 - chances; }
    bool operator==(const Appraisal&) const = default;
};

enum class Judgement : std::uint8_t { good, inaccuracy, mistake, blunder };

struct JudgementInfo {
    std::string_view name;
    std::string_view title;  ///< The name as a sentence.
    std::string_view glyph;  ///< PGN's numeric annotation glyph (NAG).
    std::string_view mark;   ///< What that glyph is printed as.
    int least_loss;          ///< In thousandths.
};

/// By Judgement.
inline constexpr std::array<JudgementInfo, 4> judgements{{
    {"good", "", "", "", 0},
    {"inaccuracy", "Inaccuracy.", "$6", "?!", 50},
    {"mistake", "Mistake.", "$2", "?", 100},
    {"blunder", "Blunder.", "$4", "??", 150},
}};

constexpr const JudgementInfo& info_of(Judgement judgement) {
    return judgements[static_cast<int>(judgement)];
}

/// In thousandths. The best move loses none, even if the next search sees further and is less hopeful.
int lost_chances(const Appraisal& before, MoveCode move, const Appraisal& after);
Judgement judge_loss(int lost_chances);

/// The score of a position with that mover, for the side that moves first in the game.
constexpr Score for_first_side(Score score, Side mover) {
    return mover == Side::first ? score : -score;
}

/// In pawns or men, as `0.31` or `-2.50`. `#3` is a win in three moves, and `#-3` a loss.
std::string score_in_pawns(Score score);

}  // namespace nihilo

// How one node judges its quiet moves: by their histories, and by a survey of the board if the game has one.
#pragma once

#include "search/history.h"

namespace nihilo {

/// For a game without a survey, every move's prospect is the same.
template <Game G>
struct SurveyOf {
    static constexpr int circumstances = 1;

    SurveyOf() = default;
    SurveyOf(const G& /*game*/, const typename G::Position& /*position*/) {}
    static Prospect prospect(const typename G::Position& /*position*/, typename G::Move /*move*/) {
        return {};
    }
};

/// With one, the from-to history is also keyed by threats: whether the origin and the target are attacked.
template <Game G>
    requires HasSurvey<G>
struct SurveyOf<G> : G::Survey {
    static constexpr int circumstances = 4;

    SurveyOf() = default;
    SurveyOf(const G& game, const typename G::Position& position) : G::Survey(game.survey(position)) {}
};

/// A quiet move's entry in the from-to history, and in the continuation histories of one and two plies back.
struct QuietEntries {
    std::int16_t* from_to = nullptr;
    std::int16_t* after_their_move = nullptr;
    std::int16_t* after_our_move = nullptr;
    std::int16_t* king_relative = nullptr;  ///< Only in a game that has the key.

    int sum() const {
        return *from_to + *after_their_move + *after_our_move + (king_relative ? *king_relative : 0);
    }
    void reward(int bonus) const {
        for (std::int16_t* entry : {from_to, after_their_move, after_our_move}) add_bonus(*entry, bonus);
        if (king_relative) add_bonus(*king_relative, bonus);
    }
};

/// Where the histories keep one move. The other kind's pointers are null.
struct HistoryEntries {
    QuietEntries quiet;
    std::int16_t* capture = nullptr;
};

/// All that judges the quiet moves of one node.
template <Game G>
struct QuietHistory {
    std::int16_t* from_to = nullptr;
    std::int16_t* after_their_move = nullptr;
    std::int16_t* after_our_move = nullptr;
    std::int16_t* king_relative = nullptr;
    SurveyOf<G> survey;

    [[gnu::always_inline]] QuietEntries entries(const G& game, const typename G::Position& position,
                                                typename G::Move move, const Prospect& prospect) const {
        const int circumstance = 2 * int{prospect.leaves_attack} + int{prospect.enters_attack};
        const int piece_to = game.piece_to(position, move);
        QuietEntries found{from_to + game.from_to(move) * survey.circumstances + circumstance,
                           after_their_move + piece_to, after_our_move + piece_to};
        if constexpr (HasKingRelativeKey<G>)
            found.king_relative =
                king_relative + 2 * game.king_relative(position, move) + int{prospect.enters_attack};
        return found;
    }
};

}  // namespace nihilo

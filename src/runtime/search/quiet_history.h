// How one node judges its quiet moves: by their histories, and by a survey of the board if the game has one.
#pragma once

#include "search/history.h"

namespace nihilo {

template <Game G>
struct SurveyOf {
    static constexpr int circumstances = 1;

    SurveyOf() = default;
    explicit SurveyOf(const typename G::Position& /*position*/) {}
    static Prospect prospect(const typename G::Position& /*position*/, typename G::Move /*move*/) {
        return {};
    }
};

template <Game G>
    requires HasSurvey<G>
struct SurveyOf<G> : G::Survey {
    static constexpr int circumstances = 4;

    using G::Survey::Survey;
};

/// A quiet move's entry in each of three tables.
struct QuietEntries {
    std::int16_t* route = nullptr;
    std::int16_t* after_their_move = nullptr;
    std::int16_t* after_our_move = nullptr;

    int sum() const { return *route + *after_their_move + *after_our_move; }
    void reward(int bonus) const {
        for (std::int16_t* entry : {route, after_their_move, after_our_move}) nudge(*entry, bonus);
    }
};

/// All that judges the quiet moves of one node.
template <Game G>
struct QuietHistory {
    std::int16_t* routes = nullptr;
    std::int16_t* after_their_move = nullptr;
    std::int16_t* after_our_move = nullptr;
    SurveyOf<G> survey;

    QuietEntries entries(const typename G::Position& position, typename G::Move move) const {
        const Prospect prospect = survey.prospect(position, move);
        const int circumstance = 2 * int{prospect.leaves_attack} + int{prospect.enters_attack};
        const int arrival = G::arrival(position, move);
        return {routes + G::route(move) * survey.circumstances + circumstance, after_their_move + arrival,
                after_our_move + arrival};
    }

    int merit(const typename G::Position& position, typename G::Move move) const {
        const Prospect prospect = survey.prospect(position, move);
        return entries(position, move).sum() + prospect.escape * tuning::of<G>.escape_bonus +
               int{prospect.checks} * tuning::of<G>.check_bonus;
    }
};

}  // namespace nihilo

// The two players, and how a game between them stands.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace nihilo {

/// `first` moves first from the usual start: White in chess, Black in shogi and English draughts.
enum class Side : std::uint8_t { first, second };

inline constexpr std::array both_sides{Side::first, Side::second};

constexpr int index(Side side) {
    return static_cast<int>(side);
}
constexpr Side opponent(Side side) {
    return static_cast<Side>(index(side) ^ 1);
}

/// The first three are the first side's half points. Data files store these values.
enum class Outcome : std::uint8_t { second_wins, draw, first_wins, ongoing };

constexpr Outcome win_for(Side side) {
    return side == Side::first ? Outcome::first_wins : Outcome::second_wins;
}
/// 0, 1 or 2, for a finished game.
constexpr int half_points(Outcome outcome, Side side) {
    return side == Side::first ? static_cast<int>(outcome) : 2 - static_cast<int>(outcome);
}

/// How a game ended, as far as protocols and record formats tell endings apart.
enum class Ending : std::uint8_t {
    by_rule,  ///< Any rule of the game but the next four.
    repetition,
    perpetual_check,
    declaration,  ///< The mover claims a win, as an entered king may in shogi.
    move_limit,
    // These are decided off the board, so no game's rules give them.
    resignation,
    adjudication,
    forfeit,
};

struct Verdict {
    Outcome outcome = Outcome::ongoing;
    std::string_view reason;  ///< For people to read: a literal in lower case, such as "checkmate".
    Ending ending = Ending::by_rule;

    constexpr bool over() const { return outcome != Outcome::ongoing; }
};

}  // namespace nihilo

// Solves mating problems (tsume), in which every move of the attacker must give check. It uses depth-first
// proof-number search (df-pn), which always works where the fewest positions remain to be settled. So it
// follows narrow forcing lines far deeper than alpha-beta can.
#pragma once

#include <functional>
#include <vector>

#include "games/rules.h"

namespace nihilo {

struct MateAnswer {
    enum class Kind : std::uint8_t { mate, no_mate, unknown };

    Kind kind = Kind::unknown;
    /// For a mate: the quickest that was found, against the longest defence. Up to 7 plies none is quicker.
    std::vector<MoveCode> line;
    std::int64_t nodes = 0;
};

/// The mover attacks. Both `mate` and `no_mate` are proved. It gives up once `should_stop` returns true, or
/// when it has stored `max_positions`, which take about 64 bytes each.
MateAnswer find_mate(const Board& board, std::size_t max_positions, const std::function<bool()>& should_stop);

}  // namespace nihilo

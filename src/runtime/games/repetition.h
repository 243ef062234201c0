// The scan behind the repetition rules.
#pragma once

#include <algorithm>
#include <span>

namespace nihilo {

/// Whether the last position has stood `times` times within `lookback` plies, or twice within
/// `recent`. `same(a, b)` compares two positions that have the same mover.
template <class Position, class Same>
bool is_repeated(std::span<const Position> line, int lookback, int recent, Same same, int times = 3) {
    const Position& now = line.back();
    const int reach = std::min(lookback, static_cast<int>(line.size()) - 1);
    int seen = 1;
    for (int back = 4; back <= reach; back += 2) {
        if (!same(now, *(&now - back))) continue;
        if (++seen >= times || back <= recent) return true;
    }
    return false;
}

}  // namespace nihilo

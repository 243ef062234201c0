#include "games/draughts/moves.h"

#include <algorithm>

#include "games/draughts/captures.h"

namespace nihilo::draughts {
namespace {

constexpr int capture_flag = 0x8000;

template <const Variant& V>
Bits empty_squares(const Position& position) {
    return V.grid.squares ^ position.occupied();
}

template <const Variant& V>
Bits king_steps(const Position& position, Square king) {
    Bits targets = 0;
    for (Direction direction = 0; direction < direction_count; ++direction) {
        targets |= V.flying_kings ? V.grid.slide(king, direction, position.occupied())
                                  : V.grid.step(bit(king), direction);
    }
    return targets & empty_squares<V>(position);
}

template <const Variant& V>
Bits man_steps(const Position& position, Bits men, int which) {
    return V.grid.step(men, V.grid.man_direction(position.mover, which)) & empty_squares<V>(position);
}

/// Appends the men's steps that end on `allowed` squares, and all steps of `kings`.
template <const Variant& V>
void add_steps(const Position& position, Bits allowed, Bits kings, MoveList& moves) {
    // A local cursor, since the compiler must assume that storing a square could change the list's size.
    Move* next = moves.end();
    for (int which = 0; which < V.grid.man_direction_count(); ++which) {
        const int offset = V.grid.offset(V.grid.man_direction(position.mover, which));
        for (const Square to :
             EachSquare{man_steps<V>(position, position.men(position.mover), which) & allowed}) {
            *next++ = {0, static_cast<Square>(index(to) - offset), to};
        }
    }
    for (const Square from : EachSquare{kings}) {
        for (const Square to : EachSquare{king_steps<V>(position, from)}) *next++ = {0, from, to};
    }
    moves.resize(static_cast<int>(next - moves.begin()));
}

template <const Variant& V>
void add_captures(const Position& position, MoveList& moves) {
    CaptureList<V.majority_rule> list(moves);
    for (const Square origin : EachSquare{capturers<V>(position, position.mover)}) {
        RouteFinder<V, decltype(list)>(position, origin, list).run();
    }
}

/// The legal step with that code, in a position without captures.
template <const Variant& V>
std::optional<Move> find_step(const Position& position, int code) {
    if (code >= 64 * 64) return std::nullopt;
    const Move move{0, static_cast<Square>(code / 64), static_cast<Square>(code % 64)};
    const Bits piece = position.pieces(position.mover) & bit(move.from);
    Bits targets = 0;
    if ((piece & position.all_kings) != 0) {
        targets = king_steps<V>(position, move.from);
    } else {
        for (int which = 0; which < V.grid.man_direction_count(); ++which) {
            targets |= man_steps<V>(position, piece, which);
        }
    }
    if ((targets & bit(move.to)) == 0) return std::nullopt;
    return move;
}

Route route_to(const Jump& last) {
    Route route;
    for (const Jump* jump = &last; jump->previous != nullptr; jump = jump->previous) {
        route.landings.insert(route.landings.begin(), jump->landing);
        route.victims.insert(route.victims.begin(), lowest_square(jump->captured ^ jump->previous->captured));
    }
    return route;
}

}  // namespace

template <const Variant& V>
void Moves<V>::legal_moves(const Position& position, MoveList& moves) {
    if (position.must_capture) return add_captures<V>(position, moves);
    add_steps<V>(position, V.grid.squares, position.kings(position.mover), moves);
}

template <const Variant& V>
int Moves<V>::count_moves(const Position& position) {
    if (position.must_capture) {
        MoveList captures;
        add_captures<V>(position, captures);
        return captures.size();
    }
    int count = 0;
    for (int which = 0; which < V.grid.man_direction_count(); ++which) {
        count += count_bits(man_steps<V>(position, position.men(position.mover), which));
    }
    for (const Square king : EachSquare{position.kings(position.mover)}) {
        count += count_bits(king_steps<V>(position, king));
    }
    return count;
}

template <const Variant& V>
void Moves<V>::noisy_moves(const Position& position, MoveList& moves) {
    if (position.must_capture) return add_captures<V>(position, moves);
    add_steps<V>(position, V.grid.crowning_row(position.mover), 0, moves);
}

template <const Variant& V>
void Moves<V>::quiet_moves(const Position& position, MoveList& moves) {
    if (position.must_capture) return;
    add_steps<V>(position, ~V.grid.crowning_row(position.mover), position.kings(position.mover), moves);
}

template <const Variant& V>
bool Moves<V>::threatened(const Position& position) {
    return capturers<V>(position, opponent(position.mover)) != 0;
}

template <const Variant& V>
std::vector<Route> Moves<V>::routes(const Position& position, Move move) {
    if (move.captured == 0) return {Route{{move.to}, {}}};
    std::vector<Route> found;
    auto keep = [&](Move candidate, const Jump& last) {
        if (candidate == move) found.push_back(route_to(last));
    };
    RouteFinder<V, decltype(keep)>(position, move.from, keep).run();
    return found;
}

template <const Variant& V>
MoveCode Moves<V>::encode(const Position& position, Move move) {
    if (move.captured == 0) return static_cast<MoveCode>(from_to(move));
    MoveList captures;
    add_captures<V>(position, captures);
    const auto earlier =
        std::count_if(captures.begin(), captures.end(), [&](Move other) { return other < move; });
    return static_cast<MoveCode>(capture_flag + earlier);
}

template <const Variant& V>
std::optional<Move> Moves<V>::decode(const Position& position, MoveCode code) {
    if (!position.must_capture) return find_step<V>(position, static_cast<int>(code));
    const int earlier = static_cast<int>(code) - capture_flag;
    if (earlier < 0 || earlier >= MoveList::capacity) return std::nullopt;
    MoveList captures;
    add_captures<V>(position, captures);
    if (earlier >= captures.size()) return std::nullopt;
    for (int i = 0; i <= earlier; ++i) {
        std::swap(captures[i], *std::min_element(captures.begin() + i, captures.end()));
    }
    return captures[earlier];
}

template <const Variant& V>
std::optional<Move> Moves<V>::find_move(const Position& position, MoveHandle wanted) {
    const int bits = static_cast<int>(wanted);
    if (!position.must_capture) return find_step<V>(position, bits);
    if (bits < capture_flag || (position.pieces(position.mover) & bit(bits / 64 % 64)) == 0)
        return std::nullopt;
    MoveList captures;
    add_captures<V>(position, captures);
    for (const Move move : captures) {
        if (handle(move) == wanted) return move;
    }
    return std::nullopt;
}

NIHILO_FOR_EACH_DRAUGHTS_VARIANT(Moves);

}  // namespace nihilo::draughts

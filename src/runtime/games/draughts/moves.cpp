#include "games/draughts/moves.h"

#include <algorithm>

namespace nihilo::draughts {
namespace {

constexpr int capture_flag = 0x8000;

MoveList captures_in(const Variant& variant, const Position& position) {
    MoveList captures;
    variant.generator->add_captures(variant, position, captures);
    return captures;
}

}  // namespace

int count_moves(const Variant& variant, const Position& position) {
    return position.must_capture ? captures_in(variant, position).size()
                                 : variant.generator->count_steps(variant, position);
}

MoveCode encode(const Variant& variant, const Position& position, Move move) {
    if (move.captured == 0) return static_cast<MoveCode>(from_to(move));
    const MoveList captures = captures_in(variant, position);
    const auto earlier =
        std::count_if(captures.begin(), captures.end(), [&](Move other) { return other < move; });
    return static_cast<MoveCode>(capture_flag + earlier);
}

std::optional<Move> decode(const Variant& variant, const Position& position, MoveCode code) {
    if (!position.must_capture)
        return variant.generator->find_step(variant, position, static_cast<int>(code));
    const int earlier = static_cast<int>(code) - capture_flag;
    if (earlier < 0 || earlier >= MoveList::capacity) return std::nullopt;
    MoveList captures = captures_in(variant, position);
    if (earlier >= captures.size()) return std::nullopt;
    for (int i = 0; i <= earlier; ++i) {
        std::swap(captures[i], *std::min_element(captures.begin() + i, captures.end()));
    }
    return captures[earlier];
}

std::optional<Move> find_capture(const Variant& variant, const Position& position, MoveHandle wanted) {
    const int bits = static_cast<int>(wanted);
    if (bits < capture_flag || (position.pieces(position.mover) & bit(bits / 64 % 64)) == 0)
        return std::nullopt;
    for (const Move move : captures_in(variant, position)) {
        if (handle(move) == wanted) return move;
    }
    return std::nullopt;
}

}  // namespace nihilo::draughts

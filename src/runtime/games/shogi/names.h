// What sides, squares and pieces are called in USI text, in messages and in diagrams.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "games/shogi/types.h"

namespace nihilo::shogi {

inline constexpr std::array<std::string_view, 2> side_names{"Black", "White"};

inline constexpr ByKind<std::string_view> kind_names{
    "",      "pawn", "lance",         "knight",         "silver",          "bishop",          "rook",
    "gold",  "king", "promoted pawn", "promoted lance", "promoted knight", "promoted silver", "horse",
    "dragon"};

/// By side, then unpromoted kind from the pawn on.
inline constexpr std::array<std::string_view, 2> piece_letters{"PLNSBRGK", "plnsbrgk"};

inline constexpr std::array hand_kinds_as_written{Kind::rook,   Kind::bishop, Kind::gold, Kind::silver,
                                                  Kind::knight, Kind::lance,  Kind::pawn};

inline std::string side_name(Side side) {
    return std::string(side_names[index(side)]);
}
inline std::string kind_name(Kind kind) {
    return std::string(kind_names[index(kind)]);
}
inline std::string square_name(Square square) {
    return {static_cast<char>('1' + file_of(square)), static_cast<char>('a' + rank_of(square))};
}
/// As in SFEN: `P`, `+r`.
inline std::string piece_label(Side side, Kind kind) {
    const std::string_view letters = piece_letters[index(side)];
    if (is_promoted(kind)) return {'+', letters[index(unpromoted(kind)) - 1]};
    return {letters[index(kind) - 1]};
}

}  // namespace nihilo::shogi

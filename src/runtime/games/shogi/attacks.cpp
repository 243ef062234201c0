#include "games/shogi/attacks.h"

#include <initializer_list>

namespace nihilo::shogi::tables {
namespace {

struct Offset {
    int files;
    int ranks;
};

constexpr std::array<Offset, direction_count> compass{
    {{0, -1}, {0, 1}, {-1, 0}, {1, 0}, {-1, -1}, {1, 1}, {-1, 1}, {1, -1}}};

/// `Square::none` beyond the edge.
constexpr Square neighbour(Square square, Offset offset) {
    const int file = file_of(square) + offset.files;
    const int rank = rank_of(square) + offset.ranks;
    const bool inside = file >= 0 && file < board_width && rank >= 0 && rank < board_width;
    return inside ? square_at(file, rank) : Square::none;
}

constexpr Bitboard make_ray(Square from, int direction) {
    Bitboard ray{};
    while ((from = neighbour(from, compass[direction])) != Square::none) ray |= only(from);
    return ray;
}

/// The line's squares lie 8, 9 or 10 bits apart. With seven of them, no two partial products of the
/// gathering multiplication fall on the same bit, so nothing carries.
constexpr Line make_line(Square square, int direction) {
    Line line{make_ray(square, direction) | make_ray(square, direction ^ 1)};
    line.blockers = inner_files(line.squares) & (bit(63) - 1);
    for (const int place : EachBit<>{line.blockers}) line.gather |= bit(57 + place / board_width - place);
    return line;
}

constexpr int reach_from(int place, int inner_blockers) {
    int reached = 0;
    for (const int step : {-1, 1}) {
        for (int next = place + step; next >= 0 && next < board_width; next += step) {
            reached |= 1 << next;
            if ((inner_blockers << 1 >> next & 1) != 0) break;
        }
    }
    return reached;
}

template <class T, class Convert>
constexpr BySlide<T> make_slides(Convert convert) {
    BySlide<T> slides{};
    for (int place = 0; place < board_width; ++place) {
        for (int blockers = 0; blockers < 128; ++blockers) {
            slides[place][blockers] = convert(reach_from(place, blockers));
        }
    }
    return slides;
}

constexpr Bitboard whole_files(int files) {
    Bitboard squares{};
    for (int file = 0; file < board_width; ++file) {
        if ((files >> file & 1) == 0) continue;
        const Bitboard top = only(square_at(file, 0));
        squares |= {top.low * 0x1FF, top.high * 0x1FF};
    }
    return squares;
}

/// The offsets are Black's.
constexpr std::array<BySquare<Bitboard>, 2> make_steps(std::initializer_list<Offset> offsets) {
    std::array<BySquare<Bitboard>, 2> steps{};
    for (const Square square : all_squares) {
        for (const Offset offset : offsets) {
            steps[0][index(square)] |= only(neighbour(square, offset));
            steps[1][index(square)] |= only(neighbour(square, {offset.files, -offset.ranks}));
        }
    }
    return steps;
}

}  // namespace

constexpr BySquare<Surroundings> surroundings = [] {
    BySquare<Surroundings> table{};
    for (const Square square : all_squares) {
        Surroundings& entry = table[index(square)];
        entry.rank = make_line(square, 2);
        entry.diagonals = {make_line(square, 4), make_line(square, 6)};
        entry.file = make_ray(square, 0) | make_ray(square, 1);
        for (const Offset offset : compass) entry.ring |= only(neighbour(square, offset));
    }
    return table;
}();

constexpr BySlide<std::uint16_t> places_reached =
    make_slides<std::uint16_t>([](int places) { return static_cast<std::uint16_t>(places); });
constexpr BySlide<Bitboard> files_reached = make_slides<Bitboard>(whole_files);

constexpr std::array<BySquare<Bitboard>, direction_count + 2> rays = [] {
    std::array<BySquare<Bitboard>, direction_count + 2> table{};
    for (int direction = 0; direction < direction_count; ++direction) {
        for (const Square from : all_squares) table[direction][index(from)] = make_ray(from, direction);
    }
    return table;
}();

constexpr BySquare<BySquare<std::uint8_t>> directions = [] {
    BySquare<BySquare<std::uint8_t>> table{};
    for (int from = 0; from <= square_count; ++from) {
        table[from].fill(no_direction);
        for (std::uint8_t direction = 0; direction < direction_count; ++direction) {
            for (const Square to : rays[direction][from]) table[from][index(to)] = direction;
        }
    }
    return table;
}();

constexpr std::array<BySquare<Bitboard>, 2> pawn_steps = make_steps({{0, -1}});
constexpr std::array<BySquare<Bitboard>, 2> knight_steps = make_steps({{-1, -2}, {1, -2}});
constexpr std::array<BySquare<Bitboard>, 2> silver_steps =
    make_steps({{-1, -1}, {0, -1}, {1, -1}, {-1, 1}, {1, 1}});
constexpr std::array<BySquare<Bitboard>, 2> gold_steps =
    make_steps({{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {0, 1}});

}  // namespace nihilo::shogi::tables

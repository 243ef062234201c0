// Breakthrough, the second example of a game: it keeps bitboards of its own, and replaces a few defaults for
// speed. Each side has two rows of men on a chessboard. A man steps straight or diagonally forward, and
// captures diagonally. The first to reach the far rank wins, and a side with no men loses.
#pragma once

#include "core/bits.h"
#include "games/grid_game.h"

namespace nihilo {

struct BreakthroughPosition {
    std::array<Bits, 2> men;  ///< By side, a bit for each square: a1 is bit 0, and h8 is bit 63.
    Side mover;
};

struct Breakthrough : GridGame<Breakthrough, BreakthroughPosition> {
    static constexpr GameInfo info{.name = "breakthrough", .title = "Breakthrough"};
    static constexpr std::array kinds{PieceKind{"man", 'p'}};
    static constexpr Layout layout{.files = 8, .ranks = 8, .kinds = kinds, .max_pieces_each = 16};
    using MoveList = FixedList<Move, 16 * 3>;

    // The rules

    static Position start() { return {{0xFFFF, 0xFFFFULL << 48}, Side::first}; }

    static void legal_moves(const Position& position, MoveList& moves) {
        if (has_lost(position)) return;
        const Bits ours = position.men[index(position.mover)];
        const Bits occupied = position.men[0] | position.men[1];
        for (const int from : EachBit<>{ours}) {
            const int ahead = position.mover == Side::first ? from + 8 : from - 8;
            if ((occupied & bit(ahead)) == 0) moves.push_back(Move::step(from, ahead));
            if (from % 8 > 0 && (ours & bit(ahead - 1)) == 0) moves.push_back(Move::step(from, ahead - 1));
            if (from % 8 < 7 && (ours & bit(ahead + 1)) == 0) moves.push_back(Move::step(from, ahead + 1));
        }
    }

    static Position play(Position position, Move move) {
        position.men[index(position.mover)] ^= bit(move.from) | bit(move.to);
        position.mover = opponent(position.mover);
        position.men[index(position.mover)] &= ~bit(move.to);
        return position;
    }

    /// The foremost man can always step diagonally, so a side that has men has a move.
    static Verdict verdict(Line line) {
        return has_lost(line.back()) ? Verdict{win_for(opponent(line.back().mover)), "breakthrough"}
                                     : Verdict{};
    }

    static bool has_lost(const Position& position) {
        const Bits home_rank = position.mover == Side::first ? 0xFF : 0xFFULL << 56;
        return position.men[index(position.mover)] == 0 ||
               (position.men[index(opponent(position.mover))] & home_rank) != 0;
    }

    // What the defaults need in order to read and write this type of position

    static GridPiece piece_on(const Position& position, int square) {
        if (((position.men[0] | position.men[1]) & bit(square)) == 0) return {};
        return GridPiece((position.men[0] & bit(square)) != 0 ? Side::first : Side::second);
    }

    static Result<Position> set_up(const Mailbox& mailbox) {
        Position position{{}, mailbox.mover};
        for (int square = 0; square < 64; ++square) {
            if (const GridPiece man = mailbox.squares[square]) position.men[index(man.side())] |= bit(square);
        }
        const Bits goal = position.mover == Side::first ? 0xFFULL << 56 : 0xFF;
        if ((position.men[index(position.mover)] & goal) != 0)
            return Error{"side to move: it has already won"};
        return position;
    }

    // Quicker than the defaults, which look at every square

    static std::uint64_t hash(const Position& position) {
        return scramble(scramble(scramble(position.men[0]) ^ position.men[1]) + index(position.mover));
    }
    static int piece_count(const Position& position) { return count_bits(position.men[0] | position.men[1]); }
};

static_assert(Game<Breakthrough>);

}  // namespace nihilo

// Connect Four, the first example of a game: its rules, and the defaults for all else. Players take turns to
// drop a disc into one of seven columns of six. Four in a line wins, and a full board is a draw.
#pragma once

#include "games/grid_game.h"

namespace nihilo {

struct ConnectFour : GridGame<ConnectFour> {
    static constexpr int files = 7;
    static constexpr int ranks = 6;

    static constexpr GameInfo info{
        .name = "connect4", .title = "Connect Four", .side_names = {"Red", "Yellow"}};
    static constexpr std::array kinds{PieceKind{"disc", 'o'}};
    // Discs fall the same way for both sides, so the second side sees the board as it is.
    static constexpr Layout layout{files, ranks, kinds, 21, Orientation::as_is, /*chequered=*/false};
    using MoveList = FixedList<Move, files>;

    static Position start() { return {}; }

    static void legal_moves(const Position& position, MoveList& moves) {
        if (has_lost(position)) return;
        for (int file = 0; file < files; ++file) {
            int square = file;
            while (square < files * ranks && position.squares[square]) square += files;
            if (square < files * ranks) moves.push_back(Move::drop(square));
        }
    }

    static Position play(Position position, Move move) {
        position.squares[move.to] = GridPiece(position.mover);
        position.mover = opponent(position.mover);
        return position;
    }

    Verdict verdict(Line line) const {
        if (has_lost(line.back())) return {win_for(opponent(line.back().mover)), "four in a line"};
        return piece_count(line.back()) == files * ranks ? Verdict{Outcome::draw, "full board"} : Verdict{};
    }

    /// Optional: it refuses positions that no game could reach.
    static Result<Position> set_up(const Mailbox& position) {
        int lead = 0;
        for (int square = 0; square < files * ranks; ++square) {
            if (!position.squares[square]) continue;
            if (square >= files && !position.squares[square - files])
                return Error{"pieces: a disc is in mid-air"};
            lead += position.squares[square].side() == Side::first ? 1 : -1;
        }
        if (lead != index(position.mover)) return Error{"side to move: the sides have not taken turns"};
        return position;
    }

    /// Whether the side that has just moved has four in a line.
    static bool has_lost(const Position& position) {
        // One bit for each of its discs. Ranks take eight bits, so that no line runs round the edge.
        const GridPiece disc(opponent(position.mover));
        std::uint64_t discs = 0;
        for (int rank = 0; rank < ranks; ++rank) {
            for (int file = 0; file < files; ++file) {
                discs |= std::uint64_t{position.squares[rank * files + file] == disc} << (8 * rank + file);
            }
        }
        for (const int step : {1, 7, 8, 9}) {
            const std::uint64_t pairs = discs & discs >> step;
            if ((pairs & pairs >> 2 * step) != 0) return true;
        }
        return false;
    }
};

static_assert(Game<ConnectFour>);

}  // namespace nihilo

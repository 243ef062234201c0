// What a network has found out, learned by asking it about positions from its own games: what happens to
// the score if this piece is taken away, or stands elsewhere. All of it is about the first side's pieces.
#pragma once

#include <map>
#include <string>

#include "data/game_record.h"
#include "search/evaluation.h"

namespace nihilo {

class Probe {
public:
    /// Samples the file's first games.
    explicit Probe(const DataFile& games);

    /// By kind of piece. A king that cannot be taken has none.
    std::map<std::string, double> piece_values(const Evaluation& network) const;

    /// By kind of piece, then cell of the diagram: the gain from standing there and not where it stood.
    /// Only cells that such a piece moved to or from in the sample are given.
    std::map<std::string, std::map<int, double>> square_values(const Evaluation& network) const;

private:
    struct Meaning {
        std::string piece;
        int cell = 0;
        bool ours = false;

        auto operator<=>(const Meaning&) const = default;
    };

    struct Sampled {
        Snapshot position;
        std::vector<bool> occupied;  ///< By cell.
    };

    void learn_from_move(const Board& after, const MoveShape& shape, const Snapshot& before);
    void learn_meaning(const Meaning& meaning, const std::vector<PieceSquare>& changed);
    bool has_unknown(const std::vector<PieceSquare>& piece_squares) const;
    const Meaning* own_piece(PieceSquare piece_square) const;

    const Rules* rules_;
    std::map<PieceSquare, Meaning> meanings_;
    std::map<Meaning, std::vector<PieceSquare>> candidates_;  ///< The piece-squares that each could still be.
    std::vector<Sampled> positions_;                          ///< With the first side to move.
};

struct Opening {
    Score score;
    std::string moves;
};

/// The best lines from the start, by a short search.
std::vector<Opening> favourite_openings(const Rules& rules, const Evaluation& network);

}  // namespace nihilo

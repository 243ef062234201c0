#include "report/discoveries.h"

#include <algorithm>

#include "nnue/evaluator.h"
#include "search/engine.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::size_t most_sampled_plies = 20000;
constexpr std::size_t plies_between_samples = 37;
constexpr int most_trials_per_piece = 200;

struct Mean {
    double total = 0;
    int count = 0;

    void add(Score value) {
        total += value.value;
        ++count;
    }
    double value() const { return total / count; }
};

/// If the piece-square is the first side's king, that king's square.
std::optional<KingSquare> king_square_of(const FeatureMap& map, PieceSquare piece_square) {
    const int king_square = piece_square - map.king_piece_squares[0];
    if (map.king_piece_squares[0] < 0 || king_square < 0 || king_square >= std::ssize(map.perspectives[0]))
        return std::nullopt;
    return static_cast<KingSquare>(king_square);
}

std::vector<PieceSquare> only_in(const Snapshot& position, const Snapshot& other) {
    std::vector<PieceSquare> only;
    for (const PieceSquare piece_square : position.piece_squares) {
        if (std::ranges::count(other.piece_squares, piece_square) == 0) only.push_back(piece_square);
    }
    return only;
}

std::vector<bool> occupied_cells(const Board& board) {
    const Diagram diagram = board.diagram();
    std::vector<bool> occupied(diagram.cells.size());
    for (std::size_t cell = 0; cell < occupied.size(); ++cell)
        occupied[cell] = !diagram.cells[cell].piece.empty();
    return occupied;
}

}  // namespace

Probe::Probe(const DataFile& games) : rules_(&games.rules()) {
    std::vector<GameRecord> records;
    std::size_t plies = 0;
    for (const DataFile::Block& block : games.blocks()) {
        if (plies >= most_sampled_plies) return;
        games.read(block, records);
        for (const GameRecord& record : records) {
            const auto board = require(games.rules().unpack({record.start.begin(), record.start.end()}),
                                       games.path().string());
            for (const MoveCode move : record.moves) {
                const Snapshot before = board->snapshot();
                const bool sampled = ++plies % plies_between_samples == 0;
                if (sampled && before.mover == Side::first && !board->forced())
                    positions_.push_back({before, occupied_cells(*board)});
                const MoveShape shape = board->shape(move);
                if (!board->play(move)) break;
                learn_from_move(*board, shape, before);
            }
        }
    }
}

/// A piece is seen where it arrives and where it leaves, since some squares are only ever left.
void Probe::learn_from_move(const Board& after, const MoveShape& shape, const Snapshot& before) {
    if (shape.path.empty() || !shape.castling.empty()) return;
    if (shape.path.size() > 1 && shape.path.front() == shape.path.back()) return;
    const Snapshot now = after.snapshot();
    const bool ours = before.mover == Side::first;
    if (const auto added = only_in(now, before); has_unknown(added))
        learn_meaning({after.diagram().cells[shape.path.back()].piece, shape.path.back(), ours}, added);
    if (const auto removed = only_in(before, now); shape.path.size() > 1 && has_unknown(removed)) {
        const std::unique_ptr<Board> earlier = after.clone();
        earlier->undo();
        learn_meaning({earlier->diagram().cells[shape.path.front()].piece, shape.path.front(), ours},
                      removed);
    }
}

/// Piece-squares are only numbers, but the moves that take a piece to or from a cell all change the same one.
/// They may change others too, as by capturing, so this waits until they have just one in common.
void Probe::learn_meaning(const Meaning& meaning, const std::vector<PieceSquare>& changed) {
    if (meaning.piece.empty()) return;
    std::vector<PieceSquare>& common = candidates_.try_emplace(meaning, changed).first->second;
    std::erase_if(common, [&](PieceSquare one) { return std::ranges::count(changed, one) == 0; });
    if (common.size() == 1) meanings_.emplace(common[0], meaning);
}

bool Probe::has_unknown(const std::vector<PieceSquare>& piece_squares) const {
    return !std::ranges::all_of(piece_squares, [&](PieceSquare one) { return meanings_.contains(one); });
}

const Probe::Meaning* Probe::own_piece(PieceSquare piece_square) const {
    const auto found = meanings_.find(piece_square);
    return found != meanings_.end() && found->second.ours ? &found->second : nullptr;
}

std::map<std::string, double> Probe::piece_values(const Evaluation& network) const {
    Evaluator evaluator(*network.network, *network.map, *network.kernels);
    std::map<std::string, Mean> means;
    for (const auto& [position, occupied] : positions_) {
        const Score whole = evaluator.evaluate(position);
        for (int i = 0; i < position.piece_squares.size(); ++i) {
            const Meaning* meaning = own_piece(position.piece_squares[i]);
            if (meaning == nullptr || king_square_of(*network.map, position.piece_squares[i])) continue;
            Snapshot without = position;
            without.piece_squares[i] = without.piece_squares.back();
            without.piece_squares.pop_back();
            --without.pieces;
            rules_->restate_attacks(without);
            means[meaning->piece].add(whole - evaluator.evaluate(without));
        }
    }
    std::map<std::string, double> values;
    for (const auto& [piece, mean] : means) values[piece] = mean.value();
    return values;
}

std::map<std::string, std::map<int, double>> Probe::square_values(const Evaluation& network) const {
    Evaluator evaluator(*network.network, *network.map, *network.kernels);
    std::map<std::string, std::map<int, Mean>> means;
    std::map<std::string, int> trials;
    for (const auto& [position, occupied] : positions_) {
        const Score as_it_stands = evaluator.evaluate(position);
        for (int i = 0; i < position.piece_squares.size(); ++i) {
            const Meaning* from = own_piece(position.piece_squares[i]);
            if (from == nullptr || ++trials[from->piece] > most_trials_per_piece) continue;
            for (const auto& [piece_square, to] : meanings_) {
                if (!to.ours || to.piece != from->piece || occupied[to.cell]) continue;
                Snapshot moved = position;
                moved.piece_squares[i] = piece_square;
                moved.king_squares[0] =
                    king_square_of(*network.map, piece_square).value_or(moved.king_squares[0]);
                rules_->restate_attacks(moved);
                means[to.piece][to.cell].add(evaluator.evaluate(moved) - as_it_stands);
            }
        }
    }
    std::map<std::string, std::map<int, double>> values;
    for (const auto& [piece, by_cell] : means) {
        for (const auto& [cell, mean] : by_cell) values[piece][cell] = mean.value();
    }
    return values;
}

std::vector<Opening> favourite_openings(const Rules& rules, const Evaluation& network) {
    constexpr int shown_plies = 8;
    const Notation notation =
        rules.info().record_format == RecordFormat::csa ? Notation::plain : Notation::record;
    Engine engine(rules, network, 1 << 20);
    std::vector<Opening> openings;
    const Limits limits{.soft_nodes = 15'000, .hard_nodes = 60'000, .variations = 5};
    for (const Variation& variation : engine.search(*rules.start(), limits).variations) {
        const std::unique_ptr<Board> board = rules.start();
        Opening& opening = openings.emplace_back(Opening{variation.score, ""});
        for (int ply = 0; ply < std::min(variation.moves.size(), shown_plies); ++ply) {
            opening.moves += board->move_text(variation.moves[ply], notation) + " ";
            if (!board->play(variation.moves[ply])) break;
        }
    }
    return openings;
}

}  // namespace nihilo

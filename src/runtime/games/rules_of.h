// Implements the Board and Rules interfaces for any Game type.
#pragma once

#include "games/game.h"
#include "games/rules.h"

namespace nihilo {

template <Game G>
std::uint64_t perft(const typename G::Position& position, int depth) {
    if (depth <= 0) return 1;
    if constexpr (HasMoveCount<G>) {
        if (depth == 1) return G::count_moves(position);
    }
    typename G::MoveList moves;
    G::legal_moves(position, moves);
    if (depth == 1) return moves.size();
    std::uint64_t nodes = 0;
    for (const auto& move : moves) nodes += perft<G>(G::play(position, move), depth - 1);
    return nodes;
}

template <Game G>
void take_snapshot(const typename G::Position& position, Snapshot& snapshot) {
    snapshot.piece_squares.clear();
    G::list_piece_squares(position, snapshot.piece_squares);
    snapshot.king_squares = G::king_squares(position);
    snapshot.mover = G::mover(position);
    snapshot.pieces = static_cast<std::uint8_t>(G::piece_count(position));
}

template <Game G>
class BoardOf final : public Board {
public:
    using Position = typename G::Position;

    explicit BoardOf(const Position& start) : line_{start} {}

    std::span<const Position> line() const { return line_; }
    const Position& position() const { return line_.back(); }

    const Rules& rules() const override { return rules_of<G>(); }
    std::unique_ptr<Board> clone() const override { return std::make_unique<BoardOf>(*this); }

    Side mover() const override { return G::mover(position()); }
    std::uint64_t hash() const override { return G::hash(position()); }
    bool forced() const override { return G::forced(position()); }
    Verdict verdict() const override { return G::verdict(line()); }

    std::vector<MoveCode> legal_moves() const override {
        typename G::MoveList legal;
        G::legal_moves(position(), legal);
        std::vector<MoveCode> codes;
        codes.reserve(legal.size());
        for (const auto& move : legal) codes.push_back(G::encode(position(), move));
        return codes;
    }

    bool play(MoveCode code) override {
        const auto move = G::decode(position(), code);
        if (!move) return false;
        line_.push_back(G::play(position(), *move));
        moves_.push_back(code);
        return true;
    }

    bool undo() override {
        if (moves_.empty()) return false;
        line_.pop_back();
        moves_.pop_back();
        return true;
    }

    std::span<const MoveCode> moves() const override { return moves_; }
    std::unique_ptr<Board> rewound() const override { return std::make_unique<BoardOf>(line_.front()); }

    std::string position_text(Notation notation) const override {
        return G::position_text(position(), notation);
    }

    Result<MoveCode> parse_move(std::string_view text, Notation notation) const override {
        const auto move = G::parse_move(position(), text, notation);
        if (!move) return move.error();
        return G::encode(position(), *move);
    }

    std::string move_text(MoveCode code, Notation notation) const override {
        const auto move = G::decode(position(), code);
        return move ? G::move_text(position(), *move, notation) : std::string();
    }

    PackedPosition pack() const override { return G::pack(position()); }
    Diagram diagram() const override { return G::diagram(position()); }

    MoveShape shape(MoveCode code) const override {
        const auto move = G::decode(position(), code);
        return move ? G::shape(position(), *move) : MoveShape{};
    }

    Snapshot snapshot() const override {
        Snapshot result;
        take_snapshot<G>(position(), result);
        return result;
    }

    std::uint64_t perft(int depth) const override { return nihilo::perft<G>(position(), depth); }

private:
    std::vector<Position> line_;
    std::vector<MoveCode> moves_;
};

template <Game G>
class RulesOf final : public Rules {
public:
    using Position = typename G::Position;

    const GameInfo& info() const override { return G::info; }

    std::unique_ptr<Board> start() const override { return board_at(G::start()); }
    std::unique_ptr<Board> random_start(Random& random) const override {
        return board_at(G::random_start(random));
    }

    Result<std::unique_ptr<Board>> parse(std::string_view text, Notation notation) const override {
        const auto position = G::parse_position(text, notation);
        if (!position) return position.error();
        return board_at(*position);
    }

    std::string position_note([[maybe_unused]] std::string_view text,
                              [[maybe_unused]] Notation notation) const override {
        if constexpr (HasPositionNote<G>) return G::position_note(text, notation);
        return "";
    }

    Result<std::unique_ptr<Board>> unpack(ByteSpan bytes) const override {
        const auto position = G::unpack(bytes);
        if (!position) return position.error();
        return board_at(*position);
    }

    Result<FeatureMap> feature_map(const FeatureSet& set) const override { return G::feature_map(set); }

    Problem replay(ByteSpan start, std::span<const MoveCode> moves,
                   std::vector<ReplayedPly>& plies) const override {
        auto position = G::unpack(start);
        if (!position) return position.error();
        plies.resize(moves.size());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            take_snapshot<G>(*position, plies[i].snapshot);
            plies[i].quiet = !G::forced(*position);
            if (moves[i] == MoveCode::none && i + 1 == moves.size()) break;
            const auto move = G::decode(*position, moves[i]);
            if (!move) {
                return Error{"the move at ply " + std::to_string(i + 1) + " is not legal in " +
                             G::position_text(*position, Notation::plain)};
            }
            plies[i].quiet = plies[i].quiet && !G::is_noisy(*position, *move);
            *position = G::play(*position, *move);
        }
        return std::nullopt;
    }

private:
    static std::unique_ptr<Board> board_at(const Position& position) {
        return std::make_unique<BoardOf<G>>(position);
    }
};

template <class G>
const Rules& rules_of() {
    static constexpr RulesOf<G> rules;
    return rules;
}

}  // namespace nihilo

// Implements the Board and Rules interfaces for any Game. What no search or self-play calls at every move is
// marked cold, which keeps it small.
#pragma once

#include "games/game.h"
#include "games/rules.h"

namespace nihilo {

template <Game G>
std::uint64_t perft(const G& game, const typename G::Position& position, int depth) {
    if (depth <= 0) return 1;
    if constexpr (HasMoveCount<G>) {
        if (depth == 1) return game.count_moves(position);
    }
    typename G::MoveList moves;
    game.legal_moves(position, moves);
    if (depth == 1) return moves.size();
    std::uint64_t nodes = 0;
    for (const auto& move : moves) nodes += perft(game, game.play(position, move), depth - 1);
    return nodes;
}

template <Game G>
void take_snapshot(const G& game, const typename G::Position& position, Snapshot& snapshot,
                   [[maybe_unused]] bool attacks = true) {
    snapshot.piece_squares.clear();
    game.list_piece_squares(position, snapshot.piece_squares);
    if constexpr (HasAttackFacts<G>) {
        for (AttackFacts& facts : snapshot.attack_facts) facts.clear();
        if (attacks) game.list_attack_facts(position, snapshot.attack_facts);
    }
    snapshot.king_squares = game.king_squares(position);
    snapshot.mover = game.mover(position);
    snapshot.pieces = static_cast<std::uint8_t>(game.piece_count(position));
}

template <Game G>
class RulesOf;

template <Game G>
class BoardOf final : public Board {
public:
    using Position = typename G::Position;

    BoardOf(const RulesOf<G>& rules, const Position& start) : rules_(&rules), line_{start} {}

    std::span<const Position> line() const { return line_; }
    const Position& position() const { return line_.back(); }

    const Rules& rules() const override { return *rules_; }
    [[gnu::cold]] std::unique_ptr<Board> clone() const override { return std::make_unique<BoardOf>(*this); }

    Side mover() const override { return game().mover(position()); }
    std::uint64_t hash() const override { return game().hash(position()); }
    bool forced() const override { return game().forced(position()); }
    Verdict verdict() const override { return game().verdict(line()); }

    std::vector<MoveCode> legal_moves() const override {
        typename G::MoveList legal;
        game().legal_moves(position(), legal);
        std::vector<MoveCode> codes;
        codes.reserve(legal.size());
        for (const auto& move : legal) codes.push_back(game().encode(position(), move));
        return codes;
    }

    bool play(MoveCode code) override {
        const auto move = game().decode(position(), code);
        if (!move) return false;
        line_.push_back(game().play(position(), *move));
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
    [[gnu::cold]] std::unique_ptr<Board> rewound() const override {
        return std::make_unique<BoardOf>(*rules_, line_.front());
    }

    [[gnu::cold]] std::string position_text(Notation notation) const override {
        return game().position_text(position(), notation);
    }

    [[gnu::cold]] Result<MoveCode> parse_move(std::string_view text, Notation notation) const override {
        const auto move = game().parse_move(position(), text, notation);
        if (!move) return move.error();
        return game().encode(position(), *move);
    }

    [[gnu::cold]] std::string move_text(MoveCode code, Notation notation) const override {
        const auto move = game().decode(position(), code);
        return move ? game().move_text(position(), *move, notation) : std::string();
    }

    [[gnu::cold]] PackedPosition pack() const override { return game().pack(position()); }
    [[gnu::cold]] Diagram diagram() const override { return game().diagram(position()); }

    [[gnu::cold]] MoveShape shape(MoveCode code) const override {
        const auto move = game().decode(position(), code);
        return move ? game().shape(position(), *move) : MoveShape{};
    }

    Snapshot snapshot() const override {
        Snapshot result;
        take_snapshot(game(), position(), result);
        return result;
    }

    std::uint64_t perft(int depth) const override { return nihilo::perft(game(), position(), depth); }

private:
    const G& game() const { return rules_->game(); }

    const RulesOf<G>* rules_;
    std::vector<Position> line_;
    std::vector<MoveCode> moves_;
};

template <Game G>
class RulesOf final : public Rules {
public:
    using Position = typename G::Position;

    constexpr explicit RulesOf(G game) : game_(game) {}

    const G& game() const { return game_; }
    const GameInfo& info() const override { return game_.info; }
    const GameType& type() const override { return game_type<G>; }
    SearchParameters search_parameters() const override { return game_.search_parameters(); }

    [[gnu::cold]] std::unique_ptr<Board> start() const override { return board_at(game_.start()); }
    [[gnu::cold]] std::unique_ptr<Board> random_start(Random& random) const override {
        return board_at(game_.random_start(random));
    }
    [[gnu::cold]] std::unique_ptr<Board> shuffled_start(Random& random) const override {
        if constexpr (HasShuffledStart<G>) return board_at(game_.shuffled_start(random));
        return random_start(random);
    }

    [[gnu::cold]] Result<std::unique_ptr<Board>> parse(std::string_view text,
                                                       Notation notation) const override {
        const auto position = game_.parse_position(text, notation);
        if (!position) return position.error();
        return board_at(*position);
    }

    [[gnu::cold]] std::string position_note([[maybe_unused]] std::string_view text,
                                            [[maybe_unused]] Notation notation) const override {
        if constexpr (HasPositionNote<G>) return game_.position_note(text, notation);
        return "";
    }

    [[gnu::cold]] Result<std::unique_ptr<Board>> unpack(ByteSpan bytes) const override {
        const auto position = game_.unpack(bytes);
        if (!position) return position.error();
        return board_at(*position);
    }

    [[gnu::cold]] Result<FeatureMap> feature_map(const FeatureSet& set) const override {
        if (set.attacks && !HasAttackFacts<G>) return Error{"this game has no attack inputs"};
        return game_.feature_map(set);
    }

    [[gnu::cold]] void restate_attacks([[maybe_unused]] Snapshot& position) const override {
        if constexpr (HasAttackFacts<G>) {
            for (AttackFacts& facts : position.attack_facts) facts.clear();
            game_.list_attack_facts(game_.arrangement(position.piece_squares), position.attack_facts);
        }
    }

    Problem replay(ByteSpan start, std::span<const MoveCode> moves, std::vector<ReplayedPly>& plies,
                   bool attacks) const override {
        auto position = game_.unpack(start);
        if (!position) return position.error();
        plies.resize(moves.size());
        for (std::size_t i = 0; i < moves.size(); ++i) {
            take_snapshot(game_, *position, plies[i].snapshot, attacks);
            plies[i].quiet = !game_.forced(*position);
            if (moves[i] == MoveCode::none && i + 1 == moves.size()) break;
            const auto move = game_.decode(*position, moves[i]);
            if (!move) {
                return Error{"the move at ply " + std::to_string(i + 1) + " is not legal in " +
                             game_.position_text(*position, Notation::plain)};
            }
            plies[i].quiet = plies[i].quiet && !game_.is_noisy(*position, *move);
            *position = game_.play(*position, *move);
        }
        return std::nullopt;
    }

private:
    std::unique_ptr<Board> board_at(const Position& position) const {
        return std::make_unique<BoardOf<G>>(*this, position);
    }

    [[no_unique_address]] G game_;
};

}  // namespace nihilo

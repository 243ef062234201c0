// Games whose positions are much fuller, or emptier, than the built-in ones'.
#include "games/search_parameters.h"
#include "nnue/evaluator.h"
#include "train/fixtures.h"
#include "train/optimiser.h"
#include "train/quantise.h"

namespace nihilo {
namespace {

/// A model asks a game only for its name and its features.
class BareBoard final : public Rules {
public:
    explicit BareBoard(const PlainBoard& board) : board_(board) {}
    virtual ~BareBoard() = default;

    Result<FeatureMap> feature_map(const FeatureSet& set) const override {
        return plain_feature_map(set, board_);
    }
    const GameType& type() const override { return game_type<BareBoard>; }
    SearchParameters search_parameters() const override { return {}; }
    const GameInfo& info() const override { return any_.info(); }
    std::unique_ptr<Board> start() const override { return any_.start(); }
    std::unique_ptr<Board> random_start(Random& random) const override { return any_.random_start(random); }
    std::unique_ptr<Board> shuffled_start(Random& random) const override { return any_.random_start(random); }
    Result<std::unique_ptr<Board>> parse(std::string_view position, Notation notation) const override {
        return any_.parse(position, notation);
    }
    std::string position_note(std::string_view /*position*/, Notation /*notation*/) const override {
        return "";
    }
    Result<std::unique_ptr<Board>> unpack(ByteSpan position) const override { return any_.unpack(position); }
    void restate_attacks(Snapshot& /*position*/) const override {}
    Problem replay(ByteSpan start, std::span<const MoveCode> moves, std::vector<ReplayedPly>& plies,
                   bool /*attacks*/) const override {
        return any_.replay(start, moves, plies);
    }

private:
    PlainBoard board_;
    const Rules& any_ = *all_games().front();
};

constexpr PlainBoard wide_board{.files = 12, .ranks = 10, .max_pieces = 120};

Snapshot filled_with(int pieces, Side owner = Side::first) {
    Snapshot position{.pieces = static_cast<std::uint8_t>(pieces)};
    for (int square = 0; square < pieces; ++square) {
        position.piece_squares.push_back(wide_board.piece_square(owner, 0, square));
    }
    return position;
}

TEST(PlainFeatures, ShowEachSideItsOwnPiecesFirstOnATurnedBoard) {
    const auto input_for_second_side = [](Orientation orientation) {
        const PlainBoard board{
            .files = 7, .ranks = 6, .kinds = 2, .max_pieces = 42, .second_side = orientation};
        const FeatureMap map = require(plain_feature_map({}, board));
        const PieceSquare on_b1 = board.piece_square(Side::second, 1, 1);
        EXPECT_EQ(map.input(map.perspective(Side::first, 0), on_b1), 3 * 42 + 1);
        return map.input(map.perspective(Side::second, 0), on_b1);
    };
    EXPECT_EQ(input_for_second_side(Orientation::as_is), 42 + 1);
    EXPECT_EQ(input_for_second_side(Orientation::ranks_flipped), 42 + 36);
    EXPECT_EQ(input_for_second_side(Orientation::half_turn), 42 + 40);
    EXPECT_FALSE(plain_feature_map({.family = FeatureFamily::psqhm}, wide_board));
    EXPECT_FALSE(plain_feature_map({}, {.files = 19, .ranks = 19, .max_pieces = 361}));
}

TEST(Bounds, TheClipLetsAFullBoardOfTheLargestWeightsFitAnAccumulator) {
    const BareBoard rules(wide_board);
    Model model(rules, shaped("psq-16"));
    std::ranges::fill(model.features.weights, 100.0F);
    model.layers[0].weights.row(0)[0] = 1;
    const Network network = quantise(model);
    EXPECT_EQ(network.feature_weights[0], 32767 / 122);
    EXPECT_EQ(Evaluator(network, model.map, scalar_kernels).evaluate(filled_with(120)).value,
              network.quantisation.score_scale);
}

TEST(Bounds, AFullBoardAndAnEmptyOneAreLearned) {
    const BareBoard rules(wide_board);
    Model model = random_model(rules, shaped("psq-16-out4"), Random(1));
    SampleBlock block;
    block.add(filled_with(120), 0.9F, Outcome::draw);
    block.add(filled_with(0), 0.2F, Outcome::draw);
    std::vector<Sample> samples(chunk_positions, block[0]);
    std::fill_n(samples.begin(), 24, block[1]);
    std::vector<Backprop> passes;
    passes.emplace_back(model, chunk_positions);
    EXPECT_GT(passes[0].differentiate(samples, {}), 0) << "a whole chunk of full boards fills every buffer";
    for (int step = 0; step < 400; ++step) {
        passes[0].differentiate(std::span(samples).subspan(23, 2), {});
        Optimiser(model, passes, 0, {.square_share = 1, .line_share = 0.1, .piece_share = 0.1})
            .step(0.003 * (400 - step) / 400);
    }
    const Network network = quantise(model);
    Evaluator evaluator(network, model.map, fastest_kernels(16));
    const auto chance = [&](int pieces) {
        return sigmoid(static_cast<float>(evaluator.evaluate(filled_with(pieces)).value) /
                       static_cast<float>(network.quantisation.score_scale));
    };
    EXPECT_NEAR(chance(120), 0.9, 0.05);
    EXPECT_NEAR(chance(0), 0.2, 0.05);
}

TEST(Bounds, OneMoveMayTurnOverEveryPiece) {
    const FeatureMap map = require(plain_feature_map({}, wide_board));
    const Network network = random_network("game", shaped("psq-32"), map.inputs(), Random(1));
    Evaluator evaluator(network, map, fastest_kernels(32));
    const Snapshot before = filled_with(120);
    const Snapshot after = filled_with(120, Side::second);
    const Score old_score = evaluator.evaluate(before);
    Changes& changes = evaluator.push({});
    for (const PieceSquare piece_square : before.piece_squares) changes.removed.push_back(piece_square);
    for (const PieceSquare piece_square : after.piece_squares) changes.added.push_back(piece_square);
    const Score score = evaluator.evaluate(Side::first, 120, {}, [](PieceSquares&) { ADD_FAILURE(); });
    EXPECT_NE(score, old_score);
    EXPECT_EQ(score, evaluator.evaluate(after));
}

TEST(Bounds, AGameThatUnderstatesThemIsStopped) {
    const BareBoard rules({.files = 12, .ranks = 10, .max_pieces = 30});
    const Model model(rules, shaped("psq-16"));
    SampleBlock block;
    block.add(filled_with(31), 1, Outcome::draw);
    EXPECT_THROW(Backprop(model, 1).measure(std::array{block[0]}, {}), std::logic_error);
}

}  // namespace
}  // namespace nihilo

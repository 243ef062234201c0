#include <gmock/gmock.h>

#include "support/boards.h"

namespace nihilo {
namespace {

/// Chess and Chess960 share their features, and a build may have only one of them.
const Rules& either_chess() {
    return game_named(find_game("chess") ? "chess" : "chess960");
}

/// The active inputs with White's king on b1 and pawn on e2, and Black's king on e8.
std::vector<int> reference_inputs(const FeatureMap& map, Side viewer) {
    const Snapshot snapshot =
        board_at(either_chess().info().name, "4k3/8/8/8/8/8/4P3/1K6 b - - 0 1")->snapshot();
    std::vector<int> inputs;
    for (const PieceSquare piece_square : snapshot.piece_squares) {
        const int input =
            map.input(map.perspective(viewer, snapshot.king_squares[index(viewer)]), piece_square);
        if (input != FeatureMap::unused) inputs.push_back(input);
    }
    return inputs;
}

TEST(ChessFeatures, HalfKaV2HmHasStockfishsIndices) {
    const FeatureMap map = *either_chess().feature_map({FeatureFamily::halfkav2hm, 32});
    EXPECT_EQ(map.inputs(), 22528);
    EXPECT_THAT(reference_inputs(map, Side::first), testing::UnorderedElementsAre(21062, 20427, 21115));
    EXPECT_THAT(reference_inputs(map, Side::second), testing::UnorderedElementsAre(22521, 21940, 22468));
}

TEST(ChessFeatures, PieceSquareHasBulletsIndices) {
    const FeatureMap map = *either_chess().feature_map({FeatureFamily::psq});
    EXPECT_EQ(map.inputs(), 768);
    EXPECT_THAT(reference_inputs(map, Side::first), testing::UnorderedElementsAre(321, 12, 764));
    EXPECT_THAT(reference_inputs(map, Side::second), testing::UnorderedElementsAre(761, 436, 324));
}

TEST(ChessFeatures, HalfKpHasABucketForEachKingSquareAndNoInputForKings) {
    const FeatureMap map = *either_chess().feature_map({FeatureFamily::halfkp});
    EXPECT_EQ(map.inputs(), 40960);
    EXPECT_THAT(reference_inputs(map, Side::first), testing::ElementsAre(640 * 1 + 12));
    EXPECT_THAT(reference_inputs(map, Side::second), testing::ElementsAre(640 * 4 + 64 + 52));
}

}  // namespace
}  // namespace nihilo

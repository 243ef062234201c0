// The feature sets: HalfKP against known indices, and the symmetries of the others.
#include <gmock/gmock.h>

#include <numeric>
#include <set>

#include "games/shogi/positions.h"

namespace nihilo::shogi {
namespace {

FeatureMap map_for(const FeatureSet& set) {
    const auto map = feature_map(set);
    if (!map) throw std::runtime_error(map.error().message);
    return *map;
}

std::multiset<int> inputs_of(const FeatureMap& map, const Position& position, Side side) {
    PieceSquares piece_squares;
    list_piece_squares(position, piece_squares);
    std::multiset<int> inputs;
    for (const PieceSquare piece_square : piece_squares) {
        inputs.insert(map.input(map.perspective(side, king_squares(position)[index(side)]), piece_square));
    }
    inputs.erase(FeatureMap::unused);
    return inputs;
}

TEST(ShogiFeatures, HalfKpHasYaneuraOusIndices) {
    const FeatureMap map = map_for({FeatureFamily::halfkp});
    EXPECT_EQ(map.inputs(), 125388);
    EXPECT_EQ(map.set.king_buckets, 1);

    const auto start = inputs_of(map, Shogi::start(), Side::first);
    EXPECT_EQ(start, inputs_of(map, Shogi::start(), Side::second));
    EXPECT_EQ(start.size(), 38U);
    EXPECT_EQ(*start.begin(), 68208);
    EXPECT_EQ(*start.rbegin(), 69481);

    const auto black = inputs_of(map, position_at(middle_game), Side::first);
    const auto white = inputs_of(map, position_at(middle_game), Side::second);
    EXPECT_EQ(std::accumulate(black.begin(), black.end(), 0), 1012800);
    EXPECT_EQ(std::accumulate(white.begin(), white.end(), 0), 4660214);
}

TEST(ShogiFeatures, HalfKpHasItsRowsForHandsPromotedPiecesAndMissingPieces) {
    // Black's king is on square 0, so its inputs are the rows themselves.
    const Position position = position_at("8K/9/9/9/9/9/9/9/k3+r+B+s+N+L b 2PLNSGBRplnsg 1");
    std::multiset<int> expected{1,  2,  39, 49, 59,      69,       79,       85,        20,
                                44, 54, 64, 74, 738 + 8, 738 + 17, 819 + 26, 1062 + 35, 1467 + 44};
    while (expected.size() < 38) expected.insert(0);
    EXPECT_EQ(inputs_of(map_for({FeatureFamily::halfkp}), position, Side::first), expected);
}

TEST(ShogiFeatures, PieceSquareHasOneInputForEachPieceThatIsThere) {
    const FeatureMap map = map_for({});
    EXPECT_EQ(map.inputs(), 2344);
    EXPECT_EQ(inputs_of(map, position_at(middle_game), Side::first).size(), 40U);
    EXPECT_EQ(inputs_of(map, position_at(two_piece_handicap), Side::first).size(), 38U);
    EXPECT_EQ(inputs_of(map, position_at(mating_problem), Side::first).size(), 39U);
    EXPECT_EQ(Shogi::piece_count(position_at(middle_game)), 30);
}

TEST(ShogiFeatures, AnAbsentKingIsAnchoredOnItsStartingSquare) {
    EXPECT_EQ(king_squares(position_at(mating_problem)), king_squares(Shogi::start()));
    EXPECT_EQ(king_squares(turned(position_at(mating_problem))), king_squares(Shogi::start()));
}

TEST(ShogiFeatures, WhitesViewIsTheHalfTurn) {
    for (const FeatureSet& set : std::vector<FeatureSet>{
             {}, {FeatureFamily::psqhm}, {FeatureFamily::psqhm, 9}, {FeatureFamily::halfkp}}) {
        const FeatureMap map = map_for(set);
        for (const Position& position : random_positions(300)) {
            ASSERT_EQ(inputs_of(map, position, Side::second), inputs_of(map, turned(position), Side::first));
        }
    }
}

TEST(ShogiFeatures, MirrorImagesLookAlikeUnlessTheKingIsOnTheCentreFile) {
    const FeatureMap map = map_for({FeatureFamily::psqhm, 5});
    for (const Position& position : random_positions(500)) {
        shogi::Setup image = setup_of(position);
        for (const Square square : all_squares)
            image.board[index(mirrored(square))] = position.piece_on(square);
        for (const Side side : both_sides) {
            ASSERT_EQ(inputs_of(map, position, side) == inputs_of(map, Position(image), side),
                      file_of(position.king(side)) != 4);
        }
    }
}

TEST(ShogiFeatures, TheUsualMapsUseEveryBucketAndPassTheirOwnCheck) {
    for (int buckets = 2; buckets <= 9; ++buckets) {
        const FeatureMap map = map_for({FeatureFamily::psqhm, buckets});
        EXPECT_EQ(map.inputs(), buckets * 2344);
        EXPECT_EQ(std::set(map.set.bucket_map.begin(), map.set.bucket_map.end()).size(), buckets);
        EXPECT_EQ(map_for(map.set).perspectives, map.perspectives);
    }
}

TEST(ShogiFeatures, AGivenBucketMapIsCheckedThenFollowed) {
    FeatureSet set{FeatureFamily::psqhm, 2, std::vector<std::uint8_t>(square_count)};
    set.bucket_map[index(square_at(0, 8))] = 1;
    EXPECT_THAT(feature_map(set).error().message, testing::HasSubstr("1i and its mirror image 9i"));
    set.bucket_map[index(square_at(8, 8))] = 1;
    const FeatureMap map = map_for(set);
    EXPECT_EQ(map.perspective(Side::first, 8).bucket, 1);
    EXPECT_EQ(map.perspective(Side::second, 8).bucket, 0);
    EXPECT_EQ(map.perspective(Side::second, 72).bucket, 1);

    set.bucket_map[40] = 2;
    EXPECT_THAT(feature_map(set).error().message, testing::HasSubstr("5e is in bucket 2"));
    set.bucket_map.pop_back();
    EXPECT_THAT(feature_map(set).error().message, testing::HasSubstr("expected 81"));
}

TEST(ShogiFeatures, AnUnsuitableSetIsRefusedWithTheChoices) {
    for (const FeatureSet& set : std::vector<FeatureSet>{{FeatureFamily::halfkav2hm, 8},
                                                         {FeatureFamily::psq, 2},
                                                         {FeatureFamily::psqhm, 0},
                                                         {FeatureFamily::psqhm, 10},
                                                         {FeatureFamily::halfkp, 81}}) {
        EXPECT_THAT(feature_map(set).error().message, testing::HasSubstr("psqhm2 to psqhm9"));
    }
}

}  // namespace
}  // namespace nihilo::shogi

#include "data/king_buckets.h"

#include "data/samples.h"
#include "nnue/network_file.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

/// `count` numbers that go round the buckets.
std::vector<int> cycle(int count, int buckets) {
    std::vector<int> list(count);
    for (int i = 0; i < count; ++i) list[i] = i % buckets;
    return list;
}

Result<Architecture> mapped(std::string_view game, std::string_view shape, const std::vector<int>& list) {
    return with_king_buckets(require(parse_architecture(shape)), list, game_named(game));
}

TEST(KingBucketMap, IsUnfoldedFromHalfABoardAndKeptInTheFile) {
    NEED_GAME("chess");
    NEED_GAME("shogi");
    const Architecture chess = require(mapped("chess", "halfkav2hm5-16", cycle(32, 5)));
    const auto& squares = chess.features.bucket_map;
    EXPECT_THAT(std::vector(squares.begin(), squares.begin() + 16),
                testing::ElementsAre(0, 1, 2, 3, 3, 2, 1, 0, 4, 0, 1, 2, 2, 1, 0, 4));
    EXPECT_EQ(require(mapped("chess", "halfkav2hm5-16", {squares.begin(), squares.end()})), chess);
    EXPECT_EQ(require(load_network(save_network(blank_network("chess", chess, 5 * 768)))).architecture,
              chess);

    const Architecture shogi = require(mapped("shogi", "psqhm7-16", cycle(45, 7)));
    EXPECT_EQ(shogi.features.bucket_map[9 * 7 + 3], 12 % 7);  // 8d, the mirror image of 2d.
    EXPECT_EQ(king_bucket_list(require(game_named("shogi").feature_map(shogi.features))), cycle(45, 7));
}

TEST(KingBucketMap, IsRefusedWithTheReason) {
    NEED_GAME("chess");
    const auto reason = [](std::string_view shape, const std::vector<int>& list) {
        return mapped("chess", shape, list).error().message;
    };
    EXPECT_THAT(reason("halfkav2hm4-16", cycle(31, 4)), HasSubstr("has 31 numbers, and needs 64, or 32"));
    EXPECT_THAT(reason("psqhm-16", cycle(32, 4)), HasSubstr("has 4 king buckets"));
    EXPECT_THAT(reason("halfkav2hm2-16", std::vector(32, 1)), HasSubstr("no square in bucket 0"));
    EXPECT_THAT(reason("halfkav2hm3-16", cycle(64, 3)), HasSubstr("the same on both wings"));
    EXPECT_TRUE(mapped("chess", "psq3-16", cycle(64, 3)));
    EXPECT_THAT(mapped("connect4", "psq2-16", cycle(42, 2)).error().message, HasSubstr("no king"));
}

TEST(KingBucketMap, TellsArchitecturesApartOnlyWhereOneIsWanted) {
    NEED_GAME("chess");
    const Architecture own = require(mapped("chess", "halfkav2hm2-16", cycle(32, 2)));
    std::vector<int> other = cycle(32, 2);
    other[0] = 1;
    EXPECT_TRUE(describes(own, own));
    EXPECT_TRUE(describes(require(parse_architecture("halfkav2hm2-16")), own));
    EXPECT_FALSE(describes(require(mapped("chess", "halfkav2hm2-16", other)), own));
    EXPECT_FALSE(describes(require(parse_architecture("halfkav2hm2-32")), own));
}

}  // namespace
}  // namespace nihilo::samples

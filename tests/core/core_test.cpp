#include <gmock/gmock.h>

#include <set>

#include "core/bytes.h"
#include "core/random.h"
#include "core/score.h"
#include "core/text.h"

namespace nihilo {
namespace {

TEST(Checksum, IsTheStandardCrc32) {
    const std::string text = "123456789";
    EXPECT_EQ(checksum(Bytes(text.begin(), text.end())), 0xCBF43926U);
    EXPECT_EQ(checksum({}), 0U);
}

TEST(ByteReader, YieldsZerosPastTheEndAndSaysSo) {
    const Bytes bytes{1, 2, 3};
    ByteReader reader(bytes);
    EXPECT_EQ(reader.get<std::uint16_t>(), 0x0201);
    EXPECT_FALSE(reader.overran());
    EXPECT_EQ(reader.get<std::uint16_t>(), 0);
    EXPECT_TRUE(reader.overran());
}

TEST(Random, NeighbouringSeedsAndWorkersShareNoNumbers) {
    std::set<std::uint64_t> seen;
    for (const int seed : {1, 2}) {
        for (int worker = 0; worker < 4; ++worker) {
            Random random = Random(seed).fork(worker);
            for (int i = 0; i < 1000; ++i) seen.insert(random.next());
        }
    }
    EXPECT_EQ(seen.size(), 8000U);
    EXPECT_EQ(Random(1).fork(3).next(), Random(1).fork(3).next());
}

TEST(Random, CoversARangeEvenly) {
    Random random(1);
    std::array<int, 5> counts{};
    for (int i = 0; i < 5000; ++i) ++counts.at(random.between(-2, 2) + 2);
    EXPECT_THAT(counts, testing::Each(testing::AllOf(testing::Gt(900), testing::Lt(1100))));
}

TEST(Text, SplitsAtAnyWhiteSpaceAfterAByteOrderMark) {
    EXPECT_THAT(split_words("\xEF\xBB\xBF go\tdepth  3\r\n"), testing::ElementsAre("go", "depth", "3"));
    EXPECT_THAT(split("a//b", '/'), testing::ElementsAre("a", "", "b"));
}

TEST(Text, ParsesWholeIntegersOnly) {
    EXPECT_EQ(parse_integer("+12"), 12);
    EXPECT_EQ(parse_integer("-12"), -12);
    for (const char* bad : {"", "+", "+-1", "1x", "1.5", "99999999999999999999"})
        EXPECT_FALSE(parse_integer(bad)) << bad;
}

TEST(Score, BandsDoNotOverlap) {
    EXPECT_TRUE(is_mate(loss_in(max_ply)));
    EXPECT_EQ(plies_to_mate(loss_in(Ply(4))), Ply(4));
    for (const Score score : {presumed_win, -presumed_win, no_score})
        EXPECT_FALSE(is_mate(score) || is_evaluation(score));
}

TEST(Quote, HidesControlCharactersAndCutsBetweenCharacters) {
    EXPECT_EQ(quote("☗ é\x1B[2J \xC2\x9B \n"), "'☗ é?[2J ? ?'");
    EXPECT_EQ(quote(std::string(159, 'a') + "☗z"), "'" + std::string(159, 'a') + "...'");
    EXPECT_EQ(quote(std::string(157, 'a') + "☗z"), "'" + std::string(157, 'a') + "☗...'");
}

}  // namespace
}  // namespace nihilo

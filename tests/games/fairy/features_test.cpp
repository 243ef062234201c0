// The inputs that follow from a game's rules.
#include <gmock/gmock.h>

#include <set>

#include "games/fairy/inside.h"

namespace nihilo::fairy {
namespace {

std::set<int> inputs_of(const std::string& section, std::string_view fen, Side side,
                        const FeatureSet& set = {}) {
    const SectionBoard board(section, fen);
    const FeatureMap map = *board->rules().feature_map(set);
    const Snapshot snapshot = board->snapshot();
    std::set<int> inputs;
    for (const PieceSquare piece_square : snapshot.piece_squares)
        inputs.insert(map.input(map.perspective(side, snapshot.king_squares[index(side)]), piece_square));
    inputs.erase(FeatureMap::unused);
    return inputs;
}

int input_count(const std::string& section) {
    return SectionBoard(section)->rules().feature_map({})->inputs();
}

TEST(FairyFeatures, TheLayoutNeverChanges) {
    // The planes are b, k, n, p, q and r. A hand has 4 + 4 + 10 + 2 + 4 slots, and 4 more count promoted
    // pawns.
    EXPECT_EQ(inputs_of(child_of("crazyhouse"), "4k3/8/8/8/8/8/8/Q~3K3[NNp] w - - 0 1", white),
              (std::set{64 + 4, 4 * 64, 7 * 64 + 60, 768 + 4, 768 + 5, 768 + 24, 768 + 28 + 8}));
    EXPECT_EQ(inputs_of(child_of("3check"), "4k3/8/8/8/8/8/8/4K3 w - - 1+2 0 1", black),
              (std::set{64 + 4, 7 * 64 + 60, 768, 769, 768 + 3}));
    EXPECT_EQ(input_count(child_of("crazyhouse")), 768 + 2 * 28);
    EXPECT_EQ(input_count(child_of("minishogi")), 2 * 10 * 25 + 2 * 10 + 1);
    EXPECT_EQ(input_count(child_of("racingkings")), 2 * 5 * 64 + 1);
    EXPECT_EQ(input_count(child_of("horde")), 2 * (5 + 6) * 64);
}

TEST(FairyFeatures, BlackSharesWhitesInputsByTheTurnThatTheRulesAllow) {
    const auto shared = [](const std::string& parent, std::string_view as_white, std::string_view as_black) {
        std::set<int> whites = inputs_of(child_of(parent), as_white, white);
        if (parent != "chess") whites.erase(input_count(child_of(parent)) - 1);  // It says "I am White".
        return whites == inputs_of(child_of(parent), as_black, black);
    };
    EXPECT_TRUE(shared("chess", "1k6/8/8/8/8/8/P7/4K3 w - - 0 1", "4k3/p7/8/8/8/8/8/1K6 b - - 0 1"));
    EXPECT_TRUE(shared("minishogi", "4k/5/5/P4/1K3[G] w 0 1", "3k1/4p/5/5/K4[g] b 0 1"));
    EXPECT_TRUE(shared("racingkings", "8/8/8/k7/8/8/6K1/7R w - - 0 1", "8/8/8/7K/8/8/1k6/r7 b - - 0 1"));
}

TEST(FairyFeatures, UnlikeRulesShareNothing) {
    for (const std::string& section : {child_of("horde"), child_of("chess") + "flagRegionWhite = *8",
                                       child_of("chess") + "promotionPieceTypesBlack = rbn"}) {
        const std::set<int> blacks = inputs_of(section, "", black);
        for (const int input : inputs_of(section, "", white)) ASSERT_FALSE(blacks.contains(input)) << section;
    }
}

TEST(FairyFeatures, MirroringNeedsARoyalPieceAndLikeWings) {
    const auto mirrors = [](const std::string& section) {
        return static_cast<bool>(
            SectionBoard(section)->rules().feature_map({.family = FeatureFamily::psqhm}));
    };
    EXPECT_FALSE(mirrors(child_of("antichess")));
    EXPECT_FALSE(mirrors(child_of("legan")));
    EXPECT_FALSE(mirrors(child_of("chess") + "flagRegion = a4"));
    for (const char* parent : {"chess", "atomic"}) {
        const FeatureSet set{.family = FeatureFamily::psqhm, .king_buckets = 3};
        for (const Side side : both_sides) {
            EXPECT_EQ(inputs_of(child_of(parent), "8/1k6/8/8/8/8/P7/5K2 w - - 0 1", side, set),
                      inputs_of(child_of(parent), "8/6k1/8/8/8/8/7P/2K5 w - - 0 1", side, set));
        }
    }
}

TEST(FairyFeatures, APieceThatNoGameCanHaveIsNotSeen) {
    EXPECT_EQ(inputs_of(child_of("racingkings"), "8/8/8/8/3P4/8/k6K/8 w - - 0 1", white),
              inputs_of(child_of("racingkings"), "8/8/8/8/8/8/k6K/8 w - - 0 1", white));
}

}  // namespace
}  // namespace nihilo::fairy

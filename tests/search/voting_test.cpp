#include "search/voting.h"

#include <gtest/gtest.h>

#include <vector>

namespace nihilo {
namespace {

Variation vote(int move, Score score, int depth) {
    Variation variation{.score = score, .depth = depth};
    variation.moves.push_back(static_cast<MoveCode>(move));
    return variation;
}

int winner_of(const std::vector<Variation>& votes) {
    return elect(votes);
}

TEST(Voting, TheMainThreadWinsATie) {
    EXPECT_EQ(winner_of({vote(1, Score(30), 9)}), 0);
    EXPECT_EQ(winner_of({vote(1, Score(30), 9), vote(2, Score(30), 9)}), 0);
}

TEST(Voting, DepthScoreAndNumbersAllCount) {
    EXPECT_EQ(winner_of({vote(1, Score(30), 9), vote(2, Score(30), 10)}), 1);
    EXPECT_EQ(winner_of({vote(1, Score(30), 10), vote(2, Score(90), 9)}), 1);
    EXPECT_EQ(winner_of({vote(1, Score(30), 12), vote(2, Score(30), 8), vote(2, Score(30), 9)}), 2);
}

TEST(Voting, TheFastestProvenWinBeatsAnyMajority) {
    EXPECT_EQ(winner_of({vote(1, max_evaluation, 30), vote(1, max_evaluation, 30), vote(2, win_in(Ply(9)), 5),
                         vote(3, win_in(Ply(7)), 4)}),
              3);
}

TEST(Voting, AMoveThatIsProvenToLoseIsAvoidedWhateverOthersThinkOfIt) {
    EXPECT_EQ(winner_of({vote(1, Score(50), 10), vote(1, loss_in(Ply(8)), 11), vote(2, Score(-300), 11)}), 2);
    EXPECT_EQ(winner_of({vote(1, Score(50), 10), vote(1, loss_in(Ply(8)), 9)}), 1);
    EXPECT_EQ(winner_of({vote(1, loss_in(Ply(4)), 12), vote(2, loss_in(Ply(8)), 9)}), 1);
}

TEST(Voting, AThreadThatHasFallenBehindHasNoSay) {
    EXPECT_EQ(winner_of({vote(1, Score(-100), 10), vote(2, Score(100), 1)}), 0);
    EXPECT_EQ(
        winner_of({vote(1, Score(0), 9), vote(2, Score(0), 4), vote(2, Score(0), 4), vote(2, Score(0), 4)}),
        0);
    EXPECT_EQ(winner_of({vote(1, loss_in(Ply(8)), 12), vote(2, Score(-300), 9)}), 0);
}

TEST(Voting, ABallotIsEmptyUntilItIsCast) {
    Ballot ballot;
    Variation read;
    EXPECT_FALSE(ballot.read(read));
    ballot.cast(vote(7, Score(5), 3));
    ASSERT_TRUE(ballot.read(read));
    EXPECT_EQ(read.moves[0], MoveCode{7});
    ballot.clear();
    EXPECT_FALSE(ballot.read(read));
}

}  // namespace
}  // namespace nihilo

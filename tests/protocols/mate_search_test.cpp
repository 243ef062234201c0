#include "protocols/mate_search.h"

#include "protocols/conversation.h"
#include "support/boards.h"

namespace nihilo {
namespace {

/// By trying everything: whether the mover mates with checks alone in at most so many plies.
bool mates_within(Board& board, int plies) {
    return plies > 0 && std::ranges::any_of(board.legal_moves(), [&](MoveCode check) {
               const bool mates = board.play(check) && board.forced() &&
                                  std::ranges::all_of(board.legal_moves(), [&](MoveCode reply) {
                                      const bool mated = board.play(reply) && mates_within(board, plies - 2);
                                      board.undo();
                                      return mated;
                                  });
               board.undo();
               return mates;
           });
}

void expect_checks_that_end_in_mate(const Board& start, const std::vector<MoveCode>& line) {
    const auto board = start.clone();
    for (const MoveCode move : line) {
        ASSERT_TRUE(board->play(move));
        EXPECT_TRUE(board->mover() == start.mover() || board->forced());
    }
    EXPECT_NE(board->mover(), start.mover());
    EXPECT_TRUE(board->legal_moves().empty());
}

TEST(MateSearch, AgreesWithExhaustiveSearchAlongRandomGames) {
    NEEDS_GAME("shogi");
    std::map<MateAnswer::Kind, int> kinds;
    for_random_boards(game_named("shogi"), 500, [&](const Board& board) {
        SCOPED_TRACE(board.position_text(Notation::plain));
        const MateAnswer answer = find_mate(board, 600, [] { return false; });
        ++kinds[answer.kind];
        const auto copy = board.clone();
        const int quickest = mates_within(*copy, 1) ? 1 : mates_within(*copy, 3) ? 3 : 0;
        if (answer.kind == MateAnswer::Kind::mate) expect_checks_that_end_in_mate(board, answer.line);
        if (answer.kind != MateAnswer::Kind::unknown || quickest > 0) {
            EXPECT_EQ(answer.line.size() <= 3 ? std::ssize(answer.line) : 0, quickest);
        }
    });
    EXPECT_GT(kinds[MateAnswer::Kind::no_mate], 100);
    EXPECT_GT(kinds[MateAnswer::Kind::mate], 10);
}

TEST(MateSearch, FindsLongerMates) {
    NEEDS_GAME("shogi");
    for (const std::string hand : {"R3G", "2RG", "R2G2S"}) {
        const auto board = board_at("shogi", "4k4/9/9/9/9/9/9/9/9 b " + hand + " 1");
        const MateAnswer answer = find_mate(*board, 200'000, [] { return false; });
        ASSERT_EQ(answer.kind, MateAnswer::Kind::mate) << hand;
        expect_checks_that_end_in_mate(*board, answer.line);
        EXPECT_EQ(answer.line.size() <= 3, mates_within(*board, 3)) << hand;
    }
}

TEST(MateSearch, AnswersGoMateAsUsiAsks) {
    NEEDS_GAME("shogi");
    const auto answer = [](const std::string& sfen, const std::string& limit = "600000") {
        return answers("shogi", "position sfen " + sfen + "\ngo mate " + limit).back();
    };
    // A problem has no attacking king, and the defender holds all the spare pieces.
    EXPECT_EQ(answer("4k4/9/4P4/9/9/9/9/9/9 b G2r2b3g4s4n4l17p 1"), "checkmate G*5b");
    // A pawn may not be dropped to mate.
    EXPECT_EQ(answer("7nk/9/7G1/9/9/9/9/9/9 b P 1"), "checkmate nomate");
    // A lone rook checks for ever, and never mates.
    EXPECT_EQ(answer("4k4/9/9/9/9/9/9/9/R8 b - 1"), "checkmate nomate");
    EXPECT_EQ(answer("4k4/9/9/9/9/9/9/9/9 b 2R2B 1", "0"), "checkmate timeout");
    EXPECT_EQ(answer("9/9 b - 1"), "checkmate timeout");
}

}  // namespace
}  // namespace nihilo

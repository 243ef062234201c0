// Every way that a draughts game ends, on each side of its limit.
#include <algorithm>
#include <set>

#include "games/draughts/support.h"

namespace nihilo::draughts {
namespace {

/// What a game that marks time may do.
struct Manner {
    int advance_every = 1000;       ///< A man advances on each such ply, and on no other.
    std::set<std::string> avoided;  ///< Squares that no piece steps to.
};

/// Finds and plays steps that offer no capture, crown no man and repeat no position, until the game has
/// `length` plies. A draw before that is a failure.
bool mark_time(Board& board, std::size_t length, const Manner& manner, std::set<std::uint64_t>& seen) {
    if (board.moves().size() == length) return !board.legal_moves().empty();
    if (board.verdict().outcome == Outcome::draw) {
        ADD_FAILURE() << board.verdict().reason << " after only " << board.moves().size() << " plies";
        return true;
    }
    const Diagram diagram = board.diagram();
    const bool must_advance = (board.moves().size() + 1) % manner.advance_every == 0;
    auto moves = board.legal_moves();
    Random(board.hash()).shuffle(moves);
    for (const MoveCode move : moves) {
        const MoveShape shape = board.shape(move);
        const int from = shape.path[0];
        const int to = shape.path[1];
        const bool advances =
            diagram.cells[from].piece == "man" && from / diagram.files != to / diagram.files;
        if (advances != must_advance || !shape.promotion.empty()) continue;
        if (manner.avoided.contains(diagram.cells[to].name) || !board.play(move)) continue;
        if (!board.forced() && seen.insert(board.hash()).second && mark_time(board, length, manner, seen)) {
            return true;
        }
        board.undo();
    }
    return false;
}

void mark_time(Board& board, int plies, const Manner& manner = {}) {
    std::set<std::uint64_t> seen{board.hash()};
    for (const auto earlier = board.clone(); earlier->undo();) seen.insert(earlier->hash());
    EXPECT_TRUE(mark_time(board, board.moves().size() + plies, manner, seen)) << "no such game exists";
}

/// The game goes on for exactly that many more plies.
void expect_draw_after(Board& board, int plies, std::string_view reason, const Manner& manner = {}) {
    mark_time(board, plies, manner);
    EXPECT_EQ(board.verdict().outcome, Outcome::draw);
    EXPECT_EQ(board.verdict().reason, reason);
}

const std::set<std::string> main_road{"a1", "b2", "c3", "d4", "e5", "f6", "g7", "h8"};
constexpr std::array<std::string_view, 2> russian_rules{"russian", "brazilian"};
constexpr std::string_view against_two = "lone king against one or two pieces";
constexpr std::string_view against_three = "lone king against three pieces";

using DraughtsEnd = DraughtsTest;

TEST_F(DraughtsEnd, ASideWithoutPiecesOrMovesLoses) {
    const Verdict taken = board_at("english", "B:W14:B10", "10x17")->verdict();
    EXPECT_EQ(taken.outcome, Outcome::first_wins);
    EXPECT_EQ(taken.reason, "no pieces left");
    const Verdict blocked = board_at("international", "W:W36:B27,31")->verdict();
    EXPECT_EQ(blocked.outcome, Outcome::second_wins);
    EXPECT_EQ(blocked.reason, "no legal move");
}

TEST_F(DraughtsEnd, AWinComesBeforeACounter) {
    EXPECT_EQ(board_at("international", "B:W36:B27,K26:H49", "26-31")->verdict().outcome,
              Outcome::second_wins);
}

TEST_F(DraughtsEnd, TheThirdOccurrenceDraws) {
    const auto board = board_at("english", "B:WK32:BK1", "1-6 32-27 6-1 27-32 1-6 32-27 6-1");
    EXPECT_FALSE(board->verdict().over());
    play_moves(*board, "27-32");
    EXPECT_EQ(board->verdict().reason, "threefold repetition");
}

TEST_F(DraughtsEnd, TurkishMenRepeatBySteppingSideways) {
    const auto board = board_at("turkish", "W:Wa2,h2:Ba7,h7", "a2-b2 a7-b7 b2-a2 b7-a7 a2-b2 a7-b7 b2-a2");
    EXPECT_FALSE(board->verdict().over());
    play_moves(*board, "b7-a7");
    EXPECT_EQ(board->verdict().reason, "threefold repetition");
}

TEST_F(DraughtsEnd, ReversibleMovesDrawAtEachVariantsLimit) {
    expect_draw_after(*board_at("english", "B:WK31,K32:BK1,K2"), 80, "no progress");
    expect_draw_after(*board_at("international", "W:WK47,K48,36:BK2,K3,15"), 50, "no progress");
    expect_draw_after(*board_at("turkish", "W:Wa2,h2:Ba7,h7"), 50, "no progress");
    for (const std::string_view game : russian_rules) {
        expect_draw_after(*board_at(game, "W:WKc1,a3:BKd8,h6"), 30, "no progress");
    }
}

TEST_F(DraughtsEnd, AMansAdvanceRestartsTheCount) {
    const auto board = board_at("international", "W:WK47,K48,36,45:BK2,K3,15");
    mark_time(*board, 49, {.advance_every = 49});
    expect_draw_after(*board, 50, "no progress");
    expect_draw_after(*board_at("turkish", "W:Wa2,h2:Ba7,h7:H49", "a2-a3"), 50, "no progress");
}

TEST_F(DraughtsEnd, ACaptureByAKingRestartsTheCount) {
    expect_draw_after(*board_at("english", "B:W6,K31,K32:BK1,K3:H79", "1x10"), 80, "no progress");
}

TEST_F(DraughtsEnd, ALoneKingHoldsOneOrTwoPiecesInTenPlies) {
    expect_draw_after(*board_at("international", "W:WK47:BK3"), 10, against_two);
    expect_draw_after(*board_at("international", "W:WK47,36:BK3"), 10, against_two);
    for (const std::string_view game : russian_rules) {
        expect_draw_after(*board_at(game, "W:WKc1,Ke1:BKd8"), 10, against_two);
    }
}

TEST_F(DraughtsEnd, ALoneKingHoldsThreePiecesIn32PliesWhateverTheMenDo) {
    const auto board = board_at("international", "W:WK47,7,36:BK3", "36-31 3-25 7-1");
    expect_draw_after(*board, 29, against_three);
}

TEST_F(DraughtsEnd, TheMoveThatBeginsAnEndingIsNotCounted) {
    expect_draw_after(*board_at("international", "W:W7,36,45:BK3", "7-1"), 32, against_three);
    expect_draw_after(*board_at("international", "W:WK50,36,45:BK4", "36-31 4x36"), 10, against_two);
}

TEST_F(DraughtsEnd, ACaptureWithinTheSmallestEndingKeepsItsCount) {
    expect_draw_after(*board_at("international", "W:WK50,36:BK4", "36-31 4x36"), 8, against_two);
}

TEST_F(DraughtsEnd, ALoneKingAgainstFourPiecesHasNoShorterCount) {
    expect_draw_after(*board_at("international", "W:WK47,36,45,46:BK3"), 50, "no progress");
}

TEST_F(DraughtsEnd, ThreeKingsHaveFifteenMovesFromTheLastPromotion) {
    for (const std::string_view game : russian_rules) {
        expect_draw_after(*board_at(game, "W:WKc1,Kg1,a7:BKd8:H20", "a7-b8"), 30, "no progress",
                          {.avoided = main_road});
    }
}

TEST_F(DraughtsEnd, TheLongDiagonalDrawsInTenPliesOfHoldingItAlone) {
    constexpr std::string_view held = "lone king on the long diagonal";
    for (const std::string_view game : russian_rules) {
        const auto board =
            board_at(game, "W:WKc1,a3,h4:BKh8", "c1-d2 h8-a1 d2-e1 a1-h8 e1-f2 h8-a1 f2-g1 a1-g7 g1-h2");
        EXPECT_FALSE(board->verdict().over());
        const auto strayed = board->clone();
        play_moves(*board, "g7-h8");
        EXPECT_EQ(board->verdict().reason, held);

        play_moves(*strayed, "g7-f8 h2-g1");
        EXPECT_FALSE(strayed->verdict().over());
        play_moves(*strayed, "f8-g7");
        EXPECT_EQ(strayed->verdict().reason, held);

        const auto shared =
            board_at(game, "W:WKc1,a1,h4:BKh8",
                     "c1-d2 h8-g7 d2-e1 g7-h8 e1-f2 h8-g7 f2-g1 g7-h8 g1-h2 h8-g7 h2-b8 g7-h8");
        EXPECT_FALSE(shared->verdict().over());
    }
}

/// Advances a man every 25 plies, so that only the count of unchanged material runs out.
void expect_balance_limit(Board& board, int plies) {
    expect_draw_after(board, plies, "unchanged material", {.advance_every = 25});
}

TEST_F(DraughtsEnd, UnchangedMaterialDrawsByTheNumberOfPieces) {
    for (const std::string_view game : russian_rules) {
        expect_balance_limit(*board_at(game, "W:WKc1,g1:BKd8,b8"), 60);
        expect_balance_limit(*board_at(game, "W:WKc1,g1,a1:BKd8,b8"), 60);
        expect_balance_limit(*board_at(game, "W:WKc1,g1,a1:BKd8,b8,h8"), 120);
        expect_balance_limit(*board_at(game, "W:WKc1,g1,a1,e1:BKd8,b8,h8"), 120);
    }
}

TEST_F(DraughtsEnd, APromotionRestartsTheCountOfUnchangedMaterial) {
    expect_balance_limit(*board_at("russian", "W:WKc1,a7,g1:BKd8,h8", "c1-a3 d8-h4 a7-b8"), 60);
}

TEST_F(DraughtsEnd, TurkishIsDrawnAtOnePieceEach) {
    const auto board = board_at("turkish", "W:WKa1:Ba5,h7");
    EXPECT_FALSE(board->verdict().over());
    play_moves(*board, "a1xa6");
    EXPECT_EQ(board->verdict().reason, "one piece each");
}

TEST_F(DraughtsEnd, PackingKeepsEveryCounter) {
    for (const auto& [fen, left, reason] :
         {std::tuple{"W:WKc1,Ke1:BKd8", 4, against_two}, {"W:WKc1,a3:BKd8,h6", 24, "no progress"}}) {
        const auto board = board_at("russian", fen);
        mark_time(*board, 6);
        const PackedPosition packed = board->pack();
        expect_draw_after(**board->rules().unpack({packed.begin(), packed.end()}), left, reason);
    }
    const auto board = board_at("russian", "W:WKc1,g1:BKd8,b8", "g1-h2 b8-a7");
    const PackedPosition packed = board->pack();
    expect_balance_limit(**board->rules().unpack({packed.begin(), packed.end()}), 58);
}

}  // namespace
}  // namespace nihilo::draughts

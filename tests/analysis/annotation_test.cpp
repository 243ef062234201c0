#include "analysis/annotation.h"

#include <gmock/gmock.h>

#include <fmt/format.h>

#include "data/game_writer.h"
#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

/// Every position is level and every move the best, but that the mover throws the game away at `blunder`.
std::vector<Appraisal> invented_appraisals(const GameDocument& game, std::optional<std::size_t> blunder) {
    std::vector<Appraisal> appraisals;
    for (std::size_t ply = 0; game.is_readable() && ply <= game.moves.size(); ++ply) {
        const std::unique_ptr<Board> board = game.board_after(ply);
        std::vector<MoveCode> line = board->legal_moves();
        std::ranges::sort(line, {}, [&](MoveCode move) { return board->move_text(move, Notation::plain); });
        if (ply < game.moves.size() && ply != blunder) line[0] = game.moves[ply];
        line.resize(std::min<std::size_t>(line.size(), 1));
        const bool winning = blunder && ply == *blunder + 1;
        appraisals.push_back({Score(winning ? 250 : 0), winning ? 900 : 500, 7, line});
    }
    return appraisals;
}

std::string annotated(const Rules& rules, std::string_view text, std::optional<std::size_t> blunder = {}) {
    std::string all;
    for (const GameDocument& game : read_documents(text, rules)) {
        if (!all.empty() && !game.layout.is_sequel) all += game_separator(rules);
        all += annotated_game(game, invented_appraisals(game, blunder), "a test");
    }
    return all;
}

/// On one line, and without the scores of level positions.
std::string briefly(std::string_view game, std::string_view text, std::optional<std::size_t> blunder = {}) {
    const std::string whole = annotated(game_named(game), text, blunder);
    std::string line = fmt::format("{}", fmt::join(split_words(whole), " "));
    for (const std::string_view usual : {" {[%eval 0.00,7]}", "[Analysis \"Nihilo with a test\"] "}) {
        for (std::size_t at = line.find(usual); at != line.npos; at = line.find(usual))
            line.erase(at, usual.size());
    }
    return line;
}

TEST(Judgement, GoesByTheChancesLost) {
    const Appraisal before{.chances = 600, .line = {MoveCode{1}}};
    const auto judged = [&](int left) {
        return judge_loss(lost_chances(before, MoveCode{2}, {.chances = 1000 - left}));
    };
    EXPECT_EQ(judged(700), Judgement::good);
    EXPECT_EQ(judged(551), Judgement::good);
    EXPECT_EQ(judged(550), Judgement::inaccuracy);
    EXPECT_EQ(judged(500), Judgement::mistake);
    EXPECT_EQ(judged(450), Judgement::blunder);
    EXPECT_EQ(lost_chances(before, MoveCode{1}, {.chances = 1000}), 0);
    EXPECT_EQ(score_in_pawns(win_in(Ply(5))), "#3");
    EXPECT_EQ(score_in_pawns(loss_in(Ply(4))), "#-2");
}

TEST(Annotation, PgnKeepsWhatItsAuthorWroteInAFormThatStrictReadersTake) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(annotated(game_named("chess"), R"(% exported
[White "A \"B\" C"] [ MyTag  "é" ]
1.e2-e4!? $14 {mine} (1. d4 {or (this)}

d5 (1... f5)) ; a line}

1... e5 +- 2 Ng1-f3 ½-½
{agreed}
)",
                        1),
              R"([White "A \"B\" C"]
[MyTag "é"]
[Analysis "Nihilo with a test"]

{exported} 1. e4!? $14 {[%eval 0.00,7]} {mine} (1. d4 {or (this)}
d5 (1... f5)) {a line } 1... e5 $4 +- {[%eval 2.50,7] Blunder. a5 was best.}
(1... a5 {[%eval 0.00,7] Best line.}) 2. Nf3 {[%eval 0.00,7]} {agreed} 1/2-1/2
)");
}

TEST(Annotation, ADetachedMateSignJoinsItsMove) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_THAT(briefly("chess", "1.f3 e5 2.g4 Qh4 # 0-1"), EndsWith("2... Qh4# 0-1"));
}

TEST(Annotation, StrayWordsBehindAResultDoNotTakeItsPlace) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(briefly("chess", "1. e4 1-0 #win\n[Event \"b\"] 1. d4 0-1\n# a note"),
              "1. e4 1-0 #win [Event \"b\"] 1. d4 {a note} 0-1");
}

TEST(Annotation, EachGameOfAFileKeepsItsOwnTextAndRules) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("chess960");
    EXPECT_EQ(briefly("chess",
                      "1. e4\n1. d4 *\n\n{next} [Result \"0-1\"] 1. c4\n"
                      "[Variant \"Unknown\"] 1. Q@e4 *\n"
                      "[Variant \"Chess960\"][FEN \"4k3/8/8/8/8/8/8/RK6 w A - 0 7\"] O-O-O *\n\n{the end}"),
              "1. e4 * 1. d4 * [Result \"0-1\"] {next} 1. c4 0-1 [Variant \"Unknown\"] 1. Q@e4 * "
              "[Variant \"Chess960\"] [FEN \"4k3/8/8/8/8/8/8/RK6 w A - 0 7\"] 7. O-O-O {the end} *");
}

TEST(Annotation, TextFromAnIllegalMoveOnStaysAsItWas) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(briefly("chess", "1.e4 e5 {so far} 2.Ke3 {what?} Nc6 1-0"),
              "1. e4 1... e5 {so far} 2.Ke3 {what?} Nc6 1-0");
    EXPECT_EQ(briefly("chess", "1.e4 -- 2.d4 *"), "1. e4 -- 2.d4 *");
}

TEST(Annotation, APositionWithoutMovesGetsItsBestLine) {
    NIHILO_NEEDS_GAME("chess");
    const std::string once =
        annotated(game_named("chess"), "[FEN \"7k/8/8/8/8/8/8/R6K b - - 0 30\"] {Hold?} *");
    EXPECT_THAT(once, EndsWith("{[%eval 0.00,7] Best line: 30... Kg7} {Hold?} *\n"));
    EXPECT_EQ(annotated(game_named("chess"), once), once);
}

TEST(Annotation, ASecondAnalysisSparesWhatPeopleAddedToTheFirst) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(
        briefly("chess",
                "[Analysis \"Nihilo with 1 node\"] 1. e4 $2 $14 { [%eval 0.10,2] Mistake. d4 was\nbest. Hm! }"
                "(1. d4 {[%eval 0.90,2] Best line.}) (1. c4 {Best line.} e5 {Really?}) *"),
        "1. e4 $14 {Hm! } (1. c4 {Best line.} e5 {Really?}) *");
    EXPECT_EQ(briefly("chess", "1. e4 $2 {[%eval 0.10,2]} *"), "1. e4 $2 {[%eval 0.10,2]} *");
}

TEST(Annotation, PdnKeepsItsDialectNumbersAndSetups) {
    NIHILO_NEEDS_GAME("international");
    NIHILO_NEEDS_GAME("russian");
    EXPECT_EQ(briefly("international", "[FEN \"B:W50:B7\"] 34... 07 - 12 /FEN \"W:W45:B1\"/ 1. 45-40! 2-0"),
              "[FEN \"B:W50:B7\"] [GameType \"20\"] 34... 07-12 /FEN \"W:W45:B1\"/ 1. 45-40! 2-0");
    EXPECT_THAT(briefly("russian", "1. c3-d4 d6-c5 2. b2-c3 f6-e5 3. d4xf6 g7xe5 *", 5),
                HasSubstr("e7xg5 was best"));
}

TEST(Annotation, ATurnedBoardStaysTurned) {
    NIHILO_NEEDS_GAME("english");
    const std::string text = R"([White "A"][Variant "American/English"] 1. c3-d4 *)";
    EXPECT_THAT(briefly("english", text, 0),
                HasSubstr("1. c3-d4 $4 {[%eval -2.50,7] Blunder. e3-f4 was best.}"));
    EXPECT_EQ(read_documents(text, game_named("english"))[0].players[0], "A");
    EXPECT_EQ(read_documents("[White \"A\"] 1. 11-15 *", game_named("english"))[0].players[1], "A");
}

TEST(Annotation, CsaPutsScoresBehindTimesAndBeforeItsOwnComments) {
    NIHILO_NEEDS_GAME("shogi");
    const Rules& shogi = game_named("shogi");
    const std::string once = annotated(
        shogi, "V2.2\nN+a, b\nPI\n+\n+7776FU,T3,-3334FU\nT1\n'** 40\n'*mine\n%TIME_UP\n/\n+2726FU\n", 1);
    EXPECT_EQ(
        once,
        "V2.2\nN+a, b\n'Analysed by Nihilo with a test\nPI\n+\n+7776FU\nT3\n'** 0 -1112KY\n-3334FU\nT1\n"
        "'** 250 +1716FU\n'*Blunder. Best line: -1112KY\n'** 40\n'*mine\n%TIME_UP\n/\n"
        "'Analysed by Nihilo with a test\nPI\n+\n+2726FU\n'** 0 -1112KY\n");
    EXPECT_EQ(annotated(shogi, once, 1), once);
    EXPECT_THAT(annotated(shogi, once), Not(HasSubstr("Blunder")));
}

TEST(Annotation, InEveryGameTheMovesReadBackAndASecondAnalysisChangesNothing) {
    Random random(4);
    for (const Rules* rules : all_games()) {
        const std::unique_ptr<Board> board = rules->random_start(random);
        while (!board->verdict().over() && board->moves().size() < 30)
            ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
        const std::string game = write_game(*board, {.players = {"one", "two"}, .reason = "a remark"});
        const std::string once = annotated(*rules, fmt::format("{0}{1}{0}", game, game_separator(*rules)), 2);
        const std::vector<GameDocument> games = read_documents(once, *rules);
        ASSERT_EQ(games.size(), 2U) << once;
        EXPECT_FALSE(games[1].fault) << once;
        EXPECT_THAT(games[1].moves, testing::ElementsAreArray(board->moves()));
        EXPECT_THAT(games[1].players, testing::ElementsAre("one", "two"));
        EXPECT_THAT(games[1].text, HasSubstr("a remark"));
        EXPECT_EQ(annotated(*rules, once, 2), once);
    }
}

TEST(Annotation, DamagedTextLosesNoCharacterInReadingAndNoMoveInWriting) {
    constexpr std::string_view marks = "{}()[]\"\\/.-x:*$%;,' \n019";
    Random random(3);
    for (const Rules* rules : all_games()) {
        const std::unique_ptr<Board> board = rules->start();
        for (int ply = 0; ply < 4; ++ply) ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
        const std::string game =
            write_game(*board, {.notes = {{Score(1), 1}}}) + std::string(game_separator(*rules));
        for (int trial = 0; trial < 30; ++trial) {
            std::string text = game + game;
            for (int i = 0; i < 2; ++i)
                text[random.below(static_cast<std::uint32_t>(text.size()))] = random.pick(marks);
            std::string joined;
            for (const GameDocument& read : read_documents(text, *rules)) {
                joined += read.text;
                if (read.moves.empty() || !read.is_readable() || read.layout.is_sequel) continue;
                const std::string written = annotated_game(read, invented_appraisals(read, 0), "a test");
                EXPECT_EQ(read_documents(written, read.rules()).at(0).moves, read.moves)
                    << read.text << written;
            }
            EXPECT_EQ(joined, text);
        }
    }
}

}  // namespace
}  // namespace nihilo

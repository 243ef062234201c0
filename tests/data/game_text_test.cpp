#include "data/game_text.h"

#include <gmock/gmock.h>

#include "data/score_views.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

/// Each game's moves in plain notation, then its outcome as one of `L`, `D`, `W` and `?`.
std::string games_in(std::string_view game, std::string_view text) {
    std::string summary;
    for (const TextGame& read : read_games(text, game_named(game), "text")) {
        const auto board = read.board->rewound();
        for (const MoveCode move : read.board->moves()) {
            summary += board->move_text(move, Notation::plain) + ' ';
            EXPECT_TRUE(board->play(move));
        }
        summary += {"LDW?"[static_cast<int>(read.outcome)], ';'};
    }
    return summary;
}

std::string reading_error(std::string_view game, std::string_view text) {
    return input_error([&] { games_in(game, text); });
}

TEST(GameText, WhatIsWrittenReadsBack) {
    for (const Rules* rules : all_games()) {
        if (rules->info().record_format == RecordFormat::csa) continue;
        Random random(5);
        for (int number = 0; number < 12; ++number) {
            auto board = number % 2 == 0 || rules->info().sample_positions.empty()
                             ? rules->random_start(random)
                             : board_at(rules->info().name, random.pick(rules->info().sample_positions));
            GameCaption caption{.players = {R"(a "b"] \)", "c\n[FEN \"x\"]"},
                                .outcome = static_cast<Outcome>(number % 3),
                                .reason = "odd } text {"};
            std::vector<Score> scores;
            while (!board->verdict().over() && scores.size() < 150) {
                ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
                const std::array choices{Score(random.between(-900, 900)), win_in(Ply(3)), loss_in(Ply(8)),
                                         no_score};
                scores.push_back(scores.size() < 3 ? no_score : random.pick(choices));
                if (scores.size() > 3) caption.notes.push_back({scores.back(), 7});
            }
            if (board->verdict().over()) caption.outcome = board->verdict().outcome;
            const std::string text = write_game(*board, caption).append(game_separator(*rules));
            const auto games = read_games(text + text, *rules, "text");
            ASSERT_EQ(games.size(), 2U) << text;
            EXPECT_TRUE(std::ranges::equal(games[1].board->moves(), board->moves())) << text;
            EXPECT_EQ(games[1].board->hash(), board->hash());
            EXPECT_EQ(games[1].outcome, caption.outcome);
            EXPECT_EQ(ScoreViews(ScoreView::mover).scores_of(games[1]), scores);
        }
    }
}

TEST(GameText, PgnHasTheSevenTagsAndCountsMovesFromTheFen) {
    NIHILO_NEEDS_GAME("chess");
    const auto board = board_at("chess", "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40", "e8e7 e2e4");
    EXPECT_EQ(write_game(*board, {.players = {"say \"hi\"", "a\\b"},
                                  .outcome = Outcome::first_wins,
                                  .termination = Termination::time_out,
                                  .notes = {{Score(31), 12}}}),
              R"([Event "?"]
[Site "?"]
[Date "????.??.??"]
[Round "?"]
[White "say \"hi\""]
[Black "a\\b"]
[Result "1-0"]
[SetUp "1"]
[FEN "4k3/8/8/8/8/8/4P3/4K3 b - - 0 40"]
[Termination "time forfeit"]

40... Ke7 {book} 41. e4 {+0.31/12} 1-0
)");
}

TEST(GameText, EnglishPdnGivesBlackTheFirstMoveAndTheFirstNumber) {
    NIHILO_NEEDS_GAME("english");
    const std::string text = write_game(*board_at("english", "", "11-15"),
                                        {.players = {"mover", "other"}, .outcome = Outcome::first_wins});
    EXPECT_THAT(text, HasSubstr("[Black \"mover\"]\n[Result \"1-0\"]\n[GameType \"21\"]"));
    EXPECT_THAT(text, EndsWith("1. 11-15 *\n"));
}

TEST(GameText, InPgnTheFirstSideStandsAsWhite) {
    for (const Rules* rules : all_games()) {
        if (rules->info().record_format != RecordFormat::pgn) continue;
        EXPECT_THAT(
            write_game(*rules->start(), {.players = {"first", "second"}, .outcome = Outcome::first_wins}),
            HasSubstr("[White \"first\"]\n[Black \"second\"]\n[Result \"1-0\"]"));
    }
}

TEST(GameText, CsaEndingsNameTheRightLoser) {
    NIHILO_NEEDS_GAME("shogi");
    const auto board = board_at("shogi", "", "7g7f 3c3d");
    const auto text = [&](Outcome outcome, Termination termination) {
        return write_game(*board, {.players = {"a,%TORYO\nb", "c"},
                                   .outcome = outcome,
                                   .termination = termination,
                                   .notes = {{Score(20), 3}}});
    };
    EXPECT_EQ(
        text(Outcome::second_wins, Termination::resignation),
        "'CSA encoding=UTF-8\nV3.0\nN+a %TORYO b\nN-c\n$EVENT:?\nPI\n+\n+7776FU\n-3334FU\n'** -20\n%TORYO\n");
    EXPECT_THAT(text(Outcome::second_wins, Termination::time_out), EndsWith("%TIME_UP\n"));
    EXPECT_THAT(text(Outcome::second_wins, Termination::crash), EndsWith("%+ILLEGAL_ACTION\n"));
    EXPECT_THAT(text(Outcome::first_wins, Termination::adjudication), EndsWith("+7776FU\n%TORYO\n"));
    EXPECT_THAT(text(Outcome::draw, Termination::adjudication), EndsWith("%HIKIWAKE\n"));
}

TEST(GameText, CsaNamesTheRuleThatEndedTheGame) {
    NIHILO_NEEDS_GAME("shogi");
    const auto text = [&](Outcome outcome, Ending ending) {
        return write_game(*board_at("shogi", ""), {.outcome = outcome, .ending = ending});
    };
    EXPECT_THAT(text(Outcome::draw, Ending::repetition), EndsWith("%SENNICHITE\n"));
    EXPECT_THAT(text(Outcome::draw, Ending::move_limit), EndsWith("%MAX_MOVES\n"));
    EXPECT_THAT(text(Outcome::first_wins, Ending::declaration), EndsWith("%KACHI\n"));
    EXPECT_THAT(text(Outcome::second_wins, Ending::perpetual_check), EndsWith("%+ILLEGAL_ACTION\n"));
}

TEST(GameText, ReadsPgnAsItIsSaved) {
    NIHILO_NEEDS_GAME("chess");
    EXPECT_EQ(games_in("chess", R"(% exported
{ A preface }
[Event "The "big" one"] [Site "C:\games\"]
[Result "0-1"]

1.e4!? $14 {best (by test} e6 (1...c5 {)} 2.Nf3 (2.c3) d6) ; 2. d4
2 e5 +/- 2. ... d5 3.exd6 e.p. Nf6 4.Nf3 Be7 5.Be2 0-0 0-1 {resigned}
[Event "No moves"]
[Event "No result"]
1. f3 e5 2. g4 Qh4#)"),
              "e2e4 e7e6 e4e5 d7d5 e5d6 g8f6 g1f3 f8e7 f1e2 e8g8 L;?;f2f3 e7e5 g2g4 d8h4 L;");
    EXPECT_EQ(games_in("chess", "1. e4 e5\n1. d4 1... d5 ½-½ 1. c4 *"), "e2e4 e7e5 ?;d2d4 d7d5 D;c2c4 ?;");
}

TEST(GameText, ReadsPdnAsItIsSaved) {
    NIHILO_NEEDS_GAME("international");
    EXPECT_EQ(games_in("international",
                       "[GameType \"20,W,10,10,N1,0\"]\n"
                       "1.3228(?) 19 - 23 2. 28:19* 14x 23 * 3. 37-32. 10-14 4. 41-37 05-10 5. 1-0"),
              "32-28 19-23 28x19 14x23 37-32 10-14 41-37 5-10 W;");
    EXPECT_EQ(games_in("international", "[FEN \"W:WK1:BK46.\"] 1. 1-18 1-1 [FEN \"W:WK1:BK46\"] 1. 1- 6 0-2"),
              "1-18 D;1-6 L;");
    EXPECT_EQ(
        games_in("international", "[FEN \"B:W50:B7\"] 1. ... 7-12 * [Setup \"B:W50:B7\"] 1. - - 7-11 2. - -"),
        "7-12 ?;7-11 ?;");
    EXPECT_EQ(games_in("international", "1. 32-28 4-6\n[Result \"2-8\"][FEN \"W:W50:B2\"] 1. 50-45 2-8"),
              "32-28 ?;50-45 ?;");
    EXPECT_EQ(games_in("international", "[Result \"2-0\"] 1. 32-28 /FEN \"B:W50:B7\"/ 7-12 *"),
              "32-28 ?;7-12 W;");
}

TEST(GameText, ReadsANumericFenAmongAlgebraicMoves) {
    NIHILO_NEEDS_GAME("russian");
    EXPECT_EQ(games_in("russian", "[FEN \"W:W21-32:B1-12\"] 1. a3b4 b6 - c5 2. b4-a5 *"),
              "a3-b4 b6-c5 b4-a5 ?;");
}

TEST(GameText, AFaultNamesItsLineAndCause) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("international");
    EXPECT_THAT(reading_error("chess", "1. e4\n{a\nb} e4"),
                HasSubstr("text: line 3: 'e4' is not a legal move"));
    EXPECT_THAT(reading_error("chess", "\n1. e4 {open\n"), HasSubstr("line 2: a comment"));
    EXPECT_THAT(reading_error("chess", "1. e4 (1. d4\n[Event \"b)\"]"), HasSubstr("line 1: a variation"));
    EXPECT_THAT(reading_error("chess", "1. e4 )"), HasSubstr("unexpected ')'"));
    EXPECT_THAT(reading_error("chess", "[Event unquoted]"), HasSubstr("is not a tag"));
    EXPECT_THAT(reading_error("chess", "[FEN \"8/8 w - -\"]"), HasSubstr("line 1: pieces"));
    EXPECT_THAT(reading_error("chess", "[Variant \"Atomic\"]"), HasSubstr("'Atomic', not Chess"));
    EXPECT_THAT(reading_error("chess", "1. e4 -- 2. -- e5"), HasSubstr("left out"));
    EXPECT_THAT(reading_error("international", "[GameType \"21\"]"), HasSubstr("'21', not International"));
    EXPECT_THAT(reading_error("international", "1. 32-28 4-6 2. 37-32"),
                HasSubstr("'4-6' is not a legal move"));
}

TEST(GameText, DamagedTextIsReadOrRefused) {
    constexpr std::string_view marks = "{}()[]\"\\/.-x:*$%; \n019";
    Random random(3);
    for (const Rules* rules : all_games()) {
        const auto board = rules->random_start(random);
        for (int ply = 0; ply < 6; ++ply) ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
        const std::string whole = write_game(*board, {.notes = {{Score(1), 1}}});
        for (int trial = 0; trial < 300; ++trial) {
            std::string text = whole.substr(0, whole.size() - random.below(40));
            for (int i = 0; i < 2; ++i)
                text[text.size() - 1 - random.below(text.size() < 90 ? 40 : 90)] = random.pick(marks);
            const std::string error = reading_error(rules->info().name, text);
            EXPECT_TRUE(error == "no error" || error.starts_with("text")) << error;
        }
    }
}

}  // namespace
}  // namespace nihilo

// Scores in other programs' comments: their style, their view, their position and their scale.
#include <cmath>

#include "data/move_comments.h"
#include "data/samples.h"
#include "data/score_fit.h"

namespace nihilo::samples {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr int unknown = no_score.value;

std::vector<std::int16_t> first_scores(const Path& path, std::optional<ScoreView> view = {}) {
    return load(path, nullptr, {.score_view = view}).at(0).scores;
}

/// Knights go out and back, with a comment on each move.
std::string game_with_comments(const std::vector<std::string>& comments) {
    constexpr std::array moves{"Nf3", "Nf6", "Nc3", "Nc6", "Ng1", "Ng8"};
    std::string text = "[Event \"a\"]\n\n";
    for (std::size_t ply = 0; ply < comments.size(); ++ply)
        text += fmt::format("{} {{{}}} ", moves[ply], comments[ply]);
    return text + "1-0\n\n";
}

TEST(MoveComments, EachWritersStyleIsRead) {
    for (const auto& [text, score] : std::vector<std::pair<std::string, Score>>{
             {"+0.31/12", Score(31)},
             {"-0.31/12 0.051s, n=100", Score(-31)},
             {"0.00/31 48s", Score(0)},
             {"+1.20/18, 0.2s", Score(120)},
             {"+9.10/20 1.0s, White wins by adjudication", Score(910)},
             {"+M5/9\n0.1s", win_in(Ply(5))},
             {"+9999.00/1", max_evaluation},
             {"+0.41 14/22 310 250113", Score(41)},
             {"-M8 12/19 301 244390", loss_in(Ply(8))},
             {"-0.41", Score(-41)},
             {"(c1e3 d7d6) -0.01/6 8", Score(-1)},
             {"(Qh5) +M3/12 1", win_in(Ply(5))},
             {"0,25/14 3 (Nf3)", Score(25)},
             {"-35/12 100ms", Score(-35)},
             {"d=30, sd=44, pv=e4 c5, n=9000,\nwv=-0.35, R50=50,", Score(-35)},
             {"d=30, wv=-M6,", loss_in(Ply(6))},
             {"A blunder. [%clk 0:01:00] [%eval -1.5]", Score(-150)},
             {"[%eval 0.17,23]", Score(17)},
             {"[%eval 0,0]", no_score},
             {"[%eval 0,20]", Score(0)},
             {"[%eval #3]", win_in(Ply(6))},  // Black is to move.
             {"[%eval #-2]", loss_in(Ply(3))},
             {"[%eval\n-21,20] [%emt 0:00:04]", Score(-21)},
             {"[%eval -32753,15]", loss_in(Ply(14))}}) {
        EXPECT_EQ(read_move_comment(text, Side::second).score.value, score.value) << text;
    }
}

TEST(MoveComments, ProseIsNoScore) {
    for (const char* text : {"6.5/9 was needed", "2.5/3", "6.50/9 was needed", "1/2-1/2 agreed", "3/4",
                             "1.50", "+1.50/20 according to the engine", "+2 = 1", "(0.30 → 8.90) Blunder.",
                             "12.03/2024 in Linares", "+0.5 1/2", "[%eval what]", "M", "#"}) {
        const MoveComment comment = read_move_comment(text, Side::first);
        EXPECT_EQ(comment.score, no_score) << text;
        EXPECT_FALSE(comment.understood) << text;
    }
    for (const char* text :
         {"book", "book, mb=+0+0,", "0.001s", "[%clk 0:01:00]", "ev=0.00, d=1, n=0, wv=0.00,"}) {
        const MoveComment comment = read_move_comment(text, Side::first);
        EXPECT_EQ(comment.score, no_score) << text;
        EXPECT_TRUE(comment.understood) << text;
    }
}

TEST(Scores, AnAnnotationScoresThePositionAfterItsMove) {
    NEED_GAME("chess");
    // Only the position after Qh4 is lost for Black.
    EXPECT_THAT(first_scores(foreign_file("lichess-eval-one-ply-early.pgn")),
                ElementsAre(unknown, -30, 30, -25, 890));
    EXPECT_THAT(first_scores(foreign_file("chessbase-eval-centipawns.pgn")),
                ElementsAre(unknown, -21, 18, 7));
    const ScratchFolder folder;
    EXPECT_THAT(
        first_scores(folder.file("a.pgn", game_with_comments({"[%eval #-2]", "[%eval 0.5]", "+0.10/9"}))),
        ElementsAre(unknown, win_in(Ply(3)).value, 10));
}

TEST(Scores, AnEnginesCommentScoresThePositionBeforeItsMove) {
    NEED_GAME("chess");
    EXPECT_THAT(first_scores(foreign_file("openbench-scores.pgn")),
                ElementsAre(41, -38, 44, loss_in(Ply(9)).value));
    EXPECT_THAT(first_scores(foreign_file("tcec-scores.pgn")), ElementsAre(35, -40));
}

TEST(Scores, CommentsThatAreNotUnderstoodAreCounted) {
    NEED_GAME("chess");
    const Path prose = foreign_file("comment-read-as-score.pgn");
    EXPECT_THAT(first_scores(prose), testing::Each(unknown));
    EXPECT_EQ(report_of(prose).unread_comments.count, 2U);
    EXPECT_THAT(report_of(prose).notes().at(0), HasSubstr("line 6: '6.5/9 was needed for the norm'"));
    const ScratchFolder folder;
    EXPECT_THAT(
        report_of(folder.file("a.pgn", game_with_comments({"book", "Blunder.} {[%eval 3.0]"}))).notes(),
        testing::IsEmpty());
}

TEST(ScoreViews, TheSignsShowWhitesViewAndAnOptionSettlesIt) {
    NEED_GAME("chess");
    const Path path = foreign_file("white-view-scores.pgn");
    EXPECT_THAT(first_scores(path), ElementsAre(40, -45, 50, -890, 910, -920, 930, -940));
    EXPECT_THAT(report_of(path).notes().at(0), HasSubstr("1 game from White's"));
    EXPECT_THAT(first_scores(path, ScoreView::mover), ElementsAre(40, 45, 50, 890, 910, 920, 930, 940));
    EXPECT_THAT(first_scores(foreign_file("openbench-scores.pgn"), ScoreView::first_side)[1], 38);
    EXPECT_THAT(first_scores(foreign_file("tcec-scores.pgn"), ScoreView::mover), ElementsAre(35, -40));
}

TEST(ScoreViews, TheSignsShowTheMoversViewInChessBasesStyle) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const std::string game =
        game_with_comments({"[%eval 300,9]", "[%eval -310,9]", "[%eval 320,9]", "[%eval -330,9]"});
    EXPECT_THAT(first_scores(folder.file("a.pgn", game)), ElementsAre(unknown, -300, 310, -320));
}

TEST(ScoreViews, ALevelGameFollowsItsFileUnlessThatMixesViews) {
    NEED_GAME("chess");
    const ScratchFolder folder;
    const std::string level = game_with_comments({"+0.20/9", "+0.25/9", "+0.20/9", "+0.25/9"});
    const std::string white = game_with_comments({"+3.00/9", "+3.10/9", "+3.20/9", "+3.30/9"});
    const std::string mover = game_with_comments({"+3.00/9", "-3.10/9", "+3.20/9", "-3.30/9"});
    const auto second_scores = [&](const std::string& text) {
        std::vector<int> scores;
        for (const GameRecord& record : load(folder.file("a.pgn", text))) scores.push_back(record.scores[1]);
        return scores;
    };
    EXPECT_THAT(second_scores(level), ElementsAre(25));
    EXPECT_THAT(second_scores(level + mover), ElementsAre(25, -310));
    EXPECT_THAT(second_scores(level + white), ElementsAre(-25, -310));
    EXPECT_THAT(second_scores(level + white + mover), ElementsAre(unknown, -310, -310));
    EXPECT_EQ(report_of(folder / "a.pgn").scores_of_unknown_view, 4U);

    std::string many = white;  // As where two engines disagree: one game against twenty is not believed.
    for (int i = 0; i < 20; ++i) many += mover;
    EXPECT_THAT(second_scores(many + level),
                testing::AllOf(testing::Contains(unknown).Times(1), testing::Contains(25)));
}

/// Games of one move, whose results are drawn with the chance sigmoid(score / scale).
Path games_at_scale(const Path& path, double scale, int count) {
    const Rules& rules = *all_games().front();
    Random random(4);
    std::vector<GameRecord> records;
    for (int i = 0; i < count; ++i) {
        const int score = random.between(-900, 900);
        const bool wins = random.between(0, 9999) < 10'000 / (1 + std::exp(-score / scale));
        records.push_back(position(*rules.start(), score, wins ? Outcome::first_wins : Outcome::second_wins));
    }
    return save(path, rules.info().name, records);
}

TEST(ScoreFit, FindsTheScaleThatMadeTheResults) {
    const ScratchFolder folder;
    for (const double scale : {120.0, 600.0}) {
        const ScoreFit fit = fit_scores(*open_games(games_at_scale(folder / "a.games", scale, 20'000)));
        EXPECT_NEAR(fit.scale.value_or(0), scale, scale / 20);
        // The mean of sigmoid(x / scale) for x from 0 to 900.
        EXPECT_NEAR(fit.agreement.value_or(0), scale / 900 * std::log((1 + std::exp(900 / scale)) / 2), 0.01);
        EXPECT_EQ(fit.scored, 20'000U);
    }
}

TEST(ScoreFit, GivesNoScaleForFewGamesOrScoresThatMislead) {
    const ScratchFolder folder;
    EXPECT_FALSE(fit_scores(*open_games(games_at_scale(folder / "a.games", 300, 20))).scale);
    const ScoreFit reversed = fit_scores(*open_games(games_at_scale(folder / "a.games", -300, 2000)));
    EXPECT_FALSE(reversed.scale);
    EXPECT_LT(reversed.agreement.value_or(1), 0.3);
}

}  // namespace
}  // namespace nihilo::samples

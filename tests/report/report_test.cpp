#include "report/report.h"

#include <gmock/gmock.h>

#include <set>

#include "data/games_file.h"
#include "report/diagnosis.h"
#include "report/discoveries.h"
#include "report/heat_map.h"
#include "report/log_charts.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

using testing::HasSubstr;

RunLog stalled_log(std::uint64_t draws) {
    RunLog log{
        .start = {.game = std::string(all_games()[0]->info().name), .start = "random", .recipe = "<script>"}};
    for (int i = 1; i <= 2; ++i) {
        log.rounds.push_back({.round = i,
                              .generation = i,
                              .games = 100,
                              .positions = 9000,
                              .draws = draws,
                              .files = {"gone"}});
        log.gates.push_back({.generation = i,
                             .tally = {.round = i},
                             .elo = -30,
                             .elo_error = 20,
                             .verdict = SprtVerdict::reject});
    }
    return log;
}

TEST(Diagnosis, NamesTheCauseOnlyWhileNothingIsPromoted) {
    EXPECT_THAT(diagnose_stall(stalled_log(96)), HasSubstr("96% of self-play games are drawn"));
    RunLog log = stalled_log(10);
    EXPECT_THAT(diagnose_stall(log), HasSubstr("lower train.rate"));
    log.gates[0].verdict = SprtVerdict::accept;
    EXPECT_EQ(diagnose_stall(log), "");
}

TEST(Report, KeepsUsersTextAsTextAndSurvivesMissingFiles) {
    const ScratchFolder scratch;
    const RunFolder folder(scratch.path());
    write_report(folder, stalled_log(96));
    EXPECT_THAT(read_text(folder.report()),
                testing::AllOf(HasSubstr("&#60;script&#62;"), testing::Not(HasSubstr("<script")),
                               testing::Not(HasSubstr("nan")), HasSubstr("could not be examined"),
                               HasSubstr("No new best network in 2 generations")));
}

TEST(Probe, ReadsBackWhatANetworkWasBuiltToKnow) {
    NIHILO_NEEDS_GAME("chess");
    const Rules& chess = game_named("chess");
    const ScratchFolder scratch;
    GamesWriter writer(scratch / "games", chess, Origin::zero);
    Random random(1);
    for (int game = 0; game < 60; ++game) {
        const auto board = chess.start();
        GameRecord record{.start = board->pack()};
        while (record.moves.size() < 80 && !board->verdict().over()) {
            ASSERT_TRUE(board->play(record.moves.emplace_back(random.pick(board->legal_moves()))));
            record.scores.push_back(0);
        }
        writer.add(record);
    }
    writer.finish();

    // One unit, which a knight of the viewer's switches on: faintly anywhere, and fully on e4.
    Network network = blank_network("chess", *parse_architecture("psq-16"), 768);
    for (int square = 0; square < 64; ++square)
        network.feature_weights[(64 + square) * 16] = square == 28 ? 255 : 60;
    std::get<ScreluHead>(network.head).weights[0] = 64;
    const Evaluation evaluation = *evaluation_by(network, chess);
    const Probe probe(*open_games(scratch / "games"));

    const auto values = probe.piece_values(evaluation);
    EXPECT_GT(values.at("knight"), 20);
    EXPECT_EQ(values.at("bishop"), 0);
    EXPECT_FALSE(values.contains("king"));
    const auto knight = probe.square_values(evaluation).at("knight");
    const auto best = std::ranges::max_element(knight, {}, [](const auto& cell) { return cell.second; });
    EXPECT_EQ(chess.start()->diagram().cells[best->first].name, "e4");
    const auto pawn = probe.square_values(evaluation).at("pawn");
    for (int cell = 48; cell < 56; ++cell)
        EXPECT_TRUE(pawn.contains(cell)) << "pawns only ever leave the second rank";

    // This one sees a queen only by the attack inputs for its mobility.
    Network watchful = blank_network("chess", *parse_architecture("psq-16-attacks"), 768 + 298);
    for (int free = 0; free < 28; ++free) watchful.feature_weights[(768 + 3 * 28 + free) * 16] = 255;
    std::get<ScreluHead>(watchful.head).weights[0] = 64;
    EXPECT_GT(probe.piece_values(*evaluation_by(watchful, chess)).at("queen"), 200);
}

TEST(HeatMap, NamesFilesAndRanksAtTheEdgeOrNumbersEachSquare) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("shogi");
    NIHILO_NEEDS_GAME("english");
    const auto map_of = [](std::string_view game) {
        return heat_map(game_named(game).start()->diagram(), "man", {{1, 30.0}, {3, -10.0}});
    };
    EXPECT_THAT(map_of("chess"),
                testing::AllOf(HasSubstr(R"(x="7.47" y="8.66">h<)"), HasSubstr(R"(x="-0.53" y="0.66">8<)"),
                               HasSubstr("best: b8<br>range: 40 points")));
    EXPECT_THAT(map_of("shogi"),
                testing::AllOf(HasSubstr(R"(x="0.47" y="9.66">9<)"), HasSubstr(R"(y="8.66">i<)")));
    EXPECT_THAT(map_of("english"), HasSubstr(">32</text>"));
}

TEST(Chart, SpacesTimesByTheirLogarithm) {
    const std::string html =
        to_html({.series = {{"", {{1, 0}, {10, 0}, {60, 0}, {600, 0}}}}, .across = Chart::Across::seconds});
    // The plot is 402 wide from 62. Each factor of ten takes 402 / log10(600) = 144.7 of that.
    EXPECT_THAT(html, testing::AllOf(HasSubstr("62.0,232.0 206.7,232.0 319.3,232.0 464.0,232.0"),
                                     HasSubstr(">10 min<")));
}

TEST(Report, GivesEachChartItsOwnTitleAndAUnit) {
    const RunLog log = stalled_log(10);
    std::vector<Chart> charts = strength_charts(log);
    std::ranges::copy(progress_charts(log), std::back_inserter(charts));
    std::set<std::string> titles;
    for (const Chart& chart : charts) {
        EXPECT_TRUE(titles.insert(chart.title).second) << chart.title;
        EXPECT_NE(chart.y_label, "") << chart.title;
    }
}

TEST(Report, LeavesTheFirstRoundsOutOfBothKindsOfLoss) {
    RunLog log = stalled_log(10);
    for (const int round : {3, 4}) log.rounds.push_back({.round = round, .generation = 3, .games = 100});
    log.gates.push_back({.generation = 3, .tally = {.round = 4}});
    for (RoundEntry& round : log.rounds) round.loss = 0.01;
    for (GateEntry& gate : log.gates) gate.validation_loss = 0.02;
    const Chart loss = progress_charts(log).at(0);
    EXPECT_EQ(loss.series.at(0).points.size(), 2);
    EXPECT_EQ(loss.series.at(1).points.size(), 1);
}

TEST(Probe, KnowsAPieceWhoseMovesThereAllChangedOtherPiecesToo) {
    NIHILO_NEEDS_GAME("shogi");
    const Rules& shogi = game_named("shogi");
    const ScratchFolder scratch;
    GamesWriter writer(scratch / "games", shogi, Origin::zero);
    // The rook moves only by capturing, which also adds a piece to the hand.
    for (int game = 0; game < 40; ++game) {
        const std::string start = std::string("k8/9/9/9/4") + "pg"[game % 2] + "4/9/9/4R4/8K b - 1";
        const auto board = board_at("shogi", start, "5h5e 9a9b 1i1h");
        writer.add({.start = board_at("shogi", start)->pack(),
                    .moves = {board->moves().begin(), board->moves().end()},
                    .scores = {0, 0, 0}});
    }
    writer.finish();

    const Network network =
        blank_network("shogi", *parse_architecture("psq-16"), shogi.feature_map({})->inputs());
    EXPECT_THAT(Probe(*open_games(scratch / "games")).piece_values(*evaluation_by(network, shogi)),
                testing::ElementsAre(testing::Key("rook")));
}

}  // namespace
}  // namespace nihilo

// The options that limit strength, and the scores that clients are shown.
#include <cmath>

#include "games/calibration.h"
#include "nnue/network_file.h"
#include "players/engine_options.h"
#include "players/hub_text.h"
#include "protocols/conversation.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

std::string option_line(std::string_view name, const std::string& value) {
    return "setoption name " + std::string(name) + " value " + value + "\n";
}

/// The nodes and the move of a search of the start, which tell strengths apart.
std::string play_after(const std::string& options) {
    const Lines lines = answers("chess", options + "go nodes 6000");
    return field(lines[lines.size() - 2], "nodes") + " " + lines.back();
}

int last_hub_score(std::string_view game, const std::string& net, const std::string& script) {
    const Lines lines = answers(game, script + "\nlevel depth=4\ngo think", setup_with(net));
    return from_hub_score(std::stod(std::string(HubLine(lines[lines.size() - 2])["score"]))).value;
}

/// International draughts, before the first move and with one of Black's men missing.
const std::string a_man_up = "pos pos=W" + std::string(6, 'b') + 'e' + std::string(13, 'b') +
                             std::string(10, 'e') + std::string(20, 'w');

TEST(LimitedStrength, ARatingAppliesOnlyWhileTheLimitIsOn) {
    NEEDS_GAME("chess");
    const int rating = game_named("chess").info().calibration->ratings[3];
    const std::string elo = option_line("UCI_Elo", std::to_string(rating));
    const std::string limit = option_line("UCI_LimitStrength", "true");
    const std::string level_4 = play_after(option_line("Level", "4"));
    EXPECT_NE(level_4, play_after(""));
    EXPECT_EQ(play_after(elo), play_after(""));
    EXPECT_EQ(play_after(elo + limit), level_4);
    EXPECT_EQ(play_after(limit + elo + option_line("Level", "1")), level_4);
    EXPECT_EQ(play_after(limit + elo + option_line("UCI_LimitStrength", "false")), play_after(""));
}

TEST(LimitedStrength, TheLesserOfLevelAndStrengthApplies) {
    NEEDS_GAME("chess");
    const std::string level_4 = play_after(option_line("Level", "4"));
    EXPECT_EQ(play_after(option_line("Strength", "400") + option_line("Level", "10")), level_4);
    EXPECT_EQ(play_after(option_line("Level", "4") + option_line("Strength", "1000")), level_4);
}

TEST(LimitedStrength, ASeedRepeatsTheChoicesUnlessItIsMinusOne) {
    NEEDS_GAME("chess");
    const auto choices = [](const std::string& seed) {
        std::string script = option_line("Level", "1") + option_line("Seed", seed);
        for (int move = 0; move < 20; ++move) script += "go\n";
        return lines_starting(answers("chess", script), "bestmove");
    };
    EXPECT_EQ(choices("7"), choices("7"));
    EXPECT_NE(choices("-1"), choices("-1"));  // Twenty choices among twenty moves never agree by chance.
}

TEST(LimitedStrength, OnlyAGameWithRatingsOffersThem) {
    for (const Rules* rules : all_games()) {
        if (rules->info().protocol != Protocol::uci) continue;
        const Lines offered =
            lines_starting(answers(rules->info().name, "uci"), "option name UCI_Elo type spin");
        EXPECT_EQ(offered.size(), rules->info().family == "chess" ? 1U : 0U) << rules->info().name;
    }
}

TEST(ClearHash, MakesASearchRepeatItself) {
    NEEDS_GAME("chess");
    const auto nodes_of_second_search = [](const std::string& between) {
        const Lines lines = answers("chess", "go depth 5\n" + between + "go depth 5");
        return field(lines[lines.size() - 2], "nodes");
    };
    const std::string fresh = nodes_of_second_search("ucinewgame\n");
    EXPECT_EQ(nodes_of_second_search("setoption name Clear Hash\n"), fresh);
    EXPECT_NE(nodes_of_second_search(""), fresh);
    EXPECT_THAT(answers("chess", "uci"), testing::Contains("option name Clear Hash type button"));
}

TEST(ShownScores, ChancesFollowTheScoreWhenAskedFor) {
    NEEDS_GAME("chess");
    const std::string search = "position fen 6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1\ngo depth 2";
    EXPECT_THAT(answers("chess", option_line("UCI_ShowWDL", "true") + search),
                testing::Contains(HasSubstr(" score mate 1 wdl 1000 0 0 nodes ")));
    EXPECT_THAT(answers("chess", search), testing::Each(Not(HasSubstr("wdl"))));
}

TEST(ShownScores, AManIsAboutOneWhateverTheNetworksScale) {
    NEEDS_GAME("international");
    const ScratchFolder folder;
    Network network = *find_evaluation("default", game_named("international")).network;
    network.quantisation.score_scale *= 3;
    const Bytes bytes = save_network(network);
    const std::string louder = folder.file("louder.nnue", std::string(bytes.begin(), bytes.end())).string();
    for (const std::string& net : {std::string("default"), std::string("classical"), louder})
        EXPECT_NEAR(last_hub_score("international", net, a_man_up), 100, 35) << net;
    // A change of network is measured afresh.
    EXPECT_NEAR(last_hub_score("international", "classical",
                               "init\nset-param name=eval-file value=default\n" + a_man_up),
                100, 35);
}

TEST(ShownScores, EveryShippedNetworkPutsAPawnOrAManNearOne) {
    for (const Rules* rules : all_games()) {
        const Evaluation evaluation = find_evaluation("default", *rules);
        // A small lead in material says little about who is winning in these two.
        const bool unscalable = rules->info().name == "atomic" || rules->info().name == "horde";
        if (!evaluation.network || unscalable) continue;
        const ScoreScale scale(*rules, evaluation);
        Engine network(*rules, evaluation, 0);
        Engine material(*rules, {.kind = Evaluation::Kind::material}, 0);
        material.set_parameters(without_fading(material.parameters()));
        // Least squares, over other positions than those that the scale was measured on.
        double products = 0;
        double squares = 0;
        Random random(2);
        for (int game = 0; game < 60; ++game) {
            const std::unique_ptr<Board> board = rules->start();
            while (board->moves().size() < 40 && !board->verdict().over()) {
                const Score lead = material.evaluate(*board);
                if (lead != draw_score && magnitude(lead) <= Score(200) &&
                    material.search(*board, {.depth = 1}).variations[0].score == lead) {
                    products += scale.displayed(network.evaluate(*board)).value * lead.value;
                    squares += lead.value * lead.value;
                }
                ASSERT_TRUE(board->play(random.pick(board->legal_moves())));
            }
        }
        if (rules->info().definition.empty()) {
            EXPECT_NEAR(products / squares, 1, 0.4) << rules->info().name;
        } else {  // Its pieces' values are only estimated from their moves.
            EXPECT_NEAR(std::log2(products / squares), 0, 1) << rules->info().name;
        }
    }
}

TEST(ShownScores, AMatchAsksForRawOnesAndGetsTheSearchsOwn) {
    NEEDS_GAME("international");
    const Rules& rules = game_named("international");
    const ChosenOptions chosen =
        choose_options({}, {{.name = "raw-scores", .choices = {"true", "false"}}}, rules.info());
    EXPECT_THAT(chosen.values, ElementsAre(testing::Pair("raw-scores", "true")));

    Engine engine(rules, find_evaluation("default", rules), Session::default_table_megabytes << 20);
    const auto board = rules.parse(a_man_up.substr(a_man_up.find('=') + 1), Notation::protocol);
    EXPECT_EQ(last_hub_score("international", "default", "set-param name=raw-scores value=true\n" + a_man_up),
              engine.search(**board, {.depth = 4}).variations[0].score.value);
}

}  // namespace
}  // namespace nihilo

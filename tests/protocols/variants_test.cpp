// How a client chooses the game: by name, by a rules file and by a network.
#include <fmt/core.h>

#include "data/game_list.h"
#include "data/network_io.h"
#include "protocols/board_text.h"
#include "protocols/conversation.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::EndsWith;

/// Each side has five pawns with one step each, and a knight with one move.
constexpr std::string_view small_game =
    "maxFile = e\nmaxRank = 6\ndoubleStep = false\ncastling = false\n"
    "startFen = n1k2/ppppp/5/5/PPPPP/N1K2 w - - 0 1\n";
/// And the king has two.
const std::string small_game_count = "Nodes searched: 8";

std::string set(std::string_view name, const std::string& value) {
    return fmt::format("setoption name {} value {}\n", name, value);
}

std::string variant(const std::string& name) {
    return set("UCI_Variant", name);
}

/// What the engine says to `go perft` after these commands, apart from the count of each move.
Lines perft_after(const std::string& commands, int depth = 1, std::string_view game = "") {
    Lines lines = answers(game, fmt::format("{}position startpos\ngo perft {}", commands, depth));
    std::erase_if(lines, [](const std::string& line) {
        return !line.starts_with("info") && !line.starts_with("Nodes") && !line.starts_with("bestmove");
    });
    return lines;
}

class Variants : public testing::Test {
protected:
    void SetUp() override {
        for (const char* game : {"chess", "chess960", "crazyhouse", "frisian"}) NEEDS_GAME(game);
    }

    std::string rules_file(const std::string& name) const {
        return folder.file("my " + name + ".ini", fmt::format("[{}:chess]\n{}", name, small_game)).string();
    }

    std::string network_of(const Rules& rules) const {
        const Path path = folder / (std::string(rules.info().name) + ".nnue");
        write_network(path, *find_evaluation("random", rules).network);
        return path.string();
    }

    ScratchFolder folder;
};

TEST_F(Variants, EveryChessLikeGameIsOfferedAndPlayed) {
    const std::string offer = lines_starting(answers("", "uci"), "option name UCI_Variant").at(0) + ' ';
    EXPECT_THAT(offer, AllOf(HasSubstr("type combo default chess "), HasSubstr(" var giveaway "),
                             Not(HasSubstr(" var shogi "))));
    for (const Rules* rules : all_games()) {
        if (rules->info().protocol != Protocol::uci) continue;
        const std::string name(rules->info().name);
        EXPECT_THAT(offer, HasSubstr(" var " + name + ' '));
        EXPECT_THAT(perft_after(variant(name), 2),
                    ElementsAre(fmt::format("Nodes searched: {}", rules->start()->perft(2))));
    }
}

TEST_F(Variants, OtherProgramsNamesAreKnown) {
    for (const auto& [foreign, own] : {std::pair{"giveaway", "antichess"},
                                       {"threeCheck", "3check"},
                                       {"kingOfTheHill", "kingofthehill"},
                                       {"racingKings", "racingkings"},
                                       {"fischerandom", "chess960"},
                                       {"standard", "chess"},
                                       {"normal", "chess"}}) {
        EXPECT_EQ(answers("horde", variant(foreign) + "d"), answers(own, "d")) << foreign;
    }
}

TEST_F(Variants, PerftDividesByMoveAndCanBeStopped) {
    const Lines lines = answers("chess", "go perft 5\nquit");
    EXPECT_THAT(lines, AllOf(Contains("e2e4: 405385"), Contains("Nodes searched: 4865609")));
    LiveEngine engine("chess");
    EXPECT_THAT(engine.ask("go perft 30\nisready", "readyok"), SizeIs(1));
    EXPECT_THAT(engine.ask("stop", "info"), ElementsAre(HasSubstr("stopped")));
    EXPECT_THAT(answers("chess", "go perft 0").front(), HasSubstr("from 1 to 32"));
}

TEST_F(Variants, AGameThatCannotBePlayedGetsNoMoveUntilAnotherIsNamed) {
    const std::string faulty = folder.file("a.ini", "[faulty:chess]\nflyingPigs = true\n").string();
    for (const auto& [commands, cause] :
         {std::pair{variant("tiddles"), "unknown game 'tiddles'"},
          {variant("frisian"), "another protocol"},
          {set("VariantPath", faulty) + variant("faulty"), "a.ini:2: flyingPigs"}}) {
        const Lines lines = answers("chess", commands + "isready\nposition startpos\ngo depth 1");
        EXPECT_THAT(lines, ElementsAre(AllOf(StartsWith("info string error: "), HasSubstr(cause)), "readyok",
                                       HasSubstr(cause), HasSubstr(cause), "bestmove 0000"));
        EXPECT_THAT(answers("chess", commands), ElementsAre(HasSubstr(cause)));
        EXPECT_EQ(perft_after(commands + "isready\n" + variant("chess")).back(), "Nodes searched: 20");
    }
    EXPECT_THAT(answers("chess", set("VariantPath", "no-such.ini")), ElementsAre(HasSubstr("no-such.ini")));
}

TEST_F(Variants, TheRulesFileAndTheVariantComeInEitherOrder) {
    EXPECT_THAT(perft_after(set("VariantPath", rules_file("before")) + variant("before")),
                ElementsAre(small_game_count));
    EXPECT_THAT(perft_after(variant("after") + set("VariantPath", rules_file("after"))),
                ElementsAre(small_game_count));
    EXPECT_THAT(answers("chess", set("VariantPath", rules_file("listed")) + "uci"),
                Contains(EndsWith(" var listed")));
}

TEST_F(Variants, VariantPathMayListSeveralFiles) {
    const std::string child = folder.file("child.ini", "[listed-child:listed-parent]\n").string();
    const std::string parent = rules_file("listed-parent");
    const char separator = parent.find(':') == parent.npos ? ':' : ';';  // A drive's letter has a colon.
    EXPECT_THAT(perft_after(set("VariantPath", parent + separator + child) + variant("listed-child")),
                ElementsAre(small_game_count));
    EXPECT_THAT(answers("chess", set("VariantPath", parent + separator + "no-such.ini")),
                ElementsAre(HasSubstr("no-such.ini")));
}

TEST_F(Variants, ANetworkBringsItsOwnRules) {
    const std::string definition = std::string(game_named("losalamos").info().definition) +
                                   fmt::format("[carried:losalamos]\n{}", small_game);
    const std::string network = network_of(*require(stored_game({"carried", definition})));
    EXPECT_THAT(perft_after(set("EvalFile", network)),
                ElementsAre(HasSubstr("note: the game is now carried"), small_game_count));
    EXPECT_THAT(perft_after(variant("carried") + set("EvalFile", network)), ElementsAre(small_game_count));
    EXPECT_THAT(perft_after(set("EvalFile", network) + variant("carried")), ElementsAre(small_game_count));
    EXPECT_THAT(answers("", "uci", setup_with(network)), Contains(HasSubstr("combo default carried ")));
    EXPECT_THAT(perft_after(set("EvalFile", network), 1, "chess"),
                ElementsAre(HasSubstr("cannot play 'chess'"), "Nodes searched: 20"));
}

TEST_F(Variants, EachGameGetsItsOwnNetwork) {
    const std::string network = network_of(game_named("crazyhouse"));
    const auto search = [](const std::string& commands, const std::string& net = "default") {
        const Lines lines = answers("", commands + "position startpos\ngo depth 3", setup_with(net));
        const std::string last = lines_starting(lines, "info depth").back();
        return field(last, "cp") + ' ' + field(last, "nodes");
    };
    const std::string own = search("", network);
    EXPECT_NE(own, search(variant("crazyhouse")));
    EXPECT_EQ(own, search(set("EvalFile", network) + variant("crazyhouse")));
    EXPECT_EQ(own, search(variant("horde") + "isready\n" + variant("crazyhouse"), network));
    EXPECT_EQ(search(variant("horde"), network), search(variant("horde")));
    EXPECT_EQ(search(variant("horde") + "go depth 1\n" + variant("chess")), search(""));
    EXPECT_THAT(answers("", variant("horde"), setup_with(network)),
                ElementsAre(AllOf(HasSubstr("error"), HasSubstr("The default network plays it"))));
}

TEST_F(Variants, TheChess960FlagChangesOnlyHowAVariantCastles) {
    const std::string flag = set("UCI_Chess960", "true");
    const std::string position = "position fen r3k3/8/8/8/8/8/8/4K2R[] w Kq - 0 1";
    EXPECT_THAT(answers("", variant("crazyhouse") + position + "\ngo perft 1"), Contains("e1g1: 1"));
    EXPECT_THAT(answers("", flag + variant("crazyhouse") + position + "\ngo perft 1"), Contains("e1h1: 1"));
    EXPECT_THAT(
        answers("", variant("crazyhouse") + flag + position + " moves e1h1\ngo depth 1 searchmoves e8a8")
            .back(),
        StartsWith("bestmove e8a8"));
    EXPECT_EQ(answers("", flag + variant("minishogi") + "go perft 2"), answers("minishogi", "go perft 2"));
    EXPECT_EQ(answers("horde", flag + variant("chess") + "d"), answers("chess960", "d"));
}

TEST_F(Variants, ARatingStillLimitsAGameThatHasNone) {
    const Lines lines = answers("chess", set("UCI_LimitStrength", "true") + set("UCI_Elo", "500") +
                                             variant("horde") + "go nodes 100000");
    EXPECT_LT(std::stoi(field(lines.at(lines.size() - 2), "nodes")), 10'000);
}

TEST_F(Variants, HubKnowsScansNamesAndReadsARulesFile) {
    const auto reply = [](std::string_view game, const std::string& parameters) {
        return answers(game, parameters + "\ninit\npos start\nlevel depth=4\ngo think").back();
    };
    EXPECT_THAT(answers("", "hub").at(1), AllOf(HasSubstr(" frisian"), HasSubstr(" losing")));
    for (const std::string name : {"losing", "antidraughts"})
        EXPECT_EQ(reply("english", "set-param name=variant value=" + name), reply("antidraughts", ""));
    EXPECT_EQ(reply("international", "set-param name=variant value=bt"), "done");

    const std::string file = folder.file("my own.ini", "[owndraughts:italian]\n").string();
    EXPECT_EQ(reply("international",
                    "set-param name=variant value=owndraughts\nset-param name=variant-path value=" + file),
              reply("italian", ""));
}

TEST_F(Variants, AReplyThatEndsTheGameIsNotOfferedForPondering) {
    // White gives its only man away.
    const std::string position = board_at("antidraughts", "W:W36:B27")->position_text(Notation::protocol);
    const Lines lines = answers("antidraughts", "pos pos=" + position + "\nlevel depth=3\ngo think");
    EXPECT_THAT(lines.at(lines.size() - 2), HasSubstr("pv=\"36-31 27x36x31\""));
    EXPECT_EQ(lines.back(), "done move=36-31");
}

TEST_F(Variants, TheBoardShowsHandsChecksAndGoals) {
    EXPECT_THAT(board_text(*board_at("crazyhouse", "", "e2e4 d7d5 e4d5")), HasSubstr("White holds P\n"));
    EXPECT_THAT(board_text(*board_at("3check", "", "e2e4 d7d5 f1b5")),
                EndsWith("needed: White 2, Black 3\n"));
    EXPECT_THAT(board_text(*board_at("kingofthehill", "")),
                AllOf(HasSubstr(" 4  .  .  .  *  *  .  .  .\n"), HasSubstr(" Goal (*): "), HasSubstr(" e5")));
    add_rules_text(
        "[tall:chess]\nmaxRank = 10\ncastling = false\nstartFen = k7/8/8/8/8/8/8/8/8/KR6 w - - 0 1", "text");
    EXPECT_THAT(board_text(*require(look_up_game("tall"))->start()),
                AllOf(StartsWith("10  k  ."), EndsWith("\n    a  b  c  d  e  f  g  h\n")));
}

}  // namespace
}  // namespace nihilo

#include "players/outside_game.h"

#include <gmock/gmock.h>

#include "data/game_list.h"
#include "players/named_player.h"
#include "support/boards.h"
#include "support/needs_game.h"
#include "support/scratch.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

class OutsideGame : public testing::Test {
protected:
    void SetUp() override {
        for (const char* game : {"chess", "crazyhouse", "frisian"}) NIHILO_NEEDS_GAME(game);
    }

    static const Rules& defined(const std::string& text) {
        return *require(look_up_game(add_rules_text(text, "text").back()));
    }

    /// What the mock engine hears in its handshake, or else why it is refused.
    std::string handshake(const Rules& rules, const std::string& fields) const {
        std::filesystem::remove(folder / "heard.txt");
        const std::string error = input_error([&] {
            find_player("cmd=" NIHILO_MOCK_ENGINE ",dir=" + folder.path().string() + "," + fields, rules, {});
        });
        return error == "no error" ? read_text(folder / "heard.txt") : error;
    }

    ScratchFolder folder;
};

TEST_F(OutsideGame, AGameIsNamedAsTheEngineSpellsIt) {
    for (const auto& [game, name] : {std::pair{"crazyhouse", "crazyhouse"},
                                     {"antichess", "giveaway"},
                                     {"3check", "threeCheck"},
                                     {"chess", "chess"}}) {
        EXPECT_THAT(handshake(game_named(game), "arg=fairy"),
                    testing::StartsWith(std::string("uci\nsetoption name UCI_Variant value ") + name + '\n'));
    }
    EXPECT_THAT(handshake(game_named("antidraughts"), ""), testing::HasSubstr("name=variant value=losing\n"));
    EXPECT_THAT(handshake(game_named("horde"), "arg=fairy,option.UCI_Variant=gothic"),
                testing::HasSubstr("UCI_Variant value gothic\n"));
}

TEST_F(OutsideGame, AnEngineWithoutTheGameIsRefused) {
    EXPECT_THAT(handshake(game_named("horde"), ""),
                testing::HasSubstr("does not play horde: it has no option UCI_Variant"));
    EXPECT_THAT(handshake(game_named("horde"), "game-check=false"), testing::StartsWith("uci\n"));
    EXPECT_THAT(handshake(game_named("horde"), "arg=fairy"),
                testing::HasSubstr("'horde' is not one of chess, "));
    EXPECT_THAT(handshake(game_named("frisian"), ""), testing::HasSubstr("'frisian' is not one of killer, "));
    EXPECT_THAT(handshake(defined("[killer:international]"), ""), testing::HasSubstr("takes no rules file"));
    EXPECT_THAT(handshake(defined("[orphan:horde]"), "arg=fairy"),
                testing::HasSubstr("did not take the rules file"));
    EXPECT_THAT(handshake(defined("[modern:chess]\ncustomPiece1 = z:WF"), "arg=fairy"),
                testing::HasSubstr("Invalid option: customPiece1"));
}

TEST_F(OutsideGame, AGameInCppIsNamedOnlyToAnEngineWithVariants) {
    NIHILO_NEEDS_GAME("connect4");
    EXPECT_THAT(handshake(game_named("connect4"), ""), testing::StartsWith("uci\nsetoption name Threads"));
    EXPECT_THAT(handshake(game_named("connect4"), "arg=fairy"),
                testing::HasSubstr("UCI_Variant value connect4\n"));
}

TEST_F(OutsideGame, AUsersGameIsHandedOverUnderAFreeName) {
    const Rules& rules = defined("[gothic:crazyhouse]\ncastling = false\n[child:gothic]\nnMoveRule = 30");
    Path path;
    {
        const HandedRules handed(rules,
                                 {.options = {{.name = "UCI_Variant", .choices = {"gothic", "Child"}}}});
        path = handed.path();
        EXPECT_EQ(read_text(path),
                  "[gothic-new:crazyhouse]\ncastling = false\n[child-new:gothic-new]\nnMoveRule = 30\n");
    }
    EXPECT_FALSE(std::filesystem::exists(path));
    EXPECT_THAT(handshake(*require(look_up_game("gothic")), "arg=fairy"),
                testing::HasSubstr("\nuci\nsetoption name UCI_Variant value gothic-new\n"));
}

TEST_F(OutsideGame, NihiloPlaysAnyGameAndItsErrorsStopTheMatch) {
    for (const char* text : {"[smaller:losalamos]\nstartFen = k5/6/6/6/6/KR4 w - - 0 1", "[mypool:pool]"}) {
        const Rules& rules = defined(text);
        const auto player = find_player("cmd=" NIHILO_PROGRAM, rules, {}).players();
        player->begin_game();
        EXPECT_NE(player->choose(*rules.start(), {.depth = 2}).move, MoveCode::none);
    }
    EXPECT_THAT(input_error([] {
                    find_player("cmd=" NIHILO_PROGRAM ",option.EvalFile=absent.nnue", game_named("horde"),
                                {});
                }),
                testing::HasSubstr("absent.nnue"));
}

}  // namespace
}  // namespace nihilo

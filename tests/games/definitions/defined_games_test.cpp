#include "games/definitions/defined_games.h"

#include <gmock/gmock.h>

#include "games/names.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

TEST(DefinedGames, EachBuiltInOneCompilesAndItsDefinitionNeedsNoOtherFile) {
    EXPECT_EQ(all_games().size(), game_names().size());
    for (const std::string_view name : defined_games()) {
        const Result<const Rules*> game = find_game(name);
        ASSERT_TRUE(game) << game.error().message;
        const Result<OwnedRules> again = recorded_game((*game)->info().label());
        ASSERT_TRUE(again) << again.error().message;
        EXPECT_EQ((*again)->info().name, name);
        EXPECT_EQ((*again)->start()->perft(2), (*game)->start()->perft(2));
    }
}

TEST(DefinedGames, AFileSuitsTheSameRulesUnderAnyNameAndNoOthers) {
    NIHILO_NEEDS_GAME("pool");
    NIHILO_NEEDS_GAME("english");
    const Rules& pool = **find_game("pool");
    const auto suit = [](std::string_view text, const Rules& rules) {
        const Result<OwnedRules> compiled = compile_game(text, "", "test");
        if (!compiled) throw std::runtime_error(compiled.error().message);
        return suits((*compiled)->info().label(), rules);
    };
    EXPECT_TRUE(suit("[renamed:pool]\nnMoveRule = 30", pool));
    EXPECT_FALSE(suit("[pool:pool]\nnMoveRule = 31", pool));
    EXPECT_FALSE(suit("[english:english]", **find_game("english")));
    EXPECT_FALSE(suits("pool", pool));
    EXPECT_FALSE(suits({"pool", "no rules file"}, pool));
    for (const Rules* other : all_games()) EXPECT_EQ(suits(other->info().label(), pool), other == &pool);
}

TEST(GameNames, CommonOnesAreAliasesAndOthersGetAdvice) {
    const std::vector<std::string_view> names{"chess",  "chess960",      "english",    "international",
                                              "3check", "kingofthehill", "crazyhouse", "antichess"};
    const auto match = [&](std::string_view wanted) {
        const Result<std::string_view> found = match_game_name(wanted, names);
        return found ? std::string(*found) : found.error().message;
    };
    for (const auto& [wanted, name] :
         std::vector<std::pair<std::string, std::string>>{{"checkers", "english"},
                                                          {"English draughts", "english"},
                                                          {"Three-check", "3check"},
                                                          {"koth", "kingofthehill"},
                                                          {"King of the Hill", "kingofthehill"},
                                                          {"losing-chess", "antichess"},
                                                          {"Chess", "chess"}}) {
        EXPECT_EQ(match(wanted), name);
    }
    EXPECT_THAT(match("draughts"), testing::HasSubstr("say which: international"));
    EXPECT_THAT(match("crazyhuose"), testing::HasSubstr("did you mean crazyhouse?"));
    for (const char* wanted : {"go", "", "antidraughts"})
        EXPECT_THAT(match(wanted), testing::HasSubstr("'; `nihilo games` lists")) << wanted;
}

TEST(GameNames, AnExactNameComesBeforeAnAlias) {
    const std::vector<std::string_view> names{"english", "Checkers", "checkers"};
    EXPECT_EQ(*match_game_name("checkers", names), "checkers");
}

}  // namespace
}  // namespace nihilo

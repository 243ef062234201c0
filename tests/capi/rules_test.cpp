#include <gmock/gmock.h>

#include "capi/engines.h"
#include "games/definitions/defined_games.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

class CRules : public testing::Test {
protected:
    void SetUp() override { NIHILO_NEEDS_GAME("pool"); }

    nihilo_status from_rules(const char* text, const char* game) {
        nihilo_engine* made = nullptr;
        const nihilo_status status =
            nihilo_create_from_rules(text, game, 4096, &made, error.data(), error.size());
        engine.reset(made);
        return status;
    }
    nihilo_status from_network(const Bytes& file) {
        nihilo_engine* made = nullptr;
        const nihilo_status status =
            nihilo_create_from_network(file.data(), file.size(), 4096, &made, error.data(), error.size());
        engine.reset(made);
        return status;
    }
    int move_count() const {
        const nihilo_move* moves = nullptr;
        return nihilo_legal_moves(engine.get(), &moves);
    }

    static constexpr const char* two_games =
        "[small:pool]\nmaxFile = 6\nmaxRank = 6\n\n[bad:pool]\nwings = 2\n";
    EnginePointer engine{nullptr, nihilo_destroy};
    std::array<char, NIHILO_ERROR_SIZE> error{};
};

TEST_F(CRules, AnEnginePlaysASectionAndKeepsNoPointerToItsText) {
    ASSERT_EQ(from_rules(std::string(two_games).c_str(), "small"), NIHILO_OK) << error.data();
    EXPECT_STREQ(nihilo_engine_game(engine.get())->name, "small");
    EXPECT_EQ(nihilo_read_board(engine.get())->files, 6);
    EXPECT_EQ(move_count(), 5);
    ASSERT_EQ(from_rules(nihilo_engine_rules(engine.get()), nullptr), NIHILO_OK) << error.data();
    EXPECT_EQ(move_count(), 5);
}

TEST_F(CRules, AFaultIsToldWithItsLineThoughThereIsNoEngine) {
    EXPECT_EQ(from_rules(two_games, "bad"), NIHILO_BAD_RULES);
    EXPECT_EQ(engine, nullptr);
    EXPECT_THAT(error.data(), testing::StartsWith("rules:6: wings: "));
    EXPECT_EQ(from_rules(two_games, "pool"), NIHILO_BAD_RULES);
    EXPECT_STREQ(error.data(), "rules: there is no section named 'pool'");
    EXPECT_EQ(from_rules(nullptr, "small"), NIHILO_BAD_ARGUMENT);

    nihilo_engine* none = nullptr;
    EXPECT_EQ(nihilo_create_from_rules(two_games, "bad", 0, &none, nullptr, 0), NIHILO_BAD_RULES);
    EXPECT_EQ(nihilo_create_from_rules(two_games, "bad", 0, &none, error.data(), 6), NIHILO_BAD_RULES);
    EXPECT_STREQ(error.data(), "rules");
}

TEST_F(CRules, TheSectionsOfATextAreListed) {
    std::array<char, 11> names{};
    ASSERT_EQ(nihilo_section_names(two_games, names.data(), names.size(), nullptr, 0), NIHILO_OK);
    EXPECT_STREQ(names.data(), "small\nbad\n");
    EXPECT_EQ(nihilo_section_names(two_games, names.data(), names.size() - 1, nullptr, 0),
              NIHILO_BAD_ARGUMENT);
    EXPECT_EQ(nihilo_section_names("words", names.data(), names.size(), error.data(), error.size()),
              NIHILO_BAD_RULES);
    EXPECT_THAT(error.data(), testing::HasSubstr("no section"));
}

TEST_F(CRules, ANetworkAloneMakesAnEngineAndPlaysNoOtherRules) {
    Bytes file = random_network_file(**compile_game(two_games, "small", ""), "psq-16");
    ASSERT_EQ(from_network(file), NIHILO_OK) << error.data();
    EXPECT_EQ(move_count(), 5);
    EXPECT_STREQ(nihilo_evaluation_name(engine.get()), "psq-16");

    ASSERT_EQ(from_rules("[small:pool]\nmaxFile = 6\nmaxRank = 6\nflyingKings = false", nullptr), NIHILO_OK);
    EXPECT_EQ(nihilo_load_network(engine.get(), file.data(), file.size()), NIHILO_BAD_NETWORK);
    EXPECT_THAT(nihilo_last_error(engine.get()), testing::HasSubstr("other rules under the name 'small'"));

    file.pop_back();
    EXPECT_EQ(from_network(file), NIHILO_BAD_NETWORK);
    EXPECT_THAT(error.data(), testing::HasSubstr("cut short"));
}

TEST_F(CRules, ANetworkOfABuiltInGameMakesAnEngineToo) {
    ASSERT_EQ(from_network(random_network_file(default_game(), "psq-16")), NIHILO_OK) << error.data();
    EXPECT_EQ(nihilo_engine_game(engine.get())->name, default_game().info().family);
    EXPECT_EQ(from_network(save_network(blank_network("go", *parse_architecture("psq-16"), 1))),
              NIHILO_UNKNOWN_GAME);
}

TEST(CLibrary, GoalsAndChecksAreThereToDraw) {
    NIHILO_NEEDS_GAME("kingofthehill");
    NIHILO_NEEDS_GAME("3check");
    const EnginePointer hill = engine_for("koth");
    const EnginePointer checks = engine_for("3check");
    const int* squares = nullptr;
    const int count = nihilo_goal_squares(hill.get(), NIHILO_SECOND, &squares);
    EXPECT_THAT(std::vector(squares, squares + count), testing::UnorderedElementsAre(27, 28, 35, 36));
    EXPECT_EQ(nihilo_goal_squares(checks.get(), NIHILO_FIRST, &squares), 0);
    EXPECT_EQ(nihilo_checks_to_win(hill.get(), NIHILO_FIRST), 0);

    for (const char* move : {"e4", "d5", "Bb5+"}) ASSERT_EQ(play_text(checks.get(), move), NIHILO_OK);
    EXPECT_EQ(nihilo_checks_to_win(checks.get(), NIHILO_FIRST), 2);
    EXPECT_EQ(nihilo_checks_to_win(checks.get(), NIHILO_SECOND), 3);
}

}  // namespace
}  // namespace nihilo

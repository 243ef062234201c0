// What the search is told about a chess-like game.
#include <gmock/gmock.h>

#include "games/fairy/inside.h"
#include "support/sanitized.h"

namespace nihilo::fairy {
namespace {

int gain_of(const Inside& at, std::string_view move) {
    return at.game().gain(at.position(), at.move(move)).value;
}

/// The highest threshold that the move meets.
int exchange_of(const Inside& at, std::string_view text) {
    const Move move = at.move(text);
    int nets = -2 * decisive_gain;
    for (int step = 1 << 15; step > 0; step /= 2) {
        if (at.game().see_at_least(at.position(), move, Score(nets + step))) nets += step;
    }
    return nets;
}

int value_of(const Inside& at, char letter) {
    const Tables& tables = at.game().tables;
    int value = 0;
    for (int kind = 0; kind < tables.kinds; ++kind)
        value += tables.spec.pieces[kind].letter == letter ? tables.values[kind] : 0;
    return value;
}

TEST(FairyJudgement, MobilityGivesAboutTheUsualValues) {
    const Inside chess(child_of("chess"));
    for (const auto& [letter, usual] : {std::pair{'p', 100}, {'n', 320}, {'b', 330}, {'r', 500}, {'q', 900}})
        EXPECT_NEAR(value_of(chess, letter), usual, usual / 10.0) << letter;
    EXPECT_LT(value_of(Inside(child_of("minixiangqi")), 'n'), value_of(chess, 'n'));
    EXPECT_GT(value_of(Inside(child_of("nightrider")), 'n'), value_of(chess, 'n'));
}

TEST(FairyJudgement, MaterialIsABurdenInALosingGame) {
    const auto material_in = [](const std::string& parent) {
        const Inside at(child_of(parent), "4k3/8/8/8/8/8/8/R3K3 w - - 0 1");
        return at.game().material(at.position());
    };
    EXPECT_GT(material_in("chess"), draw_score);
    EXPECT_EQ(material_in("antichess"), -material_in("chess"));
}

TEST(FairyJudgement, ExchangesSeeThroughSlidersAndOverScreens) {
    const Inside battery(child_of("chess"), "3rk3/8/8/3p4/8/8/3R4/3RK3 w - - 0 1");
    EXPECT_EQ(exchange_of(battery, "d2d5"), value_of(battery, 'p'));
    const Inside alone(child_of("chess"), "3rk3/8/8/3p4/8/8/3R4/4K3 w - - 0 1");
    EXPECT_EQ(exchange_of(alone, "d2d5"), value_of(alone, 'p') - value_of(alone, 'r'));
    const Inside cannon(child_of("minixiangqi"), "c2k3/n6/7/p6/7/7/R1K4 w - - 0 1");
    EXPECT_EQ(exchange_of(cannon, "a1a4"), value_of(cannon, 'p') - value_of(cannon, 'r'));
    const Inside house(child_of("crazyhouse"), "4k3/8/8/3q~4/8/8/3R4/4K3[] w - - 0 1");
    EXPECT_EQ(exchange_of(house, "d2d5"), value_of(house, 'q') + value_of(house, 'p'));
}

TEST(FairyJudgement, AnExplosionCountsAllThatItTakes) {
    const Inside at(child_of("atomic"), "7k/8/2q1p3/3n4/4B3/8/3R4/K7 w - - 0 1");
    EXPECT_EQ(gain_of(at, "d2d5"),
              value_of(at, 'n') + value_of(at, 'q') - value_of(at, 'b') - value_of(at, 'r'));
    EXPECT_EQ(exchange_of(at, "d2d5"), gain_of(at, "d2d5"));
    EXPECT_EQ(exchange_of(at, "e4f5"), value_of(at, 'p') - value_of(at, 'b'));
}

TEST(FairyJudgement, MovesTowardsTheGoalAreNoisy) {
    const auto is_noisy_in = [](const std::string& parent, std::string_view move) {
        const Inside at(child_of(parent), "4k3/8/8/8/8/4K3/8/R7 w - - 0 1");
        return at.game().is_noisy(at.position(), at.move(move));
    };
    EXPECT_FALSE(is_noisy_in("chess", "a1a8") || is_noisy_in("chess", "e3e4"));
    EXPECT_TRUE(is_noisy_in("3check", "a1a8") && !is_noisy_in("3check", "a1a7"));
    EXPECT_TRUE(is_noisy_in("kingofthehill", "e3e4") && !is_noisy_in("kingofthehill", "e3f4"));
    EXPECT_EQ(gain_of(Inside(child_of("3check"), "4k3/8/8/8/8/4K3/8/R7 w - - 1+3 0 1"), "a1a8"),
              decisive_gain);
    const Inside clobber(child_of("clobber"));
    EXPECT_FALSE(clobber.game().is_noisy(clobber.position(), clobber.move("b1a1")));
}

TEST(FairyJudgement, ACompulsoryCaptureIsForcedAndNobodyPasses) {
    const Inside free(child_of("antichess"), "", "e2e4");
    EXPECT_FALSE(free->forced() || free.game().may_pass(free.position()));
    EXPECT_TRUE(Inside(child_of("antichess"), "", "e2e4 d7d5")->forced());
    const Inside horde(child_of("horde"));
    EXPECT_TRUE(horde.game().may_pass(horde.position()));
    const Inside pawns(child_of("chess"), "4k3/p7/8/8/8/8/P7/4K3 w - - 0 1");
    EXPECT_FALSE(pawns.game().may_pass(pawns.position()));
}

TEST(FairyJudgement, ACompulsoryDropComesBeforeACompulsoryCapture) {
    const std::string rules = child_of("placement") + "mustCapture = true";
    const Inside dropping(rules, "4k3/8/8/3p4/4P3/8/8/4K3[N] w - - 0 1");
    EXPECT_TRUE(dropping.allows("N@b1") && !dropping.allows("e4d5") && !dropping->forced());
    const Inside capturing(rules, "4k3/8/8/3p4/4P3/8/8/4K3[] w - - 0 1");
    EXPECT_TRUE(capturing.allows("e4d5") && capturing->perft(1) == 1 && capturing->forced());
    const Inside no_room(rules, "4k3/8/8/3p4/4P3/8/8/NNNNKNNN[N] w - - 0 1");
    EXPECT_TRUE(no_room.allows("e4d5") && no_room->perft(1) == 1);
}

TEST(FairyJudgement, OnlyAGameThatIsFullOfCapturesHasAShortQuiescenceSearch) {
    const auto plies_in = [](const std::string& text) {
        return Inside(text).game().traits().quiescence_plies;
    };
    for (const char* parent : {"chess", "atomic", "3check", "kingofthehill", "antichess", "horde",
                               "racingkings", "capablanca", "losalamos"})
        EXPECT_EQ(plies_in(child_of(parent)), 32) << parent;
    EXPECT_EQ(plies_in(child_of("crazyhouse")), 6);
    EXPECT_EQ(plies_in(child_of("clobber10") + "commoner = p"), 4);
}

TEST(FairyJudgement, TheSurveySeesThreatsAndChecks) {
    const Inside at(child_of("capablanca"), "9k/10/10/2p7/1R8/10/10/K9 w - - 0 1");
    const auto prospect = [&](std::string_view move) {
        return at.game().survey(at.position()).prospect(at.position(), at.move(move));
    };
    EXPECT_TRUE(prospect("b4b8").checks && prospect("b4b8").leaves_attack && prospect("b4b8").escape == 1);
    EXPECT_TRUE(!prospect("b4d4").checks && prospect("b4d4").enters_attack && prospect("b4d4").escape == 0);
}

TEST(FairyJudgement, ADropThatIsSaidToMateDoes) {
    const SectionBoard start(child_of("minishogi"));
    int mates = 0;
    for_random_boards(start->rules(), sanitized ? 1000 : 4000, [&](const Board& board) {
        const Fairy& game = game_of(board);
        const Position& position = line_of(board).back();
        if (position.forced) return;
        const auto mates_by = [&](Move move) {
            const Position next = game.play(position, move);
            return next.checkers && game.verdict({&next, 1}).outcome == win_for(position.mover);
        };
        const std::optional<Move> found = game.winning_move(position);
        mates += int{found.has_value()};
        ASSERT_TRUE(!found || mates_by(*found)) << board.position_text(Notation::plain);
    });
    EXPECT_GT(mates, 5);
    const Inside smothered(child_of("crazyhouse"), "6rk/6pp/8/8/8/8/8/4K3[NQ] w - - 0 1");
    EXPECT_EQ(smothered.game().winning_move(smothered.position()), smothered.move("N@f7"));
}

}  // namespace
}  // namespace nihilo::fairy

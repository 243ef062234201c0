// The facts for attack inputs, worked out by hand from docs/formats.md. The exported headers list them in
// another way, and tests/export compares the two on random games.
#include <gmock/gmock.h>

#include "support/boards.h"
#include "support/needs_game.h"

namespace nihilo {
namespace {

using testing::UnorderedElementsAre;
using testing::UnorderedElementsAreArray;

/// Each as its row among the attack inputs.
std::vector<int> facts_of(const Rules& rules, const Snapshot& position, Side side) {
    const FeatureMap map = *rules.feature_map({.attacks = true});
    const int first_row = rules.feature_map({})->bucket_size;
    std::vector<int> facts;
    for (const PieceSquare fact : position.attack_facts[index(side)]) {
        facts.push_back(map.input(map.perspective(side, 0), fact) - first_row);
        EXPECT_EQ(map.input(map.perspective(opponent(side), 0), fact), FeatureMap::unused);
    }
    return facts;
}

std::vector<int> facts_of(std::string_view game, std::string_view text, Side side) {
    return facts_of(game_named(game), board_at(game, text)->snapshot(), side);
}

TEST(AttackFacts, InChess) {
    NIHILO_NEEDS_GAME("chess");
    // The bishop can check on d4, and a pawn can push to h4. Without the pawn on g7, the rook pins the
    // knight, and can take it with check.
    constexpr std::string_view text = "k5r1/6p1/1p3b2/7p/8/6N1/8/6K1 w - -";
    constexpr std::string_view pinned = "k5r1/8/1p3b2/7p/8/6N1/8/6K1 w - -";
    constexpr int knight_with_six_squares = 6;
    constexpr int safe_bishop_check = 113;
    constexpr int pawn_push = 117;
    EXPECT_THAT(facts_of("chess", text, Side::first),
                UnorderedElementsAre(knight_with_six_squares, safe_bishop_check, pawn_push));
    EXPECT_THAT(facts_of("chess", pinned, Side::first),
                UnorderedElementsAre(knight_with_six_squares, safe_bishop_check, 114, pawn_push, 226 + 1,
                                     238 + 12 * 1 + 3 * 1 + 0));
    // Black's bishop and rook have 11 squares each. Its pawn on h5 is attacked by a knight, and not
    // defended.
    EXPECT_THAT(facts_of("chess", pinned, Side::second), UnorderedElementsAre(28 + 11, 56 + 11, 238 + 3 * 2));
    // The rook attacks the squares before the king, and checks safely on the first rank.
    EXPECT_THAT(facts_of("chess", "k7/8/8/8/8/8/r7/7K w - -", Side::first),
                UnorderedElementsAre(114, 118 + 12 * 6, 118 + 12 * 7));
}

TEST(AttackFacts, InShogi) {
    NIHILO_NEEDS_GAME("shogi");
    // Black's pawn on 5c attacks 5b, where a gold in hand would mate.
    EXPECT_THAT(facts_of("shogi", "4k4/9/4P4/9/9/9/9/9/K8 b G 1", Side::second),
                UnorderedElementsAre(66 + 2 * 6 + 1, 82 + 18 * 3));
    // Black's rook on 2e is attacked by a lance, and not defended. It has 4 squares ahead, of which the lance
    // attacks all but its own, 4 behind, and 8 to the sides.
    EXPECT_THAT(facts_of("shogi", "k6l1/9/9/9/7R1/9/9/9/K8 b - 1", Side::first),
                UnorderedElementsAre(17 + 13, 247 + 12 * 5 + 3 * 2));
    // That rook can check safely on 2a and on 9e, and can promote. The lance is attacked by a slider.
    EXPECT_THAT(facts_of("shogi", "k6l1/9/9/9/7R1/9/9/9/K8 b - 1", Side::second),
                UnorderedElementsAre(81, 246, 247 + 12 * 1));
}

TEST(AttackFacts, AreTheSameForBothColoursAndWings) {
    NIHILO_NEEDS_GAME("chess");
    NIHILO_NEEDS_GAME("shogi");
    for (const char* game : {"chess", "shogi"}) {
        const Rules& rules = game_named(game);
        const FeatureMap map = *rules.feature_map({.family = FeatureFamily::psqhm});
        std::size_t facts = 0;
        for_random_boards(rules, 500, [&](const Board& board) {
            const Snapshot position = board.snapshot();
            for (const Side side : both_sides) {
                const std::vector<int> expected = facts_of(rules, position, side);
                if (std::ssize(expected) == max_attack_facts) continue;
                // These inputs are the piece-squares of the position as that side sees it.
                Snapshot seen;
                for (const PieceSquare each : position.piece_squares) {
                    const int input =
                        map.input(map.perspective(side, position.king_squares[index(side)]), each);
                    seen.piece_squares.push_back(static_cast<PieceSquare>(input));
                }
                rules.restate_attacks(seen);
                ASSERT_THAT(facts_of(rules, seen, Side::first), UnorderedElementsAreArray(expected))
                    << board.position_text(Notation::plain);
                facts += expected.size();
            }
        });
        EXPECT_GT(facts, 3000U);
    }
}

TEST(AttackFacts, StopAtTheirBound) {
    NIHILO_NEEDS_GAME("shogi");
    // Black has 20 pieces that are attacked, and more facts besides.
    EXPECT_THAT(
        facts_of("shogi", "k8/9/ppppppppp/PPPPPPPPP/1g2g2g1/NNNNSSSSL/1L1g1L3/2B1R4/K8 b - 1", Side::first),
        testing::SizeIs(max_attack_facts));
}

TEST(AttackFacts, OtherGamesHaveNone) {
    NIHILO_NEEDS_GAME("english");
    EXPECT_THAT(game_named("english").feature_map({.attacks = true}).error().message,
                testing::HasSubstr("no attack inputs"));
}

}  // namespace
}  // namespace nihilo

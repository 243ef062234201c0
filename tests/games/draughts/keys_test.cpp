// Draughts sections of a rules file: what is refused, what is inherited, and what follows from the rules.
#include <gmock/gmock.h>

#include "games/draughts/defined_support.h"

namespace nihilo::draughts {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

using DraughtsKeys = DefinedDraughtsTest;

std::string fault_in(const std::string& text) {
    const Result<OwnedRules> rules = compile_game(text, "", "my.ini");
    return rules ? "accepted" : rules.error().message;
}

std::string start_of(std::string_view text) {
    return defined(text)->start()->position_text(Notation::plain);
}

const Draughts& value_of(const Rules& rules) {
    return static_cast<const RulesOf<Draughts>&>(rules).game();
}

TEST_F(DraughtsKeys, TheFiveParentsPlayAsTheGamesInCppDo) {
    // The late samples lead to the draws of small endings, which games from the start seldom reach.
    std::set<std::string_view> reasons;
    for (const std::string_view name : variant_names) {
        const OwnedRules copy = defined("[copy:" + std::string(name) + "]");
        const Rules& coded = game_named(name);
        EXPECT_EQ(copy->start()->perft(5), coded.start()->perft(5)) << name;
        EXPECT_EQ(copy->info().side_names, coded.info().side_names) << name;
        EXPECT_EQ(copy->info().result_texts, coded.info().result_texts) << name;
        Random random(1);
        for (int game = 0; game < 40; ++game) {
            const auto& samples = coded.info().sample_positions;
            const auto theirs = board_at(name, game < 15 ? samples[game % samples.size()] : samples.back());
            const auto ours = board_of(copy, theirs->position_text(Notation::plain));
            while (!theirs->verdict().over()) {
                ASSERT_FALSE(ours->verdict().over());
                ASSERT_EQ(ours->legal_moves(), theirs->legal_moves()) << ours->position_text(Notation::plain);
                const MoveCode move = random.pick(theirs->legal_moves());
                for (const Notation notation : {Notation::plain, Notation::protocol})
                    ASSERT_EQ(ours->move_text(move, notation), theirs->move_text(move, notation));
                ASSERT_TRUE(ours->play(move) && theirs->play(move));
                const PackedPosition packed = theirs->pack();
                ASSERT_THAT(ours->pack(), testing::ElementsAreArray(packed.begin(), packed.end()));
            }
            ASSERT_EQ(ours->verdict().outcome, theirs->verdict().outcome);
            ASSERT_EQ(ours->verdict().reason, theirs->verdict().reason);
            reasons.insert(ours->verdict().reason);
        }
        const Variant& ours = value_of(*copy).variant;
        const Variant& theirs = value_of(coded).variant;
        EXPECT_TRUE(ours.start.repeats(theirs.start)) << name;
        EXPECT_EQ(std::tie(ours.reversible_limit, ours.repetitions, ours.endings),
                  std::tie(theirs.reversible_limit, theirs.repetitions, theirs.endings));
    }
    EXPECT_GE(reasons.size(), 5U);
}

TEST_F(DraughtsKeys, OtherPublishedGamesGiveTheirPerftCounts) {
    // From the tests of the dctl library. Each depth is one at which the game differs from its parent.
    const auto count = [](std::string_view text, int depth) { return defined(text)->start()->perft(depth); };
    EXPECT_EQ(count("[small:international]\nmaxFile = 6\nmaxRank = 6", 9), 113'614U);
    EXPECT_EQ(count("[small:english]\nmaxFile = f\nmaxRank = 6", 8), 37'474U);
    EXPECT_EQ(count("[wide:international]\nmaxRank = 8", 7), 1'029'319U);
    EXPECT_EQ(count("[tall:international]\nmaxFile = 8", 7), 193'605U);
    const OwnedRules killer = defined("[killer:international]\nkingLanding = behindLastKing");
    EXPECT_EQ(board_of(killer, "B:BK17,K24:W6,9,10,11,20,21,22,23,30,K31,33,37,41,42,43,44,46")->perft(5),
              84'326U);
}

TEST_F(DraughtsKeys, AFaultIsRefusedByKeyAndLine) {
    const auto expect = [](const std::string& lines, const std::string& message) {
        EXPECT_THAT(fault_in("[mine:brazilian]\n" + lines), StartsWith("my.ini:" + message)) << lines;
    };
    expect("\nflying = true", "3: flying: unknown key");
    expect("castling = false", "2: castling: unknown key");
    expect("flyingkings = true", "2: flyingkings: unknown key; write flyingKings");
    expect("flyingKings = yes", "2: flyingKings: expected true or false, not 'yes'");
    expect("goal = win", "2: goal: expected capture, giveaway or firstKing");
    expect("goal = capture\ngoal = giveaway", "3: goal: line 2 gives it another value");
    expect("maxFile = 12", "2: maxFile: expected a number from 4 to 10");
    expect("maxRank = 3", "2: maxRank: expected a number from 4 to 10");
    expect("maxRank = 9", "2: maxRank: a diagonal 8x9 board");
    expect("board = orthogonal\nmaxFile = 9", "3: maxFile: an orthogonal board has at most 64 squares");
    expect("board = orthogonal\ndarkA1 = false", "3: darkA1:");
    expect("board = orthogonal\northogonalCaptures = true", "3: orthogonalCaptures:");
    expect("menRows = 3\nemptyRows = 2", "3: emptyRows: the rows do not fit");
    expect("menRows = 4", "2: menRows: the game is over before its first move: no legal move");
    expect("menRows = 2\nstartFen = W:Wa1:Bh8", "3: startFen: give either");
    expect("startFen = W:Wb1:Bh8", "2: startFen: White's pieces: 'b1' is not a playing square");
    expect("startFen = W:Wa1:B", "2: startFen: each side needs a piece");
    expect("goal = firstKing\nstartFen = W:WKa1:Bh8", "3: startFen: the game is over");
    expect("maxFile = 10\nmaxRank = 10\nstartFen = W:W18-50:B1", "4: startFen: White's pieces: there are 33");
    expect("capturePriority = pieces pieces", "2: capturePriority:");
    expect("capturePriority = none pieces", "2: capturePriority:");
    expect("capturePriority =", "2: capturePriority:");
    expect("kingMoveLimit = 4", "2: kingMoveLimit: expected a number from 0 to 3");
    expect("nMoveRule = 0", "2: nMoveRule: expected a number from 1 to 127");
    expect("nFoldRule = 1", "2: nFoldRule:");
    expect("kingsAgainstKing = 1 2 3 4", "2: kingsAgainstKing:");
    expect("hubName = two words", "2: hubName:");
    expect("title = " + std::string(101, 'a'), "2: title:");
}

TEST_F(DraughtsKeys, TheStartFollowsTheBoardUnlessItIsGiven) {
    EXPECT_EQ(start_of("[a]\nboard = diagonal\nmaxFile = 5\nmaxRank = 5"), "W:Wa1,c1,e1:Ba5,c5,e5");
    EXPECT_EQ(start_of("[a]\ndarkA1 = FALSE\nmaxFile = 4\nmaxRank = 6"), "W:Wb1,d1,a2,c2:Bb5,d5,a6,c6");
    EXPECT_EQ(start_of("[frysk:frisian]\nmenRows = 1"), "W:W46,47,48,49,50:B1,2,3,4,5");
    const std::string duel = "[a:russian]\nstartFen = B:WKa1:Bb8,d8\n";
    EXPECT_EQ(start_of(duel), "B:WKa1:Bb8,d8");
    EXPECT_EQ(start_of(duel + "[b:a]\nmenRows = 1"), "W:Wa1,c1,e1,g1:Bb8,d8,f8,h8");
}

TEST_F(DraughtsKeys, NumbersRunAlongTheRanksFromTheFirstSquare) {
    const auto names = [](const std::string& corner) {
        const OwnedRules rules =
            defined("[a]\nmaxFile = 4\nmaxRank = 4\nnotation = numeric\nfirstSquare = " + corner);
        std::string all;
        for (const Diagram::Cell& cell : rules->start()->diagram().cells) all += cell.name;
        return all;
    };
    EXPECT_EQ(names("topLeft"), "12345678");
    EXPECT_EQ(names("topRight"), "21436587");
    EXPECT_EQ(names("bottomLeft"), "78563412");
    EXPECT_EQ(names("bottomRight"), "87654321");
}

TEST_F(DraughtsKeys, NamesAreNotInherited) {
    const auto names = [](const Rules& rules) {
        return std::array{rules.info().title, rules.info().record_variant, rules.info().protocol_variant};
    };
    EXPECT_THAT(names(game_named("antidraughts")), ElementsAre("Antidraughts", "98", "losing"));
    EXPECT_THAT(names(*defined("[mine:antidraughts]")), ElementsAre("mine", "mine", "mine"));
}

TEST_F(DraughtsKeys, RulesAreTheSameHoweverTheyAreWritten) {
    const auto same = [](std::string_view one, std::string_view other) {
        return suits(defined(one)->info().label(), *defined(other));
    };
    EXPECT_TRUE(same("[a:russian]",
                     "[b]\ntitle = B\ncapturePriority = none\nendingDraws = russian\n"
                     "crowning = inpassing\nnMoveRule = 15\nnotation = numeric"));
    EXPECT_TRUE(same("[a:english]",
                     "[a:english]\ncrowning = stops\nkingLanding = behind\nstartFen = B:W21-32:B1-12"));
    for (const std::string change :
         {"maxRank = 8", "darkA1 = false", "menRows = 3", "firstMove = black", "menCaptureBackward = false",
          "menCaptureKings = false", "orthogonalCaptures = true", "removeAtOnce = true",
          "flyingKings = false", "kingLanding = behind", "crowning = stops", "capturePriority = pieces kings",
          "kingMoveLimit = 3", "goal = giveaway", "nMoveRule = 26", "nFoldRule = 4", "kingsAgainstKing = 2",
          "endingDraws = none"}) {
        EXPECT_FALSE(same("[a:international]", "[a:international]\n" + change)) << change;
    }
}

TEST_F(DraughtsKeys, ValuesFollowFromAKingsMovesAndTheGoal) {
    const auto material = [](const Rules& rules, std::string_view fen) {
        return value_of(rules).classical(*value_of(rules).parse_position(fen, Notation::plain)).value;
    };
    EXPECT_EQ(material(game_named("italian"), "W:WK30,31:B1"), 155);
    EXPECT_EQ(material(game_named("pool"), "W:WK30,31:B1"), 257);
    EXPECT_EQ(material(game_named("frisian"), "W:W30,31:B1"), 100);
    EXPECT_EQ(material(game_named("antidraughts"), "W:W30,31:B1"), -100);
    EXPECT_EQ(material(game_named("antidraughts"), "B:WK30,31:B1"), 305);
}

TEST_F(DraughtsKeys, OnlyABoardThatHasAMirrorOffersMirroredInputs) {
    EXPECT_FALSE(game_named("frisian").feature_map({FeatureFamily::psqhm}));
    const OwnedRules odd = defined("[odd:brazilian]\nmaxFile = 7\nmaxRank = 7");
    const auto map = odd->feature_map({FeatureFamily::psqhm});
    ASSERT_TRUE(map);
    EXPECT_EQ(map->inputs(), 4 * 25);
    for (const Side side : both_sides) {
        EXPECT_EQ(inputs_of(*board_of(odd, "W:Wa1,d2,d4:BKg7,d6"), *map, side),
                  inputs_of(*board_of(odd, "W:Wg1,d2,d4:BKa7,d6"), *map, side));
    }
}

TEST_F(DraughtsKeys, TheGoalDecidesWhoHasWonForTheRefereeAndTheSearch) {
    EXPECT_EQ(board_at("antidraughts", "W:W28:B23", "28x19")->verdict().outcome, Outcome::second_wins);
    const auto blocked = board_at("antidraughts", "W:W36:B27,31:H100");
    EXPECT_EQ(blocked->verdict().outcome, Outcome::first_wins);
    EXPECT_EQ(ruled_score(*blocked, 3), win_in(Ply(3)).value);

    const OwnedRules race = defined("[race:international]\ngoal = firstKing");
    const auto crowned = board_of(race, "W:W6:B20", "6-1");
    EXPECT_EQ(crowned->verdict().outcome, Outcome::first_wins);
    EXPECT_EQ(crowned->verdict().reason, "first king");
    EXPECT_EQ(ruled_score(*crowned, 1), loss_in(Ply(1)).value);
}

TEST_F(DraughtsKeys, RepetitionDrawsAtTheOccurrenceThatIsGiven) {
    for (const int occurrence : {2, 3, 5}) {
        const OwnedRules rules = defined("[a:english]\nnFoldRule = " + std::to_string(occurrence));
        const auto board = board_of(rules, "B:WK32:BK1");
        for (int seen = 1; seen < occurrence; ++seen) {
            EXPECT_FALSE(board->verdict().over());
            play_moves(*board, "1-6 32-27 6-1 27-32");
        }
        EXPECT_EQ(board->verdict().ending, Ending::repetition);
    }
}

}  // namespace
}  // namespace nihilo::draughts

// What shogi tells the search: move classes, exchanges, mates, scores by rule and static scores.
#include <gmock/gmock.h>

#include "games/shogi/positions.h"

namespace nihilo::shogi {
namespace {

bool is_mating(const Position& position, Move move) {
    const Position next = position.after(move);
    return next.in_check() && count_moves(next) == 0;
}

/// The highest threshold that the move reaches.
int exchange_value(std::string_view sfen, std::string_view text) {
    const Position position = position_at(sfen);
    const Move move = move_in(position, text);
    int value = gain(position, move).value;
    while (!see_at_least(position, move, Score(value))) --value;
    return value;
}

std::optional<Score> ruled_score(std::string_view sfen, std::string_view moves, int ply) {
    return score_by_rule(line_of(*board_at("shogi", sfen, moves)), Ply(ply));
}

TEST(ShogiSearchHooks, TheSurveyAgreesWithPlayingTheMove) {
    int checks = 0;
    for (const Position& position : random_positions(300)) {
        const Survey survey(position);
        const Side them = opponent(position.mover());
        MoveList moves;
        quiet_moves(position, moves);
        for (const Move move : moves) {
            const Prospect prospect = survey.prospect(position, move);
            ASSERT_EQ(prospect.enters_attack,
                      position.any_attacker(them, position.pieces(them), move.to(), position.occupied()));
            // It misses a check along a line that the move opens.
            if (prospect.checks || move.is_drop()) {
                ASSERT_EQ(prospect.checks, position.after(move).checkers().has(move.to()));
            }
            if (!prospect.enters_attack && !prospect.leaves_attack) {
                ASSERT_TRUE(see_at_least(position, move, draw_score));
            }
            checks += prospect.checks ? 1 : 0;
        }
    }
    EXPECT_GT(checks, 100);
}

TEST(ShogiSearchHooks, TheCheckTestAgreesWithPlayingTheMove) {
    int checks = 0;
    for (const Position& position : random_positions(300)) {
        MoveList moves;
        legal_moves(position, moves);
        for (const Move move : moves) {
            if (!Shogi::checks(position, move) && !move.is_drop()) continue;
            ASSERT_EQ(Shogi::checks(position, move), position.after(move).checkers().has(move.to()));
            checks += move.is_drop() ? 0 : 1;
        }
    }
    EXPECT_GT(checks, 50);
}

TEST(ShogiSearchHooks, TheKingRelativeKeyFollowsTheKing) {
    const auto key = [](std::string_view sfen, std::string_view move) {
        const Position position = position_at(sfen);
        return Shogi::king_relative(position, move_in(position, move));
    };
    const std::string_view centre = "4k4/9/9/9/9/9/9/9/4K4 b G 1";
    EXPECT_EQ(key(centre, "G*5c"), key("9/7k1/9/9/9/9/9/9/4K4 b G 1", "G*2d"));
    EXPECT_NE(key(centre, "G*5c"), key(centre, "G*4c"));
    EXPECT_NE(key(centre, "G*5c"), key("4k4/9/9/4G4/9/9/9/9/4K4 b - 1", "5d5c"));
    for (const Square square : all_squares) {
        for (int king = 0; king <= square_count; ++king) {
            EXPECT_THAT(offset_from(static_cast<Square>(king), square),
                        testing::AllOf(testing::Ge(0), testing::Lt(offset_count)));
        }
    }
}

TEST(ShogiSearchHooks, TheSurveySeesCheaperAttackersAndMissingDefenders) {
    const Position position = position_at("4k4/9/2p3g2/2R6/9/6P2/9/9/4K4 b SP 1");
    const auto escape = [&](std::string_view move) {
        return Survey(position).prospect(position, move_in(position, move)).escape;
    };
    EXPECT_EQ(escape("7d7e"), 1);   // Away from the pawn.
    EXPECT_EQ(escape("7d3d"), 0);   // From the pawn to the gold.
    EXPECT_EQ(escape("S*3d"), 0);   // The rook defends it.
    EXPECT_EQ(escape("S*2c"), -1);  // Nothing does.
    EXPECT_EQ(escape("P*9e"), 0);
}

TEST(ShogiSearchHooks, OnlyUselessRefusalsToPromoteAreSkipped) {
    int skipped = 0;
    for (const Position& position : random_positions(1000)) {
        MoveList searched;
        noisy_moves(position, searched);
        quiet_moves(position, searched);
        for (const Move move : moves_of(position)) {
            const Kind kind = position.arriving(move);
            const bool declines = !move.is_drop() && !move.promotes() &&
                                  is_legal(position, Move::on_board(move.from(), move.to(), true));
            const bool useless = declines && kind != Kind::silver && kind != Kind::knight &&
                                 (kind != Kind::lance || rank_of(seen_by(position.mover(), move.to())) == 1);
            ASSERT_EQ(std::find(searched.begin(), searched.end(), move) == searched.end(), useless)
                << sfen_of(position);
            skipped += useless ? 1 : 0;
        }
    }
    EXPECT_GT(skipped, 100);
}

TEST(ShogiSearchHooks, GainIsTheChangeInMaterial) {
    for (const Position& position : random_positions(500)) {
        ASSERT_EQ(material(position), material(position_at(sfen_of(position))));
        for (const Move move : moves_of(position)) {
            ASSERT_EQ(gain(position, move), -material(position.after(move)) - material(position));
        }
    }
}

TEST(ShogiSearchHooks, ExchangesFollowRecapturesThroughBatteries) {
    const int pawn = capture_value(Kind::pawn);
    const int lance = capture_value(Kind::lance);
    const int gold = capture_value(Kind::gold);
    EXPECT_EQ(exchange_value("k8/9/9/4p4/9/9/9/4L4/8K b - 1", "5h5d"), pawn);
    EXPECT_EQ(exchange_value("k8/9/4g4/4p4/9/9/9/4L4/8K b - 1", "5h5d"), pawn - lance);
    // With a rook behind the lance, the gold does better not to recapture.
    EXPECT_EQ(exchange_value("k8/9/4g4/4p4/9/9/9/4L4/4R3K b - 1", "5h5d"), pawn);
    // The pawn recaptures before the gold does.
    EXPECT_EQ(exchange_value("k8/9/3gp4/4s4/9/9/9/4L4/4R3K b - 1", "5h5d"),
              capture_value(Kind::silver) - lance);
    EXPECT_EQ(exchange_value("4k4/9/9/9/9/9/9/9/8K b G 1", "G*5b"), -gold);
    // A king cannot take a protected piece.
    EXPECT_EQ(exchange_value("4k4/9/4P4/9/9/9/9/9/8K b G 1", "G*5b"), 0);
}

TEST(ShogiSearchHooks, TheMateFinderInventsNothingAndMissesLittle) {
    int mates = 0;
    int found = 0;
    for (const Position& position : random_positions(12000)) {
        if (position.in_check()) continue;
        const auto moves = moves_of(position);
        mates += std::any_of(moves.begin(), moves.end(), [&](Move move) { return is_mating(position, move); })
                     ? 1
                     : 0;
        if (const auto move = mate_in_one(position)) {
            ASSERT_TRUE(is_legal(position, *move) && is_mating(position, *move)) << sfen_of(position);
            ++found;
        }
    }
    EXPECT_GT(mates, 100);
    EXPECT_GT(found, mates * 85 / 100);
}

TEST(ShogiSearchHooks, TheMateFinderKnowsPawnDropsAndPins) {
    EXPECT_FALSE(mate_in_one(position_at("7nk/9/7S1/9/9/9/9/9/K8 b P 1")));
    EXPECT_TRUE(mate_in_one(position_at("7nk/9/7S1/9/9/9/9/9/K8 b L 1")));
    EXPECT_TRUE(mate_in_one(position_at("4k4/9/3G1K3/9/9/9/9/9/9 b - 1")));
    // The gold's step to 5b would expose its king to the rook.
    EXPECT_FALSE(mate_in_one(position_at("4k4/9/r2G1K3/9/9/9/9/9/9 b - 1")));
}

TEST(ShogiSearchHooks, ADeclarationScoresLikeAMateInOne) {
    EXPECT_EQ(ruled_score("K8/RBGGSSLL1/PP7/9/9/9/9/9/7k1 w 10P", "2i1h", 3), win_in(Ply(4)));
}

TEST(ShogiSearchHooks, ARepetitionWithinSixteenPliesIsADraw) {
    EXPECT_EQ(ruled_score("", "2h3h 8b7b 3h2h", 3), std::nullopt);
    EXPECT_EQ(ruled_score("", "2h3h 8b7b 3h2h 7b8b", 1), draw_score);
    const std::string tour = "2h3h 8b7b 3h4h 7b6b 4h5h 6b5b 5h6h 5b4b 6h7h 4b3b 7h1h 3b9b 1h3h 9b6b ";
    EXPECT_EQ(ruled_score("", tour + "3h2h 6b8b", 1), draw_score);
    EXPECT_EQ(ruled_score("", tour + "3h5h 6b4b 5h2h 4b8b", 1), std::nullopt);
}

TEST(ShogiSearchHooks, PerpetualCheckIsPresumedUntilTheFourthOccurrence) {
    const std::string_view sfen = "8k/9/9/9/9/9/9/9/K6R1 b - 1";
    const std::string_view cycle = "2i1i 1a2a 1i2i 2a1a";
    EXPECT_EQ(ruled_score(sfen, cycle, 4), -presumed_win);
    EXPECT_EQ(ruled_score(sfen, repeated(cycle, 2) + "2i1i", 1), presumed_win);
    EXPECT_EQ(ruled_score(sfen, repeated(cycle, 3), 2), loss_in(Ply(2)));
}

TEST(ShogiSearchHooks, TheSameBoardWithABetterHandIsPresumedWon) {
    const std::string_view sfen = "4k4/9/9/9/9/9/9/9/4K4 b P 1";
    const std::string_view sacrifice = "P*5b 5a5b 5i5h 5b4a 5h5i 4a5a";
    EXPECT_EQ(ruled_score(sfen, sacrifice, 6), -presumed_win);
    EXPECT_EQ(ruled_score("5k3/9/9/9/9/9/9/9/4K4 w P 1", "4a5a P*5b 5a5b 5i5h 5b4b 5h4i 4b4a 4i5i", 8),
              presumed_win);
    // The pawn was given away before the root.
    EXPECT_EQ(ruled_score(sfen, sacrifice, 2), std::nullopt);
}

TEST(ShogiSearchHooks, AHandIncludesAnotherOnlyKindByKind) {
    const auto hand = [](const std::string& pieces) {
        return position_at("4k4/9/9/9/9/9/9/9/4K4 b " + pieces).hand(Side::first);
    };
    EXPECT_TRUE(hand("2R4G18P").includes(hand("R4G")));
    EXPECT_FALSE(hand("2R3G18P").includes(hand("4G")));
    EXPECT_FALSE(hand("2R2B4G4S4N4L").includes(hand("18P")));
}

TEST(ShogiSearchHooks, NoRepetitionIsSeenAcrossAPass) {
    std::vector<Position> line{Shogi::start()};
    for (const char* text : {"2h3h", "3h2h"}) {
        line.push_back(line.back().after(move_in(line.back(), text)));
        line.push_back(Shogi::pass(line.back()));
    }
    EXPECT_EQ(line.back().hash(), line.front().hash());
    EXPECT_EQ(score_by_rule(line, Ply(4)), std::nullopt);
}

TEST(ShogiEvaluation, NeitherHistoryNorColourChangesAStaticScore) {
    for (const Position& position : random_positions(1000)) {
        const std::string sfen = sfen_of(position);
        const Position fresh = position_at(sfen.substr(0, sfen.rfind(' ')));
        ASSERT_EQ(classical(position), classical(fresh)) << sfen;
        ASSERT_EQ(Shogi::structure_hash(position), Shogi::structure_hash(fresh)) << sfen;
        ASSERT_EQ(classical(position), classical(turned(position))) << sfen;
        ASSERT_EQ(material(position), material(turned(position))) << sfen;
    }
}

TEST(ShogiEvaluation, PrefersACastleAndFearsAnAttackWithPiecesInHand) {
    EXPECT_GT(classical(position_at("4k4/9/9/9/9/9/6PPP/6SK1/5G1NL b - 1")),
              classical(position_at("4k4/9/9/9/9/9/6PPP/1K4S2/5G1NL b - 1")));
    const auto beyond_material = [](std::string_view sfen) {
        return classical(position_at(sfen)) - material(position_at(sfen));
    };
    const auto worth_of_a_gold = [&](const std::string& board) {
        return beyond_material(board + " b G") - beyond_material(board + " b -");
    };
    EXPECT_GT(worth_of_a_gold("4k4/9/4S4/9/9/9/9/9/4K4"), worth_of_a_gold("4k4/9/9/9/9/9/4S4/9/4K4"));
}

TEST(ShogiEvaluation, StaysAnEvaluationWithEveryPieceOnOneSide) {
    const Position position = position_at(
        "8k/9/9/9/+P+P+P+P+P+P+P+P+P/+P+P+P+P+P+P+P+P+P/+L+L+L+L+N+N+N+N1/+S+S+S+SGGGG1/+R+R+B+BK4 w - 1");
    EXPECT_EQ(material(position), -max_evaluation);
    EXPECT_EQ(classical(position), -max_evaluation);
}

}  // namespace
}  // namespace nihilo::shogi

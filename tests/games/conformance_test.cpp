// What every game must get right, checked along seeded random games.
#include <gmock/gmock.h>

#include <algorithm>
#include <set>

#include "games/grid_game.h"
#include "games/rules_of.h"
#include "support/boards.h"
#include "support/table.h"
#include "support/tested_games.h"

namespace nihilo {
namespace {

template <class G>
class EveryGame : public testing::Test {
protected:
    using Position = typename G::Position;
    using MoveList = typename G::MoveList;

    /// Calls `visit(game, position, legal_moves)` for every listed game of this type. Four or more games
    /// share out the work of three.
    template <class Visit>
    static void for_positions(int count, Visit visit) {
        std::vector<const Rules*> games;
        std::copy_if(all_games().begin(), all_games().end(), std::back_inserter(games),
                     [](const Rules* rules) { return &rules->type() == &game_type<G>; });
        const int each = std::min(count, 3 * count / std::max(static_cast<int>(games.size()), 1));
        for (const Rules* rules : games) {
            const G& game = static_cast<const RulesOf<G>*>(rules)->game();
            for_random_boards(*rules, each, [&](const Board& board) {
                if (testing::Test::HasFailure()) return;
                SCOPED_TRACE(std::string(game.info.name) + " " + board.position_text(Notation::plain));
                const Position& position = static_cast<const BoardOf<G>&>(board).position();
                MoveList legal;
                game.legal_moves(position, legal);
                visit(game, position, legal);
            });
        }
    }

    static std::multiset<PieceSquare> piece_squares_of(const G& game, const Position& position) {
        PieceSquares piece_squares;
        game.list_piece_squares(position, piece_squares);
        return {piece_squares.begin(), piece_squares.end()};
    }

    static bool holds(const MoveList& moves, typename G::Move move) {
        return std::find(moves.begin(), moves.end(), move) != moves.end();
    }
};

TYPED_TEST_SUITE(EveryGame, TestedGames);

TYPED_TEST(EveryGame, NoisyAndQuietMovesAreLegalAndDistinct) {
    using G = TypeParam;
    this->for_positions(1500, [&](const G& game, const auto& position, const auto& legal) {
        typename G::MoveList moves;
        game.noisy_moves(position, moves);
        const int noisy = moves.size();
        game.quiet_moves(position, moves);
        EXPECT_FALSE(moves.empty());
        for (int i = 0; i < moves.size(); ++i) {
            EXPECT_TRUE(this->holds(legal, moves[i]));
            EXPECT_EQ(std::count(moves.begin(), moves.end(), moves[i]), 1);
            EXPECT_EQ(game.is_noisy(position, moves[i]), i < noisy);
        }
        if constexpr (HasMoveCount<G>) {
            EXPECT_EQ(game.count_moves(position), legal.size());
        }
    });
}

TYPED_TEST(EveryGame, AnyCodeOrHandleYieldsALegalMoveOrNone) {
    using G = TypeParam;
    int seen = 0;
    this->for_positions(1200, [&](const G& game, const auto& position, const auto& legal) {
        ++seen;
        // A game that finds a move by listing them all is slow to ask 65,536 times.
        const int interval = std::derived_from<G, GridGame<G, typename G::Position>> ? 600 : 60;
        if (seen % interval != 0 && !(game.forced(position) && seen % 8 == 0)) return;
        int decoded = 0;
        for (int bits = 0; bits < 65536; ++bits) {
            if (const auto move = game.decode(position, static_cast<MoveCode>(bits))) {
                ++decoded;
                ASSERT_TRUE(this->holds(legal, *move)) << bits;
            }
            if (const auto move = game.find_move(position, static_cast<MoveHandle>(bits))) {
                ASSERT_TRUE(this->holds(legal, *move)) << bits;
            }
        }
        EXPECT_EQ(decoded, legal.size());
    });
}

TYPED_TEST(EveryGame, SearchKeysStayInRange) {
    using G = TypeParam;
    const auto below = [](int key, int limit) { return key >= 0 && key < limit; };
    this->for_positions(1500, [&](const G& game, const auto& position, const auto& legal) {
        EXPECT_TRUE(below(game.lookback(position), max_lookback + 1));
        for (const auto& move : legal) {
            EXPECT_TRUE(below(game.piece_to(position, move), game.traits().piece_to_count));
            EXPECT_TRUE(below(game.from_to(move), game.traits().from_to_count));
            EXPECT_TRUE(below(game.captured(position, move), game.traits().captured_count));
            const auto found = game.find_move(position, game.handle(move));
            EXPECT_TRUE(found && game.handle(*found) == game.handle(move));
        }
    });
}

TYPED_TEST(EveryGame, ChangesTurnThePieceSquaresIntoTheNextOnes) {
    using G = TypeParam;
    this->for_positions(400, [&](const G& game, const auto& position, const auto& legal) {
        const auto before = this->piece_squares_of(game, position);
        EXPECT_EQ(std::adjacent_find(before.begin(), before.end()), before.end());
        for (const auto& move : legal) {
            Changes changes;
            game.list_changes(position, move, changes);
            auto piece_squares = before;
            for (const PieceSquare removed : changes.removed) EXPECT_EQ(piece_squares.erase(removed), 1U);
            piece_squares.insert(changes.added.begin(), changes.added.end());
            EXPECT_EQ(piece_squares, this->piece_squares_of(game, game.play(position, move)));
        }
    });
}

class AnyGame : public testing::TestWithParam<const Rules*> {};

INSTANTIATE_TEST_SUITE_P(, AnyGame, testing::ValuesIn(all_games().begin(), all_games().end()),
                         [](const auto& game) { return std::string(game.param->info().name); });

constexpr std::array notations{Notation::plain, Notation::record, Notation::protocol};

TEST_P(AnyGame, PerftMatchesIndependentPrograms) {
    int rows = 0;
    for (const TableRow& row : read_table("perft.tsv")) {
        if (row.at("game") != GetParam()->info().name) continue;
        const auto board = board_at(row.at("game"), row.at("fen"));
        EXPECT_EQ(board->perft(std::stoi(row.at("depth"))), std::stoull(row.at("nodes"))) << row.at("fen");
        ++rows;
    }
    EXPECT_GT(rows, 0) << "add this game's counts to perft.tsv";
}

TEST_P(AnyGame, PositionsSurviveTextAndPacking) {
    for_random_boards(*GetParam(), 1500, [](const Board& board) {
        for (const Notation notation : notations) {
            const auto parsed = GetParam()->parse(board.position_text(notation), notation);
            ASSERT_TRUE(parsed) << board.position_text(notation) << ": " << parsed.error().message;
            // A Hub position has no room for a Frisian king's count of moves.
            const bool hub = notation == Notation::protocol && GetParam()->info().protocol == Protocol::hub;
            if (hub && board.position_text(Notation::plain).find('+') != std::string::npos) continue;
            ASSERT_EQ((*parsed)->hash(), board.hash()) << board.position_text(notation);
        }
        const PackedPosition packed = board.pack();
        const auto unpacked = GetParam()->unpack({packed.begin(), packed.end()});
        ASSERT_TRUE(unpacked) << unpacked.error().message;
        ASSERT_EQ((*unpacked)->position_text(Notation::plain), board.position_text(Notation::plain));
    });
}

TEST_P(AnyGame, MovesSurviveEveryNotation) {
    for_random_boards(*GetParam(), 500, [](const Board& board) {
        for (const MoveCode move : board.legal_moves()) {
            for (const Notation notation : notations) {
                const std::string text = board.move_text(move, notation);
                const auto parsed = board.parse_move(text, notation);
                ASSERT_TRUE(parsed && *parsed == move)
                    << text << " in " << board.position_text(Notation::plain);
            }
        }
    });
}

TEST_P(AnyGame, DamagedPositionsAreRefusedOrPlayable) {
    Random random(5);
    int refused = 0;
    const auto try_out = [&](const Result<std::unique_ptr<Board>>& board) {
        if (board) {
            EXPECT_EQ((*board)->perft(1), (*board)->legal_moves().size());
            (*board)->perft(2);
        } else {
            ++refused;
            EXPECT_NE(board.error().message, "");
        }
    };
    for_random_boards(*GetParam(), 2000, [&](const Board& board) {
        std::string text = board.position_text(Notation::plain);
        text[random.below(static_cast<std::uint32_t>(text.size()))] = random.pick(text);
        try_out(GetParam()->parse(text, Notation::plain));
        PackedPosition packed = board.pack();
        packed[random.between(0, packed.size() - 1)] ^= static_cast<std::uint8_t>(1 << random.below(8));
        try_out(GetParam()->unpack({packed.begin(), packed.end()}));
    });
    EXPECT_GT(refused, 100);
    EXPECT_FALSE(GetParam()->parse("", Notation::plain));
    EXPECT_FALSE(GetParam()->unpack({}));
}

TEST_P(AnyGame, ShapesStartFromTheMoversPieceAndCaptureTheOpponents) {
    for_random_boards(*GetParam(), 300, [](const Board& board) {
        const Diagram diagram = board.diagram();
        ASSERT_EQ(diagram.cells.size(), diagram.files * diagram.ranks);
        for (const MoveCode move : board.legal_moves()) {
            const MoveShape shape = board.shape(move);
            if (shape.path.empty() && board.move_text(move, Notation::plain) == "pass") continue;
            const Diagram::Cell& origin = diagram.cells.at(shape.path.at(0));
            ASSERT_EQ(origin.piece.empty(), !shape.drop.empty());
            ASSERT_TRUE(origin.piece.empty() || origin.side == board.mover());
            for (const int square : shape.captures) {
                ASSERT_TRUE(!diagram.cells.at(square).piece.empty() &&
                            diagram.cells[square].side != board.mover());
            }
        }
    });
}

TEST_P(AnyGame, BothSidesSeeTheSameInputsAtTheStartIfTheRulesTreatThemAlike) {
    const auto map = GetParam()->feature_map({});
    ASSERT_TRUE(map);
    const Snapshot start = GetParam()->start()->snapshot();
    std::array<std::multiset<int>, 2> inputs;
    for (const Side side : both_sides) {
        for (const PieceSquare piece_square : start.piece_squares) {
            inputs[index(side)].insert(
                map->input(map->perspective(side, start.king_squares[index(side)]), piece_square));
        }
    }
    const std::set<std::string_view> lopsided{"horde", "minishogi", "racingkings"};
    EXPECT_EQ(inputs[0] != inputs[1], lopsided.contains(GetParam()->info().name));
}

TEST_P(AnyGame, PositionsKeepWithinTheBoundsThatTheGameStates) {
    const auto map = GetParam()->feature_map({});
    for_random_boards(*GetParam(), 1500, [&](const Board& board) {
        ASSERT_FALSE(board.legal_moves().empty()) << "the verdict must end a game that has no legal move";
        const Snapshot position = board.snapshot();
        ASSERT_LE(position.pieces, map->max_pieces);
        ASSERT_LE(position.piece_squares.size(), map->max_piece_squares);
        for (const Side side : both_sides) {
            for (const PieceSquare piece_square : position.piece_squares) {
                ASSERT_LT(piece_square, map->piece_square_count());
                ASSERT_LT(
                    map->input(map->perspective(side, position.king_squares[index(side)]), piece_square),
                    map->inputs());
            }
        }
    });
}

TEST_P(AnyGame, APlaneHoldsOneKindOfPieceOnEverySquare) {
    const auto map = GetParam()->feature_map({});
    for_random_boards(*GetParam(), 200, [&](const Board& board) {
        std::map<std::string, int> by_label;
        for (const Diagram::Cell& cell : board.diagram().cells) {
            if (!cell.piece.empty()) ++by_label[cell.label];
        }
        std::map<int, int> by_plane;
        for (const PieceSquare piece_square : board.snapshot().piece_squares) {
            const int row = map->input({}, piece_square);
            for (const int plane : map->planes) {
                if (row >= plane && row < plane + std::ssize(map->squares)) ++by_plane[plane];
            }
        }
        std::array<std::multiset<int>, 2> counts;
        for (const auto& [label, count] : by_label) counts[0].insert(count);
        for (const auto& [plane, count] : by_plane) counts[1].insert(count);
        ASSERT_EQ(counts[0], counts[1]) << board.position_text(Notation::plain);
    });
}

TEST_P(AnyGame, TheStartAndTheSamplePositionsAreUnfinished) {
    EXPECT_FALSE(GetParam()->start()->verdict().over());
    for (const std::string_view text : GetParam()->info().sample_positions) {
        EXPECT_FALSE(board_at(GetParam()->info().name, text)->verdict().over()) << text;
    }
}

}  // namespace
}  // namespace nihilo

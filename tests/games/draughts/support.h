// Shared by the draughts tests.
#pragma once

#include <gtest/gtest.h>

#include <set>

#include "games/draughts/draughts.h"
#include "games/rules_of.h"
#include "support/boards.h"

namespace nihilo::draughts {

inline constexpr std::array<std::string_view, 5> variant_names{"english", "international", "brazilian",
                                                               "russian", "turkish"};

/// The tests compare variants, so they run only in a build that has all five.
class DraughtsTest : public testing::Test {
protected:
    void SetUp() override {
        for (const std::string_view name : variant_names) {
            if (!find_game(name)) GTEST_SKIP() << name << " is not in this build";
        }
    }
};

inline std::vector<std::string> moves_of(const Board& board, Notation notation = Notation::plain) {
    std::vector<std::string> texts;
    for (const MoveCode move : board.legal_moves()) texts.push_back(board.move_text(move, notation));
    return texts;
}

inline std::vector<std::string> moves_of(std::string_view game, std::string_view fen,
                                         Notation notation = Notation::plain) {
    return moves_of(*board_at(game, fen), notation);
}

inline std::string fen_after(std::string_view game, std::string_view fen, std::string_view moves = "") {
    return board_at(game, fen, moves)->position_text(Notation::plain);
}

inline std::multiset<int> inputs_of(const Board& board, const FeatureMap& map, Side side) {
    const Snapshot snapshot = board.snapshot();
    std::multiset<int> inputs;
    for (const PieceSquare piece_square : snapshot.piece_squares) {
        inputs.insert(map.input(map.perspective(side, snapshot.king_squares[index(side)]), piece_square));
    }
    return inputs;
}

inline const Draughts& game_of(const Board& board) {
    return static_cast<const RulesOf<Draughts>&>(board.rules()).game();
}

inline std::span<const Position> line_of(const Board& board) {
    return static_cast<const BoardOf<Draughts>&>(board).line();
}

/// The value of `no_score` if no rule applies.
inline int ruled_score(const Board& board, int ply) {
    return game_of(board).score_by_rule(line_of(board), Ply(ply)).value_or(no_score).value;
}

}  // namespace nihilo::draughts

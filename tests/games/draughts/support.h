// Shared by the draughts tests.
#pragma once

#include <gtest/gtest.h>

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

inline std::vector<std::string> moves_of(std::string_view game, std::string_view fen,
                                         Notation notation = Notation::plain) {
    const auto board = board_at(game, fen);
    std::vector<std::string> texts;
    for (const MoveCode move : board->legal_moves()) texts.push_back(board->move_text(move, notation));
    return texts;
}

inline std::string fen_after(std::string_view game, std::string_view fen, std::string_view moves = "") {
    return board_at(game, fen, moves)->position_text(Notation::plain);
}

}  // namespace nihilo::draughts

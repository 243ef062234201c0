// Shared by the tests of draughts games that a rules file defines.
#pragma once

#include "games/definitions/defined_games.h"
#include "games/draughts/support.h"

namespace nihilo::draughts {

class DefinedDraughtsTest : public DraughtsTest {
protected:
    void SetUp() override {
        DraughtsTest::SetUp();
        for (const std::string_view name : {"italian", "spanish", "pool", "frisian", "antidraughts"}) {
            if (!find_game(name)) GTEST_SKIP() << name << " is not in this build";
        }
    }
};

/// The game of the text's last section.
inline OwnedRules defined(std::string_view text) {
    const Result<OwnedRules> rules = compile_game(text, "", "my.ini");
    if (!rules) throw std::runtime_error(rules.error().message);
    return *rules;
}

inline std::unique_ptr<Board> board_of(const OwnedRules& rules, std::string_view fen,
                                       std::string_view moves = "") {
    auto board = rules->parse(fen, Notation::plain);
    if (!board) throw std::runtime_error(board.error().message);
    play_moves(**board, moves);
    return std::move(*board);
}

}  // namespace nihilo::draughts

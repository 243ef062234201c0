// What a `nihilo_engine*` points to.
#pragma once

#include <atomic>

#include "games/definitions/defined_games.h"
#include "nihilo.h"
#include "search/engine.h"
#include "search/score_scale.h"

namespace nihilo {

/// A `nihilo_game`, with the texts that it points to.
class GameNames {
public:
    explicit GameNames(const GameInfo& info)
        : texts_{std::string(info.name), std::string(info.family), std::string(info.title),
                 std::string(info.side_names[0]), std::string(info.side_names[1])},
          game_{texts_[0].c_str(),
                texts_[1].c_str(),
                texts_[2].c_str(),
                {texts_[3].c_str(), texts_[4].c_str()}} {}
    GameNames(const GameNames&) = delete;
    GameNames& operator=(const GameNames&) = delete;

    const nihilo_game& game() const { return game_; }

private:
    std::array<std::string, 5> texts_;
    nihilo_game game_;
};

}  // namespace nihilo

struct nihilo_engine {  // NOLINT(readability-identifier-naming): the C header names it.
    nihilo_engine(nihilo::OwnedRules game, std::size_t table_bytes)
        : owned_rules(std::move(game)),
          names(rules().info()),
          definition(rules().info().definition),
          board(rules().start()),
          verdict(board->verdict()),
          scale(rules(), evaluation),
          search(rules(), evaluation, table_bytes) {}

    const nihilo::Rules& rules() const { return *owned_rules; }

    nihilo_status fail(nihilo_status status, std::string message) {
        error = std::move(message);
        return status;
    }

    /// Must follow every change to `board`.
    void judge() {
        verdict = board->verdict();
        found = nullptr;
    }

    nihilo_status refuse_finished_game() {
        return fail(NIHILO_GAME_OVER, "the game is over: " + std::string(verdict.reason));
    }

    nihilo_status refuse_as_busy() { return fail(NIHILO_BUSY, nihilo_status_text(NIHILO_BUSY)); }

    nihilo::OwnedRules owned_rules;  ///< First, since what follows points to it.
    nihilo::GameNames names;
    std::string definition;
    std::unique_ptr<nihilo::Board> board;
    nihilo::Verdict verdict;
    nihilo::Evaluation evaluation;
    nihilo::ScoreScale scale;
    nihilo::Engine search;
    const nihilo::SearchResult* found = nullptr;  ///< By the latest search, while it holds for `board`.
    int variations = 0;  ///< How many that search was asked for. A handicap may have made it find more.
    nihilo::Random random{0};
    std::atomic<bool> searching = false;
    std::string error;

    /// What the latest call of each function pointed to.
    struct {
        std::string evaluation_name, position, reason, line, move_text, record_text;
        std::vector<nihilo_move> legal_moves, played_moves;
        nihilo::MoveShape shape;
        nihilo::Diagram diagram;
        std::vector<nihilo_square> squares;
        std::vector<nihilo_held> held;
        nihilo_board board{};
        std::array<std::vector<int>, 2> goals;
    } lent;
};

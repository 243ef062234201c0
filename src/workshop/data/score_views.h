// Whose view a file's scores take. Some programs write each score for the mover and some for White, in the
// same style. The signs tell: where one side is well ahead, they alternate in the first case and agree in the
// second.
#pragma once

#include "data/game_text.h"

namespace nihilo {

class ScoreViews {
public:
    /// A `chosen` view holds for every style that has no fixed one, whatever the signs.
    explicit ScoreViews(std::optional<ScoreView> chosen = {}) : chosen_(chosen) {}

    /// Takes in the evidence of a game. All of a file's games come before the first call below.
    void count(const TextGame& game);

    /// One for each move, for its mover, of the position before it. `no_score` where none is given, or
    /// where the view cannot be told.
    std::vector<Score> scores_of(const TextGame& game) const {
        return scores_of(game, game.board->moves().size());
    }
    /// The same for a game of that length, which needs no board.
    std::vector<Score> scores_of(const TextGame& game, std::size_t plies) const;
    /// Whether the last scores speak against a result that the rules did not give, as when a player resigns a
    /// queen up. This rests on the game alone, so it may be asked at any time.
    bool belie_result(const TextGame& game) const;
    void add_to(ReadingReport& report) const;

private:
    /// Pairs of scores on consecutive moves, by the view that their signs suggest.
    using Votes = std::array<std::uint64_t, 2>;

    struct Amounts {
        std::uint64_t games = 0;
        std::uint64_t scores = 0;
    };
    struct Evidence {
        Votes votes{};
        std::array<Amounts, 2> clear;  ///< By the view that a game's own signs show.
        Amounts unclear;
    };

    bool needs_signs(const TextGame& game, ScoreStyle style) const;
    std::optional<ScoreView> view_by_signs(ScoreStyle style, std::optional<ScoreView> of_game) const;
    std::optional<ScoreView> view_of(const TextGame& game, ScoreStyle style) const;

    std::optional<ScoreView> chosen_;
    std::array<Evidence, score_style_count> evidence_;  ///< By style.
};

}  // namespace nihilo

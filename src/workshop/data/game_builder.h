// What the readers of PGN, PDN and CSA share: a game that is put together as its text goes by.
#pragma once

#include "data/game_text.h"

namespace nihilo {

/// After a fault, positions and moves are ignored, so a reader simply goes on to the game's end.
class GameBuilder {
public:
    GameBuilder(const Rules& rules, std::int64_t line) { game_ = {.board = rules.start(), .line = line}; }

    const Board& board() const { return *game_.board; }
    std::int64_t line() const { return game_.line; }
    bool has_moves() const { return !board().moves().empty(); }
    bool failed() const { return game_.fault.has_value(); }
    TextLayout& layout() { return game_.layout; }

    void fail(Skip cause, std::int64_t line, std::string message);
    void name_rules(const Rules* rules) { game_.named_rules = rules; }
    void set_position(std::string_view text, std::int64_t line);
    /// `move` is what parsing it gave, and `offset` is its place in the text.
    void play(const Result<MoveCode>& move, std::int64_t line, std::size_t offset);
    /// One that follows the last move, or stands before the first.
    void add_comment(const MoveComment& comment, std::string_view text, std::int64_t line);
    void set_event(std::string_view event) {
        game_.by_nihilo = event.starts_with("Nihilo ");
        game_.was_data = event == converted_event;
    }

    /// `texts` are the two players' ratings as they are written, or empty.
    void check_ratings(const RatingRange& range, std::array<std::string_view, 2> texts);

    /// The record says that the clock, a forfeit or a fault ended the game.
    void end_off_the_board(std::int64_t line, std::string_view words);
    /// The record gives two different results.
    void contradict(std::int64_t line, std::string message);
    /// Holds the `stated` result, which may be `ongoing`, against the last position.
    TextGame finish(Outcome stated);

private:
    void close_comments();

    TextGame game_;
    Side last_mover_ = Side::first;
    std::vector<LineRemark> unread_on_move_;
    bool move_has_score_ = false;
};

void read_pgn_or_pdn(std::string_view text, const Rules& rules, const VisitGame& visit,
                     std::int64_t first_line, const GameFilter& filter);
void read_csa(std::string_view text, const Rules& rules, const VisitGame& visit, std::int64_t first_line,
              const GameFilter& filter);

}  // namespace nihilo

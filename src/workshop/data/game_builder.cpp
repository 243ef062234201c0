#include "data/game_builder.h"

#include <fmt/format.h>

#include <utility>

#include "core/text.h"
#include "data/game_names.h"
#include "data/game_record.h"
#include "system/errors.h"

namespace nihilo {
namespace {

std::string outcome_in_words(const GameInfo& info, Outcome outcome) {
    if (outcome == Outcome::draw) return "a draw";
    return fmt::format("a win for {}", info.side_names[outcome == Outcome::first_wins ? 0 : 1]);
}

/// A comment may be wrapped over lines.
std::string quote_on_one_line(std::string_view text) {
    return quote(fmt::format("{}", fmt::join(split_words(text), " ")));
}

}  // namespace

void GameBuilder::fail(Skip cause, std::int64_t line, std::string message) {
    if (!failed()) game_.fault = {cause, {line, std::move(message)}};
}

void GameBuilder::set_position(std::string_view text, std::int64_t line) {
    if (failed()) return;
    const Rules& rules = board().rules();
    auto parsed = rules.parse(text, Notation::record);
    if (!parsed) {
        fail(Skip::bad_position, line,
             parsed.error().message + hint_of_related_game(rules, text, Notation::record));
        return;
    }
    game_.board = std::move(*parsed);
    game_.written_scores.clear();
    if (std::string note = rules.position_note(text, Notation::record); !note.empty())
        game_.mending = {line, std::move(note)};
}

void GameBuilder::play(const Result<MoveCode>& move, std::int64_t line, std::size_t offset) {
    if (failed()) return;
    close_comments();
    last_mover_ = board().mover();
    if (!move || !game_.board->play(*move)) {
        const std::string position = board().position_text(Notation::plain);
        std::string message = move.error().message;
        if (message.find(position) == message.npos) message += " in " + position;
        if (game_.mending)
            message += fmt::format(", after line {}: {}", game_.mending->line, game_.mending->text);
        fail(Skip::illegal_move, line, std::move(message));
    } else if (board().moves().size() > max_game_plies) {
        fail(Skip::too_long, line, fmt::format("the game is longer than {} plies", max_game_plies));
    } else {
        game_.layout.moves.push_back(offset);
    }
}

void GameBuilder::add_comment(const MoveComment& comment, std::string_view text, std::int64_t line) {
    if (failed()) return;
    if (!comment.understood && has_moves()) unread_on_move_.push_back({line, quote_on_one_line(text)});
    const bool after = scores_position_after(comment.style);
    if (comment.score == no_score || !(has_moves() || after)) return;
    move_has_score_ = true;
    game_.written_scores.push_back({.ply = board().moves().size() - (after ? 0 : 1),
                                    .mover = after ? board().mover() : last_mover_,
                                    .writer = last_mover_,
                                    .style = comment.style,
                                    .score = comment.score});
}

/// Beside a comment that gives the move's score, the others have lost nothing.
void GameBuilder::close_comments() {
    if (!move_has_score_ && !game_.by_nihilo)
        game_.unread_comments.insert(game_.unread_comments.end(), unread_on_move_.begin(),
                                     unread_on_move_.end());
    unread_on_move_.clear();
    move_has_score_ = false;
}

void GameBuilder::check_ratings(const RatingRange& range, std::array<std::string_view, 2> texts) {
    if (range.is_open()) return;
    for (const std::string_view text : texts) {
        // Servers add a fraction, or a `?` while a rating is provisional. An unknown one is 0, `?` or `-`.
        const std::int64_t rating = parse_integer(trim(text.substr(0, text.find_first_of(".?")))).value_or(0);
        if (rating <= 0 || rating > 100'000) return fail(Skip::no_rating, game_.line, "");
        if (!range.holds(static_cast<int>(rating)))
            return fail(Skip::rating, game_.line, std::to_string(rating));
    }
}

void GameBuilder::end_off_the_board(std::int64_t line, std::string_view words) {
    if (!game_.unusable_result)
        game_.unusable_result = {Skip::off_the_board, {line, quote_on_one_line(words)}};
}

void GameBuilder::contradict(std::int64_t line, std::string message) {
    game_.unusable_result = {Skip::contradicted_result, {line, std::move(message)}};
}

TextGame GameBuilder::finish(Outcome stated) {
    close_comments();
    const Verdict verdict = board().verdict();
    std::optional<GameFlaw>& flaw = game_.unusable_result;
    game_.outcome = stated == Outcome::ongoing ? verdict.outcome : stated;
    if (flaw && flaw->cause == Skip::contradicted_result) {
        game_.outcome = Outcome::ongoing;
    } else if (verdict.over() && verdict.outcome == game_.outcome) {
        flaw.reset();  // The board produced this result, whatever else is said.
    } else if (verdict.over() && !flaw) {
        const GameInfo& info = board().rules().info();
        contradict(game_.line, fmt::format("the result is {}, but the last position is {} ({})",
                                           outcome_in_words(info, stated),
                                           outcome_in_words(info, verdict.outcome), verdict.reason));
    } else if (game_.outcome == Outcome::ongoing && !flaw) {
        flaw = {Skip::no_result, {game_.line, ""}};
    }
    return std::move(game_);
}

void read_games(std::string_view text, const Rules& rules, const VisitGame& visit, std::int64_t first_line,
                const GameFilter& filter) {
    const auto read = rules.info().record_format == RecordFormat::csa ? read_csa : read_pgn_or_pdn;
    read(text, rules, visit, first_line, filter);
}

std::vector<TextGame> read_games(std::string_view text, const Rules& rules, const std::string& source) {
    std::vector<TextGame> games;
    read_games(text, rules, [&](TextGame game) {
        if (game.fault)
            throw InputError(
                fmt::format("{}: line {}: {}", source, game.fault->remark.line, game.fault->remark.text));
        games.push_back(std::move(game));
    });
    return games;
}

}  // namespace nihilo

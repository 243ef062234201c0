// Reads shogi games in the CSA format. A line holds statements with commas between: first the names and the
// position, then the moves with their times and comments, and last an ending such as %TORYO.
#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/game_builder.h"
#include "data/game_tokens.h"

namespace nihilo {
namespace {

enum class CsaResult : std::uint8_t { mover_loses, draw, declaration, off_the_board };

struct CsaEnding {
    std::string_view statement;
    CsaResult result;
};

/// Any other ending, such as %CHUDAN for an interruption, leaves the result to the last position.
constexpr auto csa_endings = std::to_array<CsaEnding>({
    {"%TORYO", CsaResult::mover_loses},  // Resignation.
    {"%TSUMI", CsaResult::mover_loses},  // Mate.
    {"%SENNICHITE", CsaResult::draw},    // Repetition.
    {"%JISHOGI", CsaResult::draw},       // Impasse.
    {"%HIKIWAKE", CsaResult::draw},
    {"%MAX_MOVES", CsaResult::draw},
    {"%KACHI", CsaResult::declaration},
    {"%TIME_UP", CsaResult::off_the_board},
    {"%ILLEGAL_MOVE", CsaResult::off_the_board},
    // These name the offender. Perpetual check is written so too, and then the board bears the result out.
    {"%+ILLEGAL_ACTION", CsaResult::off_the_board},
    {"%-ILLEGAL_ACTION", CsaResult::off_the_board},
});

/// A server has many names for faults and fouls, and few for the ordinary endings.
bool summary_is_of_the_board(std::string_view ending) {
    constexpr auto endings = std::to_array<std::string_view>(
        {"toryo", "tsumi", "kachi", "sennichite", "jishogi", "hikiwake", "draw", "max_moves", "max moves"});
    return std::ranges::count(endings, lower_case(trim(ending))) > 0;
}

class CsaGameReader {
public:
    CsaGameReader(std::string_view text, const Rules& rules, const VisitGame& visit,
                  const RatingRange& ratings)
        : text_(text), rules_(rules), visit_(visit), ratings_(ratings) {}

    void run(std::int64_t first_line) {
        line_ = first_line;
        for_each_csa_statement(text_, [&](std::string_view statement) {
            const std::size_t offset = statement.data() - text_.data();
            line_ += std::ranges::count(text_.substr(offset_, offset - offset_), '\n');
            offset_ = offset;
            read_statement(statement);
        });
        offset_ = text_.size();
        finish();
    }

private:
    enum class Stage : std::uint8_t { header, moves, ended };

    void finish() {
        if (game_) {
            set_up();
            game_->layout().end = offset_;
            visit_(game_->finish(stated_));
        }
        game_.reset();
        stage_ = Stage::header;
        stated_ = Outcome::ongoing;
        position_.clear();
        rating_texts_ = {};
    }

    GameBuilder& game() { return game_ ? *game_ : game_.emplace(rules_, line_); }

    void read_statement(std::string_view statement) {
        if (statement[0] == '#') return;
        const char kind = statement[0];
        // Files that were joined have no "/" between their games.
        if (statement == "/" || kind == 'V' || (stage_ != Stage::header && (kind == 'N' || kind == 'P')))
            finish();

        if (kind == '\'') {
            read_rating(statement);
            if (game_) read_comment(statement.substr(1));
        } else if (kind == 'P' || statement == "+" || statement == "-") {
            read_position_line(statement);
        } else if (kind == '+' || kind == '-') {
            read_move(statement);
        } else if (kind == '%') {
            read_ending(statement);
        } else if (statement.starts_with("$EVENT:")) {
            game().set_event(statement.substr(7));
        } else if (kind != 'V' && kind != 'N' && kind != '$' && kind != 'T' && statement != "/") {
            game().fail(Skip::malformed, line_, quote(statement) + " is not a CSA statement");
        }
    }

    void read_position_line(std::string_view statement) {
        if (stage_ != Stage::header) game().fail(Skip::malformed, line_, quote(statement) + " is not a move");
        game();
        if (position_.empty()) position_line_ = line_;
        position_.append(statement).append("\n");
    }

    /// A bare list of moves begins at the usual start.
    void set_up() {
        if (stage_ != Stage::header) return;
        stage_ = Stage::moves;
        game().check_ratings(ratings_, rating_texts_);
        if (!position_.empty()) game().set_position(position_, position_line_);
    }

    void read_move(std::string_view statement) {
        if (stage_ == Stage::ended) finish();
        set_up();
        if (!game().failed())
            game().play(game().board().parse_move(statement, Notation::record), line_, offset_);
    }

    /// Floodgate writes `'black_rate:NAME:3512.0` before the moves.
    void read_rating(std::string_view comment) {
        const bool black = comment.starts_with("'black_rate:");
        if (black || comment.starts_with("'white_rate:"))
            rating_texts_[black ? 0 : 1] = comment.substr(comment.rfind(':') + 1);
    }

    void read_comment(std::string_view comment) {
        // Floodgate's server writes %TORYO also for a lost connection, and tells the truth in its summary.
        if (comment.starts_with("summary:") && !summary_is_of_the_board(split(comment, ':')[1]))
            game_->end_off_the_board(line_, comment);
        if (stage_ == Stage::moves) game_->add_comment(read_csa_comment(comment), comment, line_);
    }

    void read_ending(std::string_view statement) {
        if (stage_ == Stage::ended) return;
        set_up();
        stage_ = Stage::ended;
        const Board& board = game().board();
        const auto* ending = std::ranges::find(csa_endings, statement, &CsaEnding::statement);
        if (ending == csa_endings.end()) return;
        if (ending->result == CsaResult::mover_loses) stated_ = win_for(opponent(board.mover()));
        if (ending->result == CsaResult::draw) stated_ = Outcome::draw;
        if (ending->result == CsaResult::declaration) stated_ = win_for(board.mover());
        if (statement.ends_with("ACTION"))
            stated_ = win_for(statement[1] == '+' ? Side::second : Side::first);
        // A false declaration loses, so one counts only if the board bears it out.
        if (ending->result == CsaResult::off_the_board || ending->result == CsaResult::declaration)
            game().end_off_the_board(line_, statement);
    }

    std::string_view text_;
    const Rules& rules_;
    const VisitGame& visit_;
    const RatingRange ratings_;
    std::array<std::string_view, 2> rating_texts_;
    std::optional<GameBuilder> game_;
    Stage stage_ = Stage::header;
    Outcome stated_ = Outcome::ongoing;
    std::string position_;
    std::int64_t position_line_ = 0;
    std::int64_t line_ = 0;
    std::size_t offset_ = 0;  ///< Of the statement that is being read.
};

}  // namespace

void read_csa(std::string_view text, const Rules& rules, const VisitGame& visit, std::int64_t first_line,
              const GameFilter& filter) {
    CsaGameReader(text, rules, visit, filter.ratings).run(first_line);
}

}  // namespace nihilo

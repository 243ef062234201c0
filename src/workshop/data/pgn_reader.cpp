// Reads games as PGN or PDN, which share their shape: tags in brackets, then moves and comments, then a
// result.
#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "core/text.h"
#include "data/game_builder.h"
#include "data/game_names.h"
#include "data/game_record.h"
#include "data/game_tokens.h"
#include "data/short_captures.h"
#include "data/turned_notation.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// Some draughts tournaments share ten points, as in `4-6`.
bool shares_ten_points(std::string_view text) {
    const auto parts = split(text, '-');
    return parts.size() == 2 && parts[0].size() <= 2 && parts[1].size() <= 2 &&
           parse_integer(parts[0]).value_or(100) + parse_integer(parts[1]).value_or(100) == 10;
}

/// As in Connect Four, where a move is a column's number.
bool moves_are_numbers(const Rules& rules) {
    const std::unique_ptr<Board> board = rules.start();
    return std::ranges::any_of(board->legal_moves(), [&](MoveCode move) {
        return parse_integer(board->move_text(move, Notation::record)).has_value();
    });
}

class PgnReader {
public:
    PgnReader(std::string_view text, const Rules& rules, const VisitGame& visit, std::int64_t first_line,
              const GameFilter& filter)
        : text_(text), rules_(rules), tokens_(text, format_, first_line), visit_(visit), filter_(filter) {}

    void run() {
        for (GameToken token = tokens_.next(); token.kind != Kind::end; token = tokens_.next()) {
            // A word can only end a game, and any other token only begin the next.
            game_end_ = offset_of(token) + (token.kind == Kind::word ? token.source.size() : 0);
            if (token.kind == Kind::tag || token.kind == Kind::bad_tag) read_tag(token);
            if (token.kind == Kind::setup) read_setup(token);
            if (token.kind == Kind::comment) read_comment(token);
            if (token.kind == Kind::word || (token.kind == Kind::number && moves_are_numbers_))
                read_word(token);
            if (token.kind == Kind::fault) movetext(token).fail(Skip::malformed, token.line, token.text);
            // Lists of openings often have neither tags nor results between their games.
            if (token.kind == Kind::first_number && tags_.empty() && in_movetext_) finish();
        }
        game_end_ = text_.size();
        finish();
    }

private:
    using Kind = GameToken::Kind;

    struct TagMeaning {
        bool suits = false;
        const Rules* other_game = nullptr;  ///< If it does not suit, and the game is known.
    };

    std::size_t offset_of(const GameToken& token) const { return token.source.data() - text_.data(); }

    GameBuilder& game(const GameToken& token) { return game_ ? *game_ : game_.emplace(rules_, token.line); }
    GameBuilder& movetext(const GameToken& token) {
        GameBuilder& builder = game(token);
        if (std::exchange(in_movetext_, true)) return builder;
        check_variant();
        game_->check_ratings(filter_.ratings, {rating_of("white"), rating_of("black")});
        return *game_;
    }

    std::string_view tag(const std::string& name) const {
        const auto found = tags_.find(name);
        return found == tags_.end() ? std::string_view() : found->second.text;
    }

    /// PGN has WhiteElo, and PDN WhiteRating.
    std::string_view rating_of(const std::string& colour) const {
        return tags_.contains(colour + "elo") ? tag(colour + "elo") : tag(colour + "rating");
    }

    void hand_over(Outcome stated) {
        game_->layout().end = game_end_;
        game_->layout().turned = turned_;
        visit_(game_->finish(stated));
        game_.reset();
        closing_comments_.clear();
        null_move_.reset();
        position_ = {};
        in_movetext_ = turned_ = false;
    }

    /// `terminator` is the result that follows the moves, if there is one.
    void finish(const GameToken& terminator = {}) {
        const Outcome by_tag = usual_result(tag("result"), rules_.info()).value_or(Outcome::ongoing);
        const Outcome by_terminator = usual_result(terminator.text, rules_.info()).value_or(Outcome::ongoing);
        if (game_) {
            if (!in_movetext_) check_variant();
            note_ending();
            if (by_tag != by_terminator && by_tag != Outcome::ongoing && by_terminator != Outcome::ongoing) {
                game_->contradict(terminator.line,
                                  fmt::format("the Result tag says {}, but the moves end with {}",
                                              tag("result"), terminator.text));
            }
            hand_over(by_tag == Outcome::ongoing ? by_terminator : by_tag);
        }
        tags_.clear();
    }

    void note_ending() {
        for (const char* name : {"termination", "terminationdetails"}) {
            if (termination_is_off_the_board(tag(name)))
                game_->end_off_the_board(tags_[name].line, tag(name));
        }
        for (const GameToken& comment : closing_comments_) {
            if (comment_is_off_the_board(comment.text)) game_->end_off_the_board(comment.line, comment.text);
        }
    }

    void read_tag(const GameToken& token) {
        const bool begins_a_game = token.name == "event" || token.name == "fen";
        if (in_movetext_ || (begins_a_game && tags_.contains(token.name))) finish();
        tags_[token.name] = token;
        GameBuilder& builder = game(token);
        if (token.kind == Kind::bad_tag) builder.fail(Skip::malformed, token.line, token.text);
        if (token.name == "event") builder.set_event(token.text);
        const bool position =
            token.name == "fen" || (token.name == "setup" && token.text.find(':') != token.text.npos);
        if (position && !token.text.empty()) set_position(token);
    }

    void set_position(const GameToken& token) {
        position_ = token;
        game_->set_position(token.text, token.line);
    }

    TagMeaning meaning_of(const std::string& tag) {
        if (const auto known = meanings_.find(tag); known != meanings_.end()) return known->second;
        const bool suits = tag.empty() ? !filter_.needs_tag : tag_suits(rules_, tag);
        return meanings_[tag] = {suits, suits ? nullptr : game_meant_by_tag(format_, tag)};
    }

    /// Once all the tags are read. A refusal replaces any earlier fault, since another game's position is no
    /// wonder.
    void check_variant() {
        const bool by_type =
            format_ == RecordFormat::pdn && !variant_outranks_type(tag("variant"), tag("gametype"));
        const auto found = tags_.find(by_type ? "gametype" : "variant");
        const std::string text = found == tags_.end() ? "" : found->second.text;
        const auto [suits, other_game] = meaning_of(text);
        if (suits) return;
        std::string message =
            text.empty() ? fmt::format("the game has no Variant tag, as those of {} do", rules_.info().title)
                         : fmt::format("the game is of type {}, not {}", quote(text), rules_.info().title);
        message += other_game == nullptr ? "; a game that is not built in needs --rules"
                                         : fmt::format("; --game {} reads it", other_game->info().name);
        const std::int64_t line = found == tags_.end() ? game_->line() : found->second.line;
        game_.emplace(rules_, line).fail(Skip::other_game, line, std::move(message));
        game_->name_rules(other_game);
    }

    /// A board cannot jump, so the moves before a new position are a game of their own.
    void read_setup(const GameToken& setup) {
        const bool is_sequel = game_ && game_->has_moves() && !game_->failed();
        if (is_sequel) {
            game_->layout().goes_on = true;
            hand_over(Outcome::ongoing);
        }
        movetext(setup).layout().is_sequel |= is_sequel;
        set_position(setup);
    }

    void read_comment(const GameToken& comment) {
        if (!game_ || game_->failed()) return;
        if (!null_move_)
            game_->add_comment(read_move_comment(comment.text, game_->board().mover()), comment.text,
                               comment.line);
        if (game_->has_moves()) closing_comments_.push_back(comment);
    }

    bool game_goes_on() const { return GameTokens(tokens_).next_past_comments().kind == Kind::word; }

    void read_word(const GameToken& word) {
        if (usual_result(word.text, rules_.info())) {
            const bool marks_forced_move = word.text == "*" && format_ == RecordFormat::pdn && game_goes_on();
            if (marks_forced_move) return;
            while (tokens_.comment_follows_on_line()) closing_comments_.push_back(tokens_.next());
            finish(word);
            closing_comments_.clear();
        } else if (is_null_move(word.text) || std::ranges::any_of(word.text, is_alphanumeric)) {
            if (!movetext(word).failed()) read_move(word);  // The other words are annotations, such as +-.
        }
    }

    std::string move_text(const GameToken& word) const {
        return turned_ ? turned_squares(word.text) : word.text;
    }

    /// The words up to the game's end, which stay unread.
    std::vector<std::string> later_moves() const {
        std::vector<std::string> moves;
        GameTokens ahead = tokens_;
        for (GameToken token = ahead.next_past_comments(); token.kind == Kind::word;
             token = ahead.next_past_comments()) {
            if (usual_result(token.text, rules_.info()) || moves.size() == max_game_plies) break;
            if (std::ranges::any_of(token.text, is_alphanumeric)) moves.push_back(move_text(token));
        }
        return moves;
    }

    Result<MoveCode> parse_move(const Board& board, const GameToken& word) const {
        Result<MoveCode> move = board.parse_move(move_text(word), Notation::record);
        if (move || format_ != RecordFormat::pdn) return move;
        const std::vector<MoveCode> candidates = moves_with_same_ends(board, move_text(word));
        const auto fitting =
            candidates.size() > 1 ? move_that_fits(board, candidates, later_moves()) : std::nullopt;
        return fitting ? Result<MoveCode>(*fitting) : move;
    }

    void read_move(const GameToken& word) {
        if (!game_->has_moves() && !turned_) turn_if_needed(word);
        const Board& board = game_->board();
        const Result<MoveCode> move = parse_move(board, word);
        if (!move && is_null_move(word.text)) {
            // Before the first move, it may only stand in for that of the side that is not to move.
            if (!null_move_ && (game_->has_moves() || board.mover() == Side::first)) null_move_ = word;
        } else if ((tag("result") == word.text || (!move && shares_ten_points(word.text))) &&
                   !game_goes_on()) {
            finish();
        } else if (null_move_) {  // It does no harm after the last real move.
            game_->fail(Skip::null_move, null_move_->line,
                        quote(null_move_->text) + " is a null move, or one left out");
        } else {
            game_->play(move, word.line, offset_of(word));
            closing_comments_.clear();
        }
    }

    void turn_if_needed(const GameToken& first_move) {
        if (format_ != RecordFormat::pdn) return;
        turned_ = is_turned(rules_, {tag("gametype"), tag("variant"), position_.text, first_move.text});
        if (turned_ && !position_.text.empty())
            game_->set_position(turned_position(rules_, position_.text), position_.line);
    }

    std::string_view text_;
    const Rules& rules_;
    const RecordFormat format_ = rules_.info().record_format;
    const bool moves_are_numbers_ = moves_are_numbers(rules_);
    GameTokens tokens_;
    const VisitGame& visit_;
    const GameFilter filter_;

    std::map<std::string, TagMeaning, std::less<>> meanings_;  ///< Looking a name up takes a while.
    std::optional<GameBuilder> game_;                          ///< None between games.
    std::map<std::string, GameToken> tags_;
    std::vector<GameToken> closing_comments_;  ///< Those since the last move.
    GameToken position_;                       ///< Without text for a game from the usual start.
    std::optional<GameToken> null_move_;
    std::size_t game_end_ = 0;  ///< Its offset, if the game should end at this token.
    bool in_movetext_ = false;
    bool turned_ = false;
};

}  // namespace

void read_pgn_or_pdn(std::string_view text, const Rules& rules, const VisitGame& visit,
                     std::int64_t first_line, const GameFilter& filter) {
    PgnReader(text, rules, visit, first_line, filter).run();
}

}  // namespace nihilo

#include <fmt/core.h>

#include <map>

#include "core/text.h"
#include "data/game_record.h"
#include "data/game_text.h"
#include "data/game_tokens.h"
#include "data/outside_scores.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

/// Empty for text that is no usual result, and `ongoing` for a result that names no winner or draw.
std::optional<Outcome> usual_result(std::string_view text, RecordFormat format) {
    if (text == "1-0" || text == "2-0") return Outcome::first_wins;
    if (text == "0-1" || text == "0-2") return Outcome::second_wins;
    if (text == "1/2-1/2" || text == "1-1" || text == "1/2" || text == "½-½") return Outcome::draw;
    if (text == "*" || (text == "0-0" && format == RecordFormat::pdn)) return Outcome::ongoing;
    return std::nullopt;
}

/// Some draughts tournaments share ten points, as in `4-6`.
bool shares_ten_points(std::string_view text) {
    const auto parts = split(text, '-');
    return parts.size() == 2 && parts[0].size() <= 2 && parts[1].size() <= 2 &&
           parse_integer(parts[0]).value_or(100) + parse_integer(parts[1]).value_or(100) == 10;
}

/// `[%eval]` is for the first side, in the position after the move.
Score score_of_eval_command(std::string_view value, Side mover) {
    const bool mate = value.starts_with('#');
    const std::optional<double> number = parse_decimal(value.substr(mate));
    if (!number) return no_score;
    const double amount = mover == Side::first ? *number : -*number;
    if (!mate) return outside_evaluation(amount * 100);
    return outside_mate_in_plies(value == "#0" ? 1 : 2 * amount + (amount > 0 ? 1 : 0));
}

Score score_in_comment(std::string_view comment, Side mover) {
    constexpr std::string_view command = "[%eval ";
    if (const std::size_t at = comment.find(command); at != comment.npos) {
        const std::string_view value = trim(comment.substr(at + command.size()));
        return score_of_eval_command(value.substr(0, value.find_first_of(",] ")), mover);
    }
    const std::size_t slash = comment.find('/');
    if (slash == comment.npos) return no_score;
    const std::string_view value = trim(comment.substr(0, slash));
    if (value.starts_with("+M") || value.starts_with("-M")) {
        const std::optional<double> plies = parse_decimal(value.substr(2));
        return plies ? outside_mate_in_plies(value[0] == '+' ? *plies : -*plies) : no_score;
    }
    // Without its point it would be a fraction, as in {1/2-1/2}.
    const std::optional<double> pawns = value.find('.') == value.npos ? std::nullopt : parse_decimal(value);
    return pawns ? outside_evaluation(*pawns * 100) : no_score;
}

bool variant_suits(const GameToken& tag, const GameInfo& info) {
    if (tag.text.empty() || tag.text == "?") return true;
    if (info.record_format == RecordFormat::pdn)
        return tag.name != "gametype" || trim(split(tag.text, ',')[0]) == info.record_variant;
    if (tag.name != "variant") return true;
    if (info.family != "chess") return lower_case(tag.text) == lower_case(info.record_variant);
    // Whether castling is that of Chess960 shows in the FEN tag.
    const std::string name = lower_case(tag.text);
    return name == "standard" || name == "normal" || name == "chess" || name == "from position" ||
           names_chess960(name);
}

class GameReader {
public:
    GameReader(GameTokens tokens, const Rules& rules, const std::function<void(TextGame)>& visit)
        : tokens_(std::move(tokens)), rules_(rules), visit_(visit) {}

    void run() {
        using Kind = GameToken::Kind;
        for (GameToken token = tokens_.next(); token.kind != Kind::end; token = tokens_.next()) {
            if (token.kind == Kind::tag) read_tag(token);
            if (token.kind == Kind::setup) read_setup(token);
            if (token.kind == Kind::comment) read_comment(token);
            if (token.kind == Kind::word) read_word(token);
            // Lists of openings often have neither tags nor results between their games.
            if (token.kind == Kind::first_number && tags_.empty() && has_moves()) finish(Outcome::ongoing);
        }
        finish(Outcome::ongoing);
    }

private:
    bool has_moves() const { return !game_.scores.empty(); }

    void begin(int line) {
        if (!game_.board) game_ = {.board = rules_.start(), .line = line};
    }

    void hand_over(Outcome outcome) {
        game_.outcome = outcome == Outcome::ongoing ? game_.board->verdict().outcome : outcome;
        visit_(std::exchange(game_, {}));
        after_unknown_move_ = false;
    }

    void finish(Outcome by_terminator) {
        const Outcome by_tag = usual_result(tags_["result"], format_).value_or(Outcome::ongoing);
        const Outcome stated = by_tag == Outcome::ongoing ? by_terminator : by_tag;
        const bool contradicted = by_terminator != Outcome::ongoing && by_terminator != stated;
        if (game_.board) hand_over(contradicted ? Outcome::ongoing : stated);
        tags_.clear();
    }

    void set_position(const GameToken& token) {
        auto board = rules_.parse(token.text, Notation::record);
        if (!board) tokens_.fail(token.line, "FEN: " + board.error().message);
        game_.board = std::move(*board);
    }

    void read_tag(const GameToken& tag) {
        const bool begins_a_game = tag.name == "event" || tag.name == "fen";
        if (has_moves() || (begins_a_game && tags_.contains(tag.name))) finish(Outcome::ongoing);
        begin(tag.line);
        tags_[tag.name] = tag.text;
        if (!variant_suits(tag, rules_.info())) {
            tokens_.fail(tag.line,
                         fmt::format("the game is of type {}, not {}", quote(tag.text), rules_.info().title));
        }
        const bool position =
            tag.name == "fen" || (tag.name == "setup" && tag.text.find(':') != tag.text.npos);
        if (position && !tag.text.empty()) set_position(tag);
    }

    /// A board cannot jump, so the moves before a new position are a game of their own.
    void read_setup(const GameToken& setup) {
        if (has_moves()) hand_over(Outcome::ongoing);
        begin(setup.line);
        set_position(setup);
    }

    void read_comment(const GameToken& comment) {
        if (has_moves() && game_.scores.back() == no_score)
            game_.scores.back() = score_in_comment(comment.text, opponent(game_.board->mover()));
    }

    bool game_goes_on() const { return tokens_.peek().kind == GameToken::Kind::word; }

    void read_word(const GameToken& word) {
        const std::string& text = word.text;
        if (const std::optional<Outcome> result = usual_result(text, format_)) {
            const bool marks_forced_move = text == "*" && format_ == RecordFormat::pdn && game_goes_on();
            if (!marks_forced_move) finish(*result);
        } else if (text == "-" || text == "--") {
            // Before the first move, it only stands in for that of the side that is not to move.
            begin(word.line);
            after_unknown_move_ = has_moves() || game_.board->mover() == Side::first;
        } else if (std::ranges::any_of(text, is_alphanumeric)) {  // The rest are annotations, such as +-.
            read_move(word);
        }
    }

    void read_move(const GameToken& word) {
        begin(word.line);
        const Result<MoveCode> move = game_.board->parse_move(word.text, Notation::record);
        const bool is_tagged = tags_.contains("result") && tags_.at("result") == word.text;
        if ((is_tagged || (!move && shares_ten_points(word.text))) && !game_goes_on()) {
            finish(Outcome::ongoing);
            return;
        }
        if (after_unknown_move_)
            tokens_.fail(word.line, quote(word.text) + " follows a move that is left out");
        if (!move || !game_.board->play(*move)) {
            tokens_.fail(word.line, fmt::format("{} (the position is {})", move.error().message,
                                                game_.board->position_text(Notation::plain)));
        }
        game_.scores.push_back(no_score);
        if (game_.scores.size() > max_game_plies)
            tokens_.fail(word.line, fmt::format("the game is longer than {} plies", max_game_plies));
    }

    GameTokens tokens_;
    const Rules& rules_;
    const RecordFormat format_ = rules_.info().record_format;
    const std::function<void(TextGame)>& visit_;
    TextGame game_;  ///< It has no board between games.
    std::map<std::string, std::string> tags_;
    bool after_unknown_move_ = false;
};

}  // namespace

bool names_chess960(std::string_view variant) {
    return variant.ends_with("960") || lower_case(variant).starts_with("fischer");
}

void read_games(std::string_view text, const Rules& rules, const std::string& source,
                const std::function<void(TextGame)>& visit, int first_line) {
    const RecordFormat format = rules.info().record_format;
    if (format == RecordFormat::csa)
        throw InputError(
            fmt::format("{}: games of {} cannot be read as PGN or PDN", source, rules.info().name));
    GameReader(GameTokens(text, format, source, first_line), rules, visit).run();
}

std::vector<TextGame> read_games(std::string_view text, const Rules& rules, const std::string& source) {
    std::vector<TextGame> games;
    read_games(text, rules, source, [&](TextGame game) { games.push_back(std::move(game)); });
    return games;
}

}  // namespace nihilo

#include "data/move_comments.h"

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/outside_scores.h"
#include "system/letters.h"

namespace nihilo {
namespace {

constexpr std::string_view comment_digits = "0123456789";
constexpr std::string_view comment_spaces = " \t\n";
constexpr MoveComment without_score{.understood = true};

/// Takes from the front of a comment.
struct CommentScanner {
    std::string_view rest;

    bool take(std::string_view characters) {
        const bool found = !rest.empty() && characters.find(rest.front()) != characters.npos;
        rest.remove_prefix(found ? 1 : 0);
        return found;
    }
    std::string_view take_run(std::string_view characters) {
        const std::string_view run = rest.substr(0, rest.find_first_not_of(characters));
        rest.remove_prefix(run.size());
        return run;
    }
    bool take_digits() { return !take_run(comment_digits).empty(); }
    /// The next word stays unread.
    std::string_view next_word() {
        take_run(comment_spaces);
        return rest.substr(0, rest.find_first_of(" \t\n,"));
    }
};

/// A number such as `+0.31`, `31`, `-M4` or `#-2`, before its unit is known.
struct Amount {
    double value = 0;
    std::size_t decimals = 0;
    bool has_sign = false;
    bool mate = false;

    /// If it is in pawns, or in plies to a mate.
    Score as_pawns() const {
        if (!mate) return outside_evaluation(value * 100);
        return value == 0 ? no_score : outside_mate_in_plies(value);
    }
};

/// `points` are the characters that may stand for the decimal point.
std::optional<Amount> take_amount(CommentScanner& text, std::string_view points = ".") {
    Amount amount;
    bool negative = text.rest.starts_with('-');
    amount.has_sign = text.take("+-");
    amount.mate = !text.take_run("M#").empty();
    if (amount.mate && !amount.has_sign) {
        negative = text.rest.starts_with('-');
        amount.has_sign = text.take("+-");
    }
    std::string number(text.take_run(comment_digits));
    if (!amount.mate && text.take(points)) {
        const std::string_view fraction = text.take_run(comment_digits);
        if (fraction.empty()) return std::nullopt;
        amount.decimals = fraction.size();
        number += '.' + std::string(fraction);
    }
    const std::optional<double> value = parse_decimal(number);
    if (!value) return std::nullopt;
    amount.value = negative ? -*value : *value;
    return amount;
}

/// Such as `3`, `0.051s`, `100ms` or `0:00:04`.
bool is_move_time(std::string_view word) {
    CommentScanner text{word};
    if (!text.take_digits()) return false;
    text.take_run("0123456789.:");
    return text.rest.empty() || text.rest == "s" || text.rest == "ms";
}

/// What follows `[%eval`.
MoveComment read_eval_command(std::string_view value, Side next_mover) {
    CommentScanner text{trim(value)};
    const std::optional<Amount> amount = take_amount(text);
    if (!amount || !(text.rest.empty() || text.take(", \t\n"))) return {};
    if (amount->mate && amount->value == 0) return without_score;  // The game is over.
    if (amount->mate) {
        const bool winner_moves = (amount->value > 0) == (next_mover == Side::first);
        const Score win = outside_mate_in_plies(2 * std::abs(amount->value) - (winner_moves ? 1 : 0));
        return {true, amount->value > 0 ? win : -win, ScoreStyle::lichess};
    }
    if (amount->decimals > 0) return {true, amount->as_pawns(), ScoreStyle::lichess};

    // ChessBase writes centipawns, and a mate in n plies as 32767 - n.
    const double size = std::abs(amount->value);
    const bool from_book = size == 0 && trim(text.rest) == "0";  // No search has a depth of 0.
    if (size >= 32'767 || from_book) return without_score;
    const Score score = size > 30'000 ? outside_mate_in_plies(std::copysign(32'767 - size, amount->value))
                                      : outside_evaluation(amount->value);
    return {true, score, ScoreStyle::chessbase};
}

/// The value of `key=value` in a list with commas between.
std::optional<std::string_view> value_of_key(std::string_view comment, std::string_view key) {
    for (const std::string_view part : split(comment, ',')) {
        const std::string_view field = trim(part);
        if (field.starts_with(key) && field.substr(key.size()).starts_with('='))
            return trim(field.substr(key.size() + 1));
    }
    return std::nullopt;
}

/// TCEC's `wv` is White's value. Its `ev` is the engine's own.
std::optional<MoveComment> read_keyed_comment(std::string_view comment) {
    if (comment.find("v=") == comment.npos) return std::nullopt;
    const std::optional<std::string_view> white_value = value_of_key(comment, "wv");
    const std::optional<std::string_view> value = white_value ? white_value : value_of_key(comment, "ev");
    if (!value) return std::nullopt;
    CommentScanner text{*value};
    const std::optional<Amount> amount = take_amount(text);
    if (!amount || !text.rest.empty() || (!amount->mate && amount->decimals == 0)) return MoveComment{};
    if (value_of_key(comment, "n") == "0" && amount->value == 0) return without_score;  // A book move.
    return MoveComment{true, amount->as_pawns(), white_value ? ScoreStyle::tcec : ScoreStyle::engine};
}

/// `6.5/9 was needed` has the shape of a score and a depth, so the details have to be a program's too.
MoveComment read_engine_comment(std::string_view comment) {
    CommentScanner text{comment};
    // Arena begins with the engine's line, and counts mates in moves.
    const bool arena = comment.starts_with('(') && comment.find(')') != comment.npos;
    if (arena) text.rest = trim(comment.substr(comment.find(')') + 1));
    if (arena && (text.rest.empty() || is_move_time(text.rest))) return without_score;
    const std::optional<Amount> amount = take_amount(text, ".,");
    if (!amount) return {};
    const bool as_programs_write = amount->mate || amount->decimals == 2;
    Score score = amount->as_pawns();
    if (arena && amount->mate && amount->value != 0) score = outside_mate_in_moves(amount->value);

    if (text.rest.empty()) {
        const bool scores = as_programs_write && (amount->has_sign || amount->value == 0);
        return scores ? MoveComment{true, score, arena ? ScoreStyle::engine : ScoreStyle::bare}
                      : MoveComment{};
    }
    // OpenBench has `score depth/seldepth`, and the others `score/depth`.
    if (!text.take_run(comment_spaces).empty() && !(as_programs_write && text.take_digits())) return {};
    if (!text.take("/") || !text.take_digits()) return {};

    const std::string_view next = text.next_word();
    if (!amount->mate && amount->decimals == 0) {  // c-chess-cli's centipawns.
        const bool scores = is_move_time(next) && next.ends_with("ms");
        return scores ? MoveComment{true, outside_evaluation(amount->value)} : MoveComment{};
    }
    const bool no_prose = next.empty() || next.find_first_of("0123456789=(") != next.npos;
    const bool scores = as_programs_write || amount->has_sign ? no_prose : is_move_time(next);
    return scores ? MoveComment{true, score} : MoveComment{};
}

/// In lower case, with a space on each side of every word.
std::string spaced_words(std::string_view text) {
    std::string words = " ";
    for (const char letter : text) {
        if (is_alphanumeric(letter) || letter == '_') {
            words += to_lower(letter);
        } else if (words.back() != ' ') {
            words += ' ';
        }
    }
    return words.back() == ' ' ? words : words + ' ';
}

/// A phrase without a final space also matches longer words, as " disconnect" does "disconnects".
bool has_any_phrase(const std::string& words, std::initializer_list<std::string_view> phrases) {
    return std::ranges::any_of(phrases,
                               [&](std::string_view phrase) { return words.find(phrase) != words.npos; });
}

}  // namespace

MoveComment read_move_comment(std::string_view text, Side next_mover) {
    // Commands, such as [%clk 0:01:00], may stand anywhere among the words.
    std::string words;
    for (std::size_t open = text.find("[%"); open != text.npos; open = text.find("[%")) {
        const std::size_t close = text.find(']', open);
        if (close == text.npos) return {};
        const std::string_view command = text.substr(open + 2, close - open - 2);
        if (CommentScanner{command}.next_word() == "eval")
            return read_eval_command(trim(command).substr(4), next_mover);
        words += text.substr(0, open);
        text.remove_prefix(close + 1);
    }
    words += text;
    const std::string_view comment = trim(words);
    const std::string first = lower_case(CommentScanner{comment}.next_word());
    if (comment.empty() || first == "book" || comment == "unknown") return without_score;
    if (const std::optional<MoveComment> keyed = read_keyed_comment(comment)) return *keyed;
    const MoveComment engine = read_engine_comment(comment);
    return !engine.understood && is_move_time(first) && first.ends_with('s') ? without_score : engine;
}

MoveComment read_csa_comment(std::string_view text) {
    CommentScanner scanner{text};
    if (scanner.take_run("*").empty()) return without_score;  // Only starred comments are about the move.
    const bool spaced = !scanner.take_run(comment_spaces).empty();
    const std::optional<Amount> amount = take_amount(scanner, "");
    if (!spaced || !amount || amount->mate) return {};
    // The engine's line may follow, and then `#` and its nodes.
    const bool word_ends = scanner.rest.empty() || scanner.take(comment_spaces);
    if (!word_ends || !(scanner.next_word().empty() || scanner.take("+-#%"))) return {};

    // Engines agree only that 30000 and more is a mate. Nihilo's own tell how far off it is.
    const double size = std::abs(amount->value);
    Score score = outside_evaluation(size);
    if (size > max_evaluation.value) score = presumed_win;
    if (size >= 30'000) score = slowest_mate;
    if (size > slowest_mate.value && size <= mate_score.value) score = Score(static_cast<int>(size));
    return {true, amount->value < 0 ? -score : score, ScoreStyle::csa};
}

bool termination_is_off_the_board(std::string_view tag) {
    return comment_is_off_the_board(tag) ||
           has_any_phrase(spaced_words(tag),
                          {" on time ", " timeout ", " time out ", " timed out ", " forfeit", " abandon",
                           " infraction ", " illegal ", " stall", " crash", " death ", " emergency ",
                           " unterminated ", " abnormal ", " cheat", " default "});
}

bool comment_is_off_the_board(std::string_view comment) {
    const std::string words = spaced_words(comment);  // "Zeitüberschreitung" breaks at its ü.
    // The ending may follow the move's score, as in `+0.31/12 5s, time`. If nothing does, npos + 1 is 0.
    const std::string last = spaced_words(comment.substr(comment.find_last_of(",:)") + 1));
    // As the last word only, since an attack too may crash through.
    constexpr std::array faults{" timeout ", " timed out ", " crashed ",    " crashes ",
                                " stalled ", " stalls ",    " terminated ", " forfeited "};
    return last == " time " || last == " zeit " || last == " forfeit " || last == " abandoned " ||
           std::ranges::any_of(faults, [&](const char* fault) { return last.ends_with(fault); }) ||
           has_any_phrase(words, {" loses on time ",   " lost on time ",     " wins on time ",
                                  " won on time ",     " forfeits ",         " time forfeit",
                                  " by forfeit",       " by timeout ",       " out of time ",
                                  " time up ",         " flag fell ",        " illegal move ",
                                  " disconnect",       " connection stall",  " false claim ",
                                  " false win claim ", " false draw claim ", " invalid result claim ",
                                  " left the game ",   " game abandoned ",   " exited unexpectedly ",
                                  " overstep",         " time exceeded ",    " exceeded the time ",
                                  " exceeded time ",   " berschreit",        " invalid move ",
                                  " forfeit due "});
}

}  // namespace nihilo

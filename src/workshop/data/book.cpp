#include "data/book.h"

#include <fmt/core.h>

#include "core/text.h"
#include "data/formats.h"
#include "data/game_text.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

/// A game begins with a tag, a comment or a move number, and no position does.
bool holds_games(const Path& path, std::string_view first_line) {
    const std::string extension = lower_case(path.extension().string());
    const std::size_t digits = first_line.find_first_not_of("0123456789");
    if (first_line.find_first_of("[{") == 0 || (digits != first_line.npos && first_line[digits] == '.'))
        return true;
    return (extension == ".pgn" || extension == ".pdn") && first_line.find_first_of("/:") == first_line.npos;
}

Result<std::unique_ptr<Board>> opening_on_line(std::string_view line, const Rules& rules) {
    std::string position;
    std::vector<std::string_view> moves;
    bool in_moves = false;
    bool in_operations = false;  // Those of EPD may quote the word "moves".
    for (const std::string_view word : split_words(line)) {
        in_operations = in_operations || word.find_first_of(";\"") != word.npos;
        if (in_moves) {
            if (word != ";") moves.push_back(word.substr(0, word.size() - word.ends_with(';')));
        } else if (word == "moves" && !in_operations) {
            in_moves = true;
        } else if (!position.empty() || (word != "position" && word != "fen")) {
            position += std::string(word) + ' ';
        }
    }
    if (moves.size() > max_game_plies) return Error{fmt::format("it has more than {} moves", max_game_plies)};
    if (position.ends_with("; ")) position.resize(position.size() - 2);
    auto board = trim(position) == "startpos" ? rules.start() : rules.parse(trim(position), Notation::plain);
    if (!board) return board;
    for (const std::string_view text : moves) {
        const Result<MoveCode> move = (*board)->parse_move(text, Notation::plain);
        if (!move || !(*board)->play(*move)) return move.error();
    }
    return board;
}

}  // namespace

std::vector<std::unique_ptr<Board>> read_book(const Path& path, const Rules& rules, int max_plies) {
    std::vector<std::unique_ptr<Board>> book;
    const auto add = [&](Result<std::unique_ptr<Board>> opening, int line) {
        const std::string where = fmt::format("{}, line {}", path.string(), line);
        std::unique_ptr<Board> board = require(std::move(opening), where);
        while (std::ssize(board->moves()) > max_plies) board->undo();
        if (const Verdict verdict = board->verdict(); verdict.over())
            throw InputError(fmt::format("{}: the game is already over ({})", where, verdict.reason));
        book.push_back(board->clone());  // A copy holds no spare room, which counts in a large book.
    };

    refuse_shogi_record(path);
    const std::string text = read_text(path);
    const std::vector<TextLine> lines = content_lines(text);
    if (!lines.empty() && holds_games(path, lines[0].text)) {
        read_games(text, rules, path.string(), [&](TextGame game) { add(std::move(game.board), game.line); });
    } else {
        for (const TextLine& line : lines) add(opening_on_line(line.text, rules), line.number);
    }
    if (book.empty()) throw InputError(path.string() + ": the book has no openings");
    return book;
}

}  // namespace nihilo

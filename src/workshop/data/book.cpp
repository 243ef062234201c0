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

void Book::add(const Board& opening) {
    rules_ = &opening.rules();
    offsets_.push_back(bytes_.size());
    const PackedPosition start = opening.moves().empty() ? opening.pack() : opening.rewound()->pack();
    bytes_.push_back(static_cast<std::uint8_t>(start.size()));
    bytes_.insert(bytes_.end(), start.begin(), start.end());
    digest_ = scramble(digest_ + opening.hash());
    for (const MoveCode move : opening.moves()) {
        const auto code = static_cast<std::uint16_t>(move);
        bytes_.insert(bytes_.end(), {static_cast<std::uint8_t>(code), static_cast<std::uint8_t>(code >> 8)});
        digest_ = scramble(digest_ + code);
    }
}

std::unique_ptr<Board> Book::operator[](std::size_t number) const {
    const std::uint64_t end = number + 1 < size() ? offsets_[number + 1] : bytes_.size();
    const Bytes bytes(bytes_.begin() + offsets_[number], bytes_.begin() + end);
    ByteReader reader(bytes);
    std::unique_ptr<Board> board = require(rules_->unpack(reader.take(reader.get<std::uint8_t>())));
    while (reader.remaining() > 0) {
        if (!board->play(reader.get<MoveCode>()))
            throw std::logic_error("a packed opening's move is illegal");
    }
    return board;
}

Book open_book(const Path& path, const Rules& rules, int max_plies, const ReadingOptions& /*options*/) {
    Book book;
    for (const auto& opening : read_book(path, rules, max_plies)) book.add(*opening);
    return book;
}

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

#include "data/book.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/file_tags.h"
#include "data/folders.h"
#include "data/formats.h"
#include "data/game_names.h"
#include "data/game_text_file.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// Books of moves say what to play in each position, and so hold no list of openings.
void refuse_book_of_moves(const Path& path, std::string_view beginning) {
    const Path extension = unpacked_name(path).extension();
    if (beginning.find("#YANEURAOU-DB") != beginning.npos ||
        (extension == ".db" && beginning.starts_with("sfen "))) {
        throw InputError(
            path.string() +
            ": this is a YaneuraOu book of moves, not a list of openings; give --book a file of only "
            "its lines that begin with `sfen`");
    }
}

/// A game begins with a tag, a comment, a move number or a CSA statement, and no position does.
bool holds_games(const Path& path, const Rules& rules, std::string_view first_line) {
    if (rules.info().record_format == RecordFormat::csa)  // An SFEN may begin so too, but has 9 ranks.
        return first_line.find_first_of("'VNP$+-") == 0 && std::ranges::count(first_line, '/') < 8;
    const Path extension = unpacked_name(path).extension();
    if (rules.parse(first_line, Notation::plain)) return false;
    const std::size_t digits = first_line.find_first_not_of("0123456789");
    if (first_line.find_first_of("[{") == 0 || (digits != first_line.npos && first_line[digits] == '.'))
        return true;
    return (extension == ".pgn" || extension == ".pdn") && first_line.find_first_of("/:") == first_line.npos;
}

/// What GUIs put behind the last move of a list.
bool ends_move_list(std::string_view word) {
    constexpr auto words =
        std::to_array<std::string_view>({"resign", "win", "draw", "rep_draw", "sennichite", "timeout",
                                         "break", "*", "1-0", "0-1", "1/2-1/2"});
    return std::ranges::count(words, word) > 0;
}

/// A line in its two parts, as in `position fen ... moves e2e4`. All but the position may be missing.
struct OpeningLine {
    std::string_view position;
    std::string_view moves;
};

OpeningLine split_opening_line(std::string_view line) {
    if (line.ends_with(';')) line = trim(line.substr(0, line.size() - 1));
    const auto take_word = [&](std::string_view word) {
        const bool found = line.starts_with(word) && (line.size() == word.size() || line[word.size()] <= ' ');
        if (found) line = trim(line.substr(word.size()));
        return found;
    };
    for (const std::string_view word : {"position", "fen", "sfen"}) take_word(word);
    const bool from_start = take_word("startpos");
    if (take_word("moves") || from_start) return {"startpos", line};

    // EPD's operations may quote the word.
    constexpr std::string_view keyword = "moves";
    const std::size_t at = line.find(keyword);
    if (at == line.npos || line.substr(0, at).find_first_of(";\"") != line.npos) return {line, ""};
    return {trim(line.substr(0, at)), line.substr(at + keyword.size())};
}

TextGame opening_on_line(std::string_view line, std::int64_t number, const Rules& rules) {
    TextGame opening{.line = number};
    const auto fail = [&](Skip cause, std::string message) {
        opening.fault = {cause, {number, std::move(message)}};
        return std::move(opening);
    };
    auto [position, moves] = split_opening_line(line);
    auto board = position == "startpos" ? rules.start() : rules.parse(position, Notation::plain);
    if (board && position != "startpos") {
        if (std::string note = rules.position_note(position, Notation::plain); !note.empty())
            opening.mending = {number, std::move(note)};
    } else if (!board) {
        const std::vector<std::string_view> words = split_words(position);
        const bool only_moves = !words.empty() && moves.empty() && rules.start()->parse_typed_move(words[0]);
        if (!only_moves)
            return fail(Skip::bad_position,
                        board.error().message + hint_of_related_game(rules, position, Notation::plain));
        board = rules.start();
        moves = position;
    }
    opening.board = std::move(*board);

    std::vector<std::string_view> words = split_words(moves);
    if (!words.empty() && ends_move_list(words.back())) words.pop_back();
    if (words.size() > max_game_plies)
        return fail(Skip::too_long, fmt::format("it has more than {} moves", max_game_plies));
    for (const std::string_view text : words) {
        const Result<MoveCode> move = opening.board->parse_typed_move(text);
        if (!move || !opening.board->play(*move)) return fail(Skip::illegal_move, move.error().message);
    }
    return opening;
}

void add_opening(TextGame opening, int max_plies, const TextPiece& piece, ReadingLog& log, Book& book) {
    if (opening.fault) return log_flaw(log, piece, *opening.fault);
    Board& board = *opening.board;
    while (std::ssize(board.moves()) > max_plies) board.undo();
    if (const Verdict verdict = board.verdict(); verdict.over()) {
        const std::string message =
            fmt::format("the game is already over ({}){}", verdict.reason,
                        board.moves().empty() ? "" : "; --book-plies keeps only its first moves");
        return log_flaw(log, piece, {Skip::finished_opening, {opening.line, message}});
    }
    if (opening.mending) log_mending(log, *opening.mending);
    log.keep();
    book.add(board);
}

ReadingReport add_openings(const Path& path, const Rules& rules, int max_plies, const ReadingOptions& options,
                           Book& book) {
    refuse_kif(path);
    InputStream input(path, options.monitor);
    TextStream text(input);
    const std::string beginning = text.beginning();
    refuse_book_of_moves(input.path(), beginning);
    const std::vector<TextLine> first_lines = content_lines(beginning);
    const bool games = !first_lines.empty() && holds_games(path, rules, first_lines[0].text);

    ReadingLog log(input.path().string(), "opening", options);
    log.other_games_are_expected = true;
    const GameFilter filter{.needs_tag = games && untagged_games_differ(beginning, rules)};
    text.read_pieces(games ? cut_between_games(rules) : last_line_end, [&](const TextPiece& piece) {
        const auto add = [&](TextGame opening) {
            add_opening(std::move(opening), max_plies, piece, log, book);
        };
        if (games) return read_games(piece.text, rules, add, piece.first_line, filter);
        for (const TextLine& line : content_lines(piece.text))
            add(opening_on_line(line.text, piece.first_line + line.number - 1, rules));
    });
    log.finish();
    return log.report;
}

bool is_named_as_book(const Path& path) {
    constexpr auto endings = std::to_array({".epd", ".fen", ".sfen", ".pgn", ".pdn", ".csa", ".txt"});
    return std::ranges::count(endings, unpacked_name(path).extension().string()) > 0;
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

Book open_book(const Path& path, const Rules& rules, int max_plies, const ReadingOptions& options) {
    Book book;
    if (!is_folder(path)) {
        book.report = add_openings(path, rules, max_plies, options, book);
        return book;
    }
    const FolderFiles found = files_in(path, is_named_as_book);
    found.require_any(path, "book");
    book.report.passed_over = found.passed_over;
    ReadingOptions for_each = options;
    for_each.in_folder = true;
    for (const Path& file : found.files)
        book.report.add(add_openings(file, rules, max_plies, for_each, book), name_in(path, file));
    if (book.empty()) {
        throw InputError(fmt::format("{}: the folder holds no opening that can be used. {}", path.string(),
                                     fmt::join(book.report.notes(), " ")));
    }
    return book;
}

}  // namespace nihilo

#include "data/stockfish_plain.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/binpack_chain.h"
#include "data/foreign_file.h"
#include "data/game_names.h"
#include "data/game_text_file.h"

namespace nihilo {
namespace plain {
namespace {

enum Key : std::uint8_t { fen, move, score, ply, result };
constexpr std::array<std::string_view, 5> key_names{"fen", "move", "score", "ply", "result"};

/// An entry's lines, with their values still as text.
struct Entry {
    std::int64_t line = 0;
    std::size_t offset = 0;  ///< In the text.
    std::array<std::string_view, key_names.size()> values;
    std::array<std::int64_t, key_names.size()> lines{};  ///< 0 for a key that is missing.
    std::optional<GameFlaw> flaw;

    void fail(Skip cause, std::int64_t at, std::string message) {
        if (!flaw) flaw = {cause, {at, std::move(message)}};
    }

    /// 0 after a failure.
    int number(Key key, int least, int most) {
        const std::optional<std::int64_t> value = parse_integer(values[key]);
        if (value && *value >= least && *value <= most) return static_cast<int>(*value);
        fail(Skip::malformed, lines[key],
             fmt::format("{}: {} is not a whole number from {} to {}", key_names[key], quote(values[key]),
                         least, most));
        return 0;
    }

    /// Whether its ply and result allow it to be the next position of the same game.
    bool may_follow(const Entry& previous) const {
        const auto value = [](const Entry& entry, Key key) {
            return parse_integer(entry.values[key]).value_or(-2) % (1 << 20);
        };
        return value(previous, ply) >= 0 && value(*this, ply) == value(previous, ply) + 1 &&
               value(*this, result) == -value(previous, result);
    }
};

/// Visits every entry, a faulty one too.
template <class Visit>
void split_entries(std::string_view text, std::int64_t line, Visit visit) {
    Entry entry;
    const auto close = [&] {
        if (entry.line != 0) visit(entry);
        entry = {};
    };
    --line;
    for (const std::string_view raw : split(text, '\n')) {
        ++line;
        const std::string_view content = trim(raw);
        if (content.empty() || content.starts_with('#')) continue;
        const std::string_view name = content.substr(0, content.find_first_of(" \t"));
        const std::size_t key = std::ranges::find(key_names, name) - key_names.begin();
        if (key < key_names.size() && entry.lines[key] != 0) {
            entry.fail(Skip::malformed, entry.line, "the entry does not end with the line `e`");
            close();
        }
        if (entry.line == 0)
            entry = {.line = line, .offset = static_cast<std::size_t>(raw.data() - text.data())};
        if (content == "e") {
            close();
        } else if (key < key_names.size()) {
            entry.values[key] = trim(content.substr(name.size()));
            entry.lines[key] = line;
        } else {
            entry.fail(Skip::malformed, line,
                       "expected fen, move, score, ply, result or e, and found " + quote(content));
        }
    }
    if (entry.line != 0) entry.fail(Skip::cut_short, entry.line, "the file ends before the entry's line `e`");
    close();
}

/// Between two games, so that a game stays whole. Only text that runs on and on is cut inside one.
std::size_t cut_between_games(std::string_view text) {
    constexpr std::size_t longer_than_a_game = 4 << 20;
    std::string lines(text);
    std::ranges::replace(lines, '\r', '\n');
    std::size_t cut = text.npos;
    Entry previous;
    split_entries(lines, 1, [&](const Entry& entry) {
        const bool apart = !previous.flaw && !entry.flaw && !entry.may_follow(previous);
        if (previous.line != 0 && (apart || text.size() >= longer_than_a_game)) cut = entry.offset - 1;
        previous = entry;
    });
    return cut;
}

bool is_no_move(std::string_view text) {
    return text.empty() || text == "0000" || text == "(none)" || text == "a1a1";
}

/// Joins entries into games, as Stockfish's converter joins them into chains.
class Reader {
public:
    struct Visitors {
        std::function<void(const GameRecord&)> game;
        std::function<void(const GameFlaw&)> flaw = [](const GameFlaw& /*flaw*/) {};
        std::function<void(const LineRemark&)> mending = [](const LineRemark& /*mending*/) {};
    };

    Reader(const Rules& rules, Visitors visit) : rules_(rules), visit_(std::move(visit)) {}

    void read(std::string_view text, std::int64_t first_line) {
        split_entries(text, first_line, [&](Entry& entry) {
            if (!entry.flaw) add(entry);
            if (entry.flaw) {
                end_game();
                visit_.flaw(*entry.flaw);
            }
            previous_ = entry;
        });
        end_game();
    }

private:
    void add(Entry& entry) {
        for (const Key key : {fen, score, result}) {
            if (entry.lines[key] == 0)
                entry.fail(Skip::malformed, entry.line, fmt::format("the entry has no {}", key_names[key]));
        }
        const auto value = static_cast<std::int16_t>(entry.number(score, -32768, 32767));
        const int movers_result = entry.number(result, -1, 1);
        if (entry.lines[ply] != 0) entry.number(ply, 0, 65535);
        if (entry.flaw) return;

        const std::string_view position = entry.values[fen];
        Result<std::unique_ptr<Board>> board = rules_.parse(position, Notation::plain);
        if (!board) {
            return entry.fail(
                Skip::bad_position, entry.lines[fen],
                board.error().message + hint_of_related_game(rules_, position, Notation::plain));
        }
        const Result<MoveCode> played =
            is_no_move(entry.values[move]) ? MoveCode::none : (*board)->parse_typed_move(entry.values[move]);
        if (!played) return entry.fail(Skip::illegal_move, entry.lines[move], played.error().message);
        if (std::string note = rules_.position_note(position, Notation::plain); !note.empty())
            visit_.mending({entry.lines[fen], std::move(note)});

        if (next_hash_ != (*board)->hash() || !entry.may_follow(previous_) || *played == MoveCode::none ||
            game_.moves.size() == max_game_plies) {
            end_game();
            game_.start = (*board)->pack();
            game_.outcome = outcome_of(movers_result + 1, (*board)->mover());
        }
        game_.moves.push_back(*played);
        game_.scores.push_back(from_stockfish_score(value));
        next_hash_ = (*board)->play(*played) ? std::optional((*board)->hash()) : std::nullopt;
    }

    void end_game() {
        if (!game_.moves.empty()) visit_.game(game_);
        game_.moves.clear();
        game_.scores.clear();
        next_hash_.reset();
    }

    const Rules& rules_;
    Visitors visit_;
    GameRecord game_;
    Entry previous_;
    std::optional<std::uint64_t> next_hash_;  ///< Of the position that would carry the game on.
};

class File final : public ForeignFile {
public:
    File(TextStream text, const Rules& rules, const ReadingOptions& options)
        : ForeignFile(text.input(), rules, "position", options), decoder_(text.decoder()) {
        text.read_pieces(cut_between_games, [&](const TextPiece& piece) { count(piece); });
        find_lone_positions();
        log().finish();
    }

private:
    void count(const TextPiece& piece) {
        Block block{.offset = piece.offset, .bytes = piece.bytes};
        const auto add = [&](const GameRecord& game) {
            keep(game, block);
            log().report.kept += game.moves.size() - 1;  // Bad entries are weighed against good entries.
        };
        Reader(rules(), {add, [&](const GameFlaw& flaw) { log_flaw(log(), piece, flaw); },
                         [&](const LineRemark& mending) { log_mending(log(), mending); }})
            .read(piece.text, piece.first_line);
        add_block(block);
    }

    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        std::size_t found = 0;
        const auto add = [&](const GameRecord& game) {
            if (found++ >= records.size()) return;
            GameRecord& record = records[found - 1];
            const bool lone = record.lone;
            record = game;
            record.lone = lone;
        };
        Reader(rules(), {add}).read(decoder_.text_of(bytes), 1);
        return found == records.size();
    }

    TextDecoder decoder_;
};

}  // namespace
}  // namespace plain

bool looks_like_stockfish_plain(ByteSpan beginning) {
    const std::vector<TextLine> lines = content_lines(decode_text(beginning));
    return lines.size() >= 2 && lines[0].text.starts_with("fen ") &&
           (lines[1].text.starts_with("move ") || lines[1].text.starts_with("score "));
}

std::unique_ptr<DataFile> open_stockfish_plain(InputStream& input, const Rules* game,
                                               const ReadingOptions& options) {
    return std::make_unique<plain::File>(TextStream(input), *game, options);
}

Problem encode_stockfish_plain(const Rules& rules, const GameRecord& record, Bytes& out) {
    const auto unpacked = rules.unpack({record.start.begin(), record.start.end()});
    if (!unpacked) return unpacked.error();
    Board& board = **unpacked;
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        const MoveCode move = record.moves[ply];
        const std::string entry = fmt::format(
            "fen {}\nmove {}\nscore {}\nply {}\nresult {}\ne\n", board.position_text(Notation::plain),
            move == MoveCode::none ? "0000" : board.move_text(move, Notation::plain),
            to_stockfish_score(record.scores[ply]),
            std::min<std::size_t>(plies_before(record.start) + ply, 65535),
            half_points(record.outcome, board.mover()) - 1);
        ByteWriter(out).put_array(entry.data(), entry.size());
        if (move != MoveCode::none && !board.play(move)) return Error{"a move is not legal"};
    }
    return std::nullopt;
}

}  // namespace nihilo

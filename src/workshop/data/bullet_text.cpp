#include "data/bullet_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/foreign_file.h"
#include "data/game_names.h"
#include "data/game_text_file.h"

namespace nihilo {
namespace {

/// By Outcome. The first of each is written.
constexpr std::array<std::array<std::string_view, 5>, 3> result_spellings{{
    {"0.0", "0", "0-1", "0,0", "0.00"},
    {"0.5", "1/2", "1/2-1/2", "0,5", "0.50"},
    {"1.0", "1", "1-0", "1,0", "1.00"},
}};

Result<Outcome> parse_bullet_result(std::string_view text) {
    if (text.ends_with(';')) text = trim(text.substr(0, text.size() - 1));
    if (text.starts_with('[') && text.ends_with(']')) text = text.substr(1, text.size() - 2);
    for (int points = 0; points < 3; ++points) {
        if (std::ranges::count(result_spellings[points], text) > 0) return outcome_of(points, Side::first);
    }
    return Error{"result: " + quote(text) + " is not 1.0, 0.5 or 0.0"};
}

/// bullet reads no more of a FEN than the pieces and the side to move, so some writers give no more.
std::string bullet_position(const Rules& rules, std::string_view field) {
    const std::string position(trim(field));
    const bool two_fields =
        suits("chess", rules) && std::ranges::count(position, ' ') < 3 && split_words(position).size() == 2;
    return two_fields ? position + " - -" : position;
}

/// The flaw has no line number yet.
std::optional<GameFlaw> parse_bullet_line(const Rules& rules, std::string_view line, GameRecord& record) {
    const auto flaw = [](Skip cause, std::string message) {
        return GameFlaw{cause, {.text = std::move(message)}};
    };
    if (line.ends_with('|') && std::ranges::count(line, '|') == 3) line.remove_suffix(1);
    const std::vector<std::string_view> fields = split(line, '|');
    if (fields.size() != 3)
        return flaw(Skip::malformed, "expected `position | score | result`, and found " + quote(line));
    const std::string position = bullet_position(rules, fields[0]);
    const auto board = rules.parse(position, Notation::plain);
    if (!board)
        return flaw(Skip::bad_position,
                    board.error().message + hint_of_related_game(rules, position, Notation::plain));
    const std::optional<std::int64_t> score = parse_integer(trim(fields[1]));
    if (!score || *score < -32768 || *score > 32767) {
        return flaw(Skip::malformed,
                    "score: " + quote(trim(fields[1])) + " is not a whole number from -32768 to 32767");
    }
    const Result<Outcome> outcome = parse_bullet_result(trim(fields[2]));
    if (!outcome) return flaw(Skip::malformed, outcome.error().message);

    record.start = (*board)->pack();
    record.moves.assign(1, MoveCode::none);
    record.scores.assign(1, score_for((*board)->mover(), static_cast<std::int16_t>(*score)));
    record.outcome = *outcome;
    record.lone = true;
    return std::nullopt;
}

class BulletTextFile final : public ForeignFile {
public:
    BulletTextFile(TextStream text, const Rules& rules, const ReadingOptions& options)
        : ForeignFile(text.input(), rules, "position", options), decoder_(text.decoder()) {
        text.read_pieces(last_line_end, [&](const TextPiece& piece) { count(piece); });
        log().finish();
    }

private:
    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        const std::vector<TextLine> lines = content_lines(decoder_.text_of(bytes));
        std::size_t kept = 0;
        // A last line that is cut off is not among the block's records, so it is never reached.
        for (std::size_t i = 0; i < lines.size() && kept < records.size(); ++i) {
            if (!parse_bullet_line(rules(), lines[i].text, records[kept])) ++kept;
        }
        return kept == records.size();
    }

    /// Where results are written with a point, a last 0 may be what is left of 0.5.
    bool ends_in_mid_result(const TextPiece& piece) const {
        return results_have_points_ && piece.is_last && piece.text.ends_with("| 0");
    }

    void count(const TextPiece& piece) {
        results_have_points_ = results_have_points_ || piece.text.find(".0\n") != piece.text.npos;
        Block block{.offset = piece.offset, .bytes = piece.bytes};
        GameRecord record;
        const std::vector<TextLine> lines = content_lines(piece.text);
        for (const TextLine& line : lines) {
            const std::int64_t number = piece.first_line + line.number - 1;
            std::optional<GameFlaw> flaw = parse_bullet_line(rules(), line.text, record);
            if (!flaw && &line == &lines.back() && ends_in_mid_result(piece))
                flaw = {Skip::cut_short, {.text = "the last line is cut off in its result"}};
            if (flaw) {
                flaw->remark.line = number;
                log_flaw(log(), piece, *flaw);
                continue;
            }
            const std::string position = bullet_position(rules(), line.text.substr(0, line.text.find('|')));
            if (std::string note = rules().position_note(position, Notation::plain); !note.empty())
                log_mending(log(), {number, std::move(note)});
            keep(record, block);
        }
        add_block(block);
    }

    TextDecoder decoder_;
    bool results_have_points_ = false;
};

}  // namespace

std::unique_ptr<DataFile> open_bullet_text(InputStream& input, const Rules* game,
                                           const ReadingOptions& options) {
    return std::make_unique<BulletTextFile>(TextStream(input), *game, options);
}

Problem encode_bullet_text(const Rules& rules, const GameRecord& record, Bytes& out) {
    const auto board = rules.unpack({record.start.begin(), record.start.end()});
    if (!board) return board.error();
    const std::string line = fmt::format("{} | {} | {}\n", (*board)->position_text(Notation::plain),
                                         score_for((*board)->mover(), record.scores[0]),
                                         result_spellings[half_points(record.outcome, Side::first)][0]);
    ByteWriter(out).put_array(line.data(), line.size());
    return std::nullopt;
}

}  // namespace nihilo

#include "data/bullet_text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/text_data_file.h"
#include "system/errors.h"
#include "system/text_file.h"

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

Problem parse_bullet_line(const Rules& rules, std::string_view line, GameRecord& record) {
    if (line.ends_with('|') && std::ranges::count(line, '|') == 3) line.remove_suffix(1);
    const std::vector<std::string_view> fields = split(line, '|');
    if (fields.size() != 3) return Error{"expected `position | score | result`, and found " + quote(line)};
    std::string position(trim(fields[0]));
    // bullet reads no more of a FEN than the pieces and the side to move, so some writers give no more.
    if (rules.info().family == "chess" && std::ranges::count(position, ' ') < 3 &&
        split_words(position).size() == 2) {
        position += " - -";
    }
    const auto board = rules.parse(position, Notation::plain);
    if (!board) return board.error();
    const std::optional<std::int64_t> score = parse_integer(trim(fields[1]));
    if (!score || *score < -32768 || *score > 32767) {
        return Error{"score: " + quote(trim(fields[1])) + " is not a whole number from -32768 to 32767"};
    }
    const Result<Outcome> outcome = parse_bullet_result(trim(fields[2]));
    if (!outcome) return outcome.error();

    record.start = (*board)->pack();
    record.moves.assign(1, MoveCode::none);
    record.scores.assign(1, score_for((*board)->mover(), static_cast<std::int16_t>(*score)));
    record.outcome = *outcome;
    record.lone = true;
    return std::nullopt;
}

class BulletTextFile final : public TextDataFile {
public:
    BulletTextFile(const InputFile& file, const Rules& rules) : TextDataFile(file, rules) {
        cut_blocks(file);
        // Where losses are written 0.0, a last 0 may be what is left of 0.5.
        const std::string end = decode_text(block_bytes(blocks().back()));
        if (end.ends_with("| 0") && end.find("| 0.0\n") != end.npos)
            throw InputError(path().string() + ": the last line is cut off in its result; remove that line");
    }

private:
    std::size_t last_cut(std::string_view text) const override { return text.find_last_of("\r\n"); }

    void count(std::string_view text, std::uint64_t /*lines_before*/, Block& block) override {
        block.records = block.positions = static_cast<std::uint32_t>(content_lines(text).size());
        block.lone = true;
    }

    void parse(std::string_view text, std::uint64_t lines_before,
               std::vector<GameRecord>& records) const override {
        const std::vector<TextLine> lines = content_lines(text);
        records.resize(lines.size());
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (const Problem problem = parse_bullet_line(rules(), lines[i].text, records[i])) {
                require(problem, fmt::format("{}: line {}", path().string(), lines_before + lines[i].number));
            }
        }
    }
};

}  // namespace

std::unique_ptr<DataFile> open_bullet_text(const Path& path, const Rules* game) {
    return std::make_unique<BulletTextFile>(InputFile(path), *game);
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

#include "data/game_text_file.h"

#include <fmt/core.h>

#include "core/text.h"
#include "data/game_text.h"
#include "data/text_data_file.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

/// The value of the first tag of that name near the start of the file, or empty.
std::string first_tag_value(const InputFile& file, std::string_view name) {
    constexpr std::size_t reach = 64 * 1024;
    for (const TextLine& line : content_lines(decode_text(file.read(0, reach)))) {
        const std::vector<std::string_view> parts = split(line.text, '"');
        if (parts.size() >= 3 && parts[0].starts_with('[') && trim(parts[0].substr(1)) == name) {
            return std::string(parts[1]);
        }
    }
    return "";
}

/// Whether the line after the line end at `at` begins a game: it is a tag, and it follows a result.
bool game_begins_after(std::string_view text, std::size_t at) {
    const std::string_view line = trim(text.substr(at + 1, text.find_first_of("\r\n", at + 1) - at - 1));
    if (!line.starts_with('[') || line.starts_with("[%") || !line.ends_with("\"]")) return false;
    const std::string_view before = trim(text.substr(0, at));
    const std::string_view word = before.substr(before.find_last_of(" \t\r\n}") + 1);
    return word == "*" || word == "1/2-1/2" || (word.size() == 3 && word[1] == '-');
}

GameRecord record_of(const TextGame& game) {
    GameRecord record{.start = game.board->rewound()->pack(), .outcome = game.outcome};
    record.moves.assign(game.board->moves().begin(), game.board->moves().end());
    for (const Score score : game.scores) record.scores.push_back(static_cast<std::int16_t>(score.value));
    return record;
}

class GameTextFile final : public TextDataFile {
public:
    GameTextFile(const InputFile& file, const Rules& rules) : TextDataFile(file, rules) { cut_blocks(file); }

    std::uint64_t skipped() const { return skipped_; }

private:
    static bool is_usable(const TextGame& game) {
        return game.outcome != Outcome::ongoing && !game.scores.empty();
    }

    std::size_t last_cut(std::string_view text) const override {
        std::size_t at = text.find_last_of("\r\n");
        for (; at != text.npos && at > 0; at = text.find_last_of("\r\n", at - 1)) {
            if (game_begins_after(text, at)) return at;
        }
        return text.npos;
    }

    void count(std::string_view text, std::uint64_t lines_before, Block& block) override {
        each_game(text, lines_before, [&](const TextGame& game) {
            if (!is_usable(game)) {
                ++skipped_;
                return;
            }
            block.records += 1;
            block.positions += static_cast<std::uint32_t>(game.scores.size());
        });
    }

    void parse(std::string_view text, std::uint64_t lines_before,
               std::vector<GameRecord>& records) const override {
        records.clear();
        each_game(text, lines_before, [&](const TextGame& game) {
            if (is_usable(game)) records.push_back(record_of(game));
        });
    }

    void each_game(std::string_view text, std::uint64_t lines_before,
                   const std::function<void(TextGame)>& visit) const {
        const auto first_line = static_cast<int>(std::min<std::uint64_t>(lines_before + 1, 2'000'000'000));
        read_games(text, rules(), path().string(), visit, first_line);
    }

    std::uint64_t skipped_ = 0;
};

/// Null if no game has that name in such records.
const Rules* game_of_record(RecordFormat format, std::string_view variant) {
    for (const Rules* rules : all_games()) {
        if (rules->info().record_format == format && rules->info().record_variant == variant) return rules;
    }
    return nullptr;
}

}  // namespace

std::unique_ptr<DataFile> open_pgn(const Path& path, const Rules* game) {
    const InputFile file(path);
    const std::string variant = game == nullptr ? first_tag_value(file, "Variant") : "";
    if (game == nullptr) game = game_of_record(RecordFormat::pgn, variant);
    if (game == nullptr)
        game = require(find_game(names_chess960(variant) ? "chess960" : "chess"), path.string());
    return std::make_unique<GameTextFile>(file, *game);
}

std::unique_ptr<DataFile> open_pdn(const Path& path, const Rules* game) {
    const InputFile file(path);
    if (game == nullptr) {
        const std::string type = first_tag_value(file, "GameType");
        game = game_of_record(RecordFormat::pdn, trim(split(type, ',')[0]));
    }
    if (game == nullptr)
        throw InputError(path.string() + ": no GameType tag names a known game; give --game");
    return std::make_unique<GameTextFile>(file, *game);
}

Problem encode_game_text(const Rules& rules, const GameRecord& record, Bytes& out) {
    const auto board = rules.unpack({record.start.begin(), record.start.end()});
    if (!board) return board.error();
    GameCaption caption{.outcome = record.outcome};
    for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
        if (!(*board)->play(record.moves[ply]))
            return Error{"a game's text cannot hold a position without its move"};
        caption.notes.push_back({.score = Score(record.scores[ply])});
    }
    if ((*board)->verdict().outcome != record.outcome) caption.termination = Termination::adjudication;
    const std::string text = write_game(**board, caption) + std::string(game_separator(rules));
    ByteWriter(out).put_array(text.data(), text.size());
    return std::nullopt;
}

std::uint64_t skipped_games(const DataFile& file) {
    const auto* text_file = dynamic_cast<const GameTextFile*>(&file);
    return text_file == nullptr ? 0 : text_file->skipped();
}

}  // namespace nihilo

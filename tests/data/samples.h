// Records and networks for the tests of file formats, and ways to compare them.
#pragma once

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "data/conversion.h"
#include "data/games_file.h"
#include "support/boards.h"
#include "support/scratch.h"

// Leaves a test when its game is not in this build.
#define NEED_GAME(name) \
    if (!find_game(name)) GTEST_SKIP() << (name) << " is not built"

namespace nihilo::samples {

/// Random games of up to `plies`, with random scores, and random outcomes if they are unfinished.
inline std::vector<GameRecord> games(std::string_view game, int count, std::size_t plies = 150) {
    Random random(7);
    std::vector<GameRecord> records(count);
    for (GameRecord& record : records) {
        const auto board = game_named(game).random_start(random);
        record.start = board->pack();
        record.outcome = static_cast<Outcome>(random.between(0, 2));
        while (record.moves.size() < plies && !board->verdict().over()) {
            record.moves.push_back(random.pick(board->legal_moves()));
            record.scores.push_back(static_cast<std::int16_t>(random.between(-32000, 32000)));
            EXPECT_TRUE(board->play(record.moves.back()));
        }
        if (board->verdict().over()) record.outcome = board->verdict().outcome;
    }
    return records;
}

inline GameRecord position(const Board& board, int score, Outcome outcome, MoveCode move = MoveCode::none) {
    return {board.pack(), {move}, {static_cast<std::int16_t>(score)}, outcome, true};
}

inline Path save(const Path& path, std::string_view game, const std::vector<GameRecord>& records) {
    GamesWriter writer(path, game_named(game), Origin::classical);
    for (const GameRecord& record : records) writer.add(record);
    writer.finish();
    return path;
}

/// Also checks that each block holds what it says.
inline std::vector<GameRecord> load(const Path& path, const Rules* game = nullptr,
                                    const ReadingOptions& options = {}) {
    const auto file = open_data(path, "", game, options);
    std::vector<GameRecord> all;
    std::vector<GameRecord> records;
    for (const DataFile::Block& block : file->blocks()) {
        file->read(block, records);
        std::size_t positions = 0;
        for (const GameRecord& record : records) positions += record.moves.size();
        EXPECT_EQ(records.size(), block.records);
        EXPECT_EQ(positions, block.positions);
        all.insert(all.end(), records.begin(), records.end());
    }
    return all;
}

/// Under strict reading.
inline std::string load_error(const Path& path, const Rules* game = nullptr) {
    return input_error([&] { load(path, game, {.strict = true}); });
}

/// One of the files that the tests keep of what other programs write.
inline Path foreign_file(const std::string& name) {
    return Path(NIHILO_TEST_FILES) / "foreign" / name;
}

inline ReadingReport report_of(const Path& path, const Rules* game = nullptr) {
    return open_data(path, "", game, {.may_be_empty = true})->report();
}

/// Such as "2 kept, 1 illegal_move".
inline std::string counts(const ReadingReport& report) {
    std::string text = fmt::format("{} kept", report.kept);
    for (std::size_t cause = 0; cause < skip_count; ++cause) {
        if (report.skips[cause].count > 0)
            text += fmt::format(", {} {}", report.skips[cause].count, to_string(static_cast<Skip>(cause)));
    }
    return text;
}

inline Path convert(const Path& from, const Path& to, const Rules* game = nullptr, Keep keep = Keep::all) {
    const auto source = open_data(from, "", game);
    convert_data(*source, to, output_format(to, "", source->rules(), false), keep);
    return to;
}

inline std::string hex(ByteSpan bytes) {
    return fmt::format("{:02x}", fmt::join(bytes, ""));
}

/// Everything in the records, in a form that can be compared and printed.
inline std::vector<std::string> texts(const std::vector<GameRecord>& records) {
    std::vector<std::string> lines;
    for (const GameRecord& record : records) {
        std::string line = hex({record.start.begin(), record.start.end()}) +
                           (record.lone ? " lone " : " game ") +
                           std::to_string(static_cast<int>(record.outcome));
        for (std::size_t ply = 0; ply < record.moves.size(); ++ply) {
            line += " " + std::to_string(static_cast<int>(record.moves[ply])) + ":" +
                    std::to_string(record.scores[ply]);
        }
        lines.push_back(line);
    }
    return lines;
}

inline Network network(std::string_view game, std::string_view shape) {
    const Architecture architecture = require(parse_architecture(shape));
    const FeatureMap map = require(game_named(game).feature_map(architecture.features));
    return random_network(game_named(game).info().label(), architecture, map.inputs(), Random(3));
}

}  // namespace nihilo::samples

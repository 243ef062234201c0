#include "data/foreign_file.h"

#include <fmt/core.h>

#include "data/game_names.h"
#include "system/errors.h"
#include "system/progress.h"

namespace nihilo {
namespace {

/// Text with long comments fills a block with this before it has its positions.
constexpr std::uint32_t full_foreign_block_bytes = 256 * 1024;

class PositionArrayFile final : public ForeignFile {
public:
    PositionArrayFile(const InputFile& file, const Rules& rules, const ReadingOptions& options,
                      std::uint32_t position_bytes, DecodePosition decode)
        : ForeignFile(file.path(), rules, "position", options),
          position_bytes_(position_bytes),
          decode_(decode) {
        const std::uint64_t whole = file.size() - file.size() % position_bytes;
        const std::uint64_t step = std::uint64_t{block_positions} * position_bytes;
        Progress progress(options.monitor, "reading " + file.path().filename().string(),
                          static_cast<double>(whole));
        GameRecord record;
        for (std::uint64_t offset = 0; offset < whole; offset += step) {
            options.monitor.stop.check();
            const Bytes bytes = file.read(offset, step);
            for (std::size_t at = 0; at + position_bytes <= bytes.size(); at += position_bytes)
                add_record(offset + at, position_bytes, decode_at(bytes, at, record), record);
            progress.update(static_cast<double>(offset));
        }
        if (whole < file.size()) {
            log().skip(Skip::cut_short, fmt::format("offset {}", whole),
                       fmt::format("the file is cut short: its last position has {} of {} bytes",
                                   file.size() - whole, position_bytes));
        }
        log().finish();
    }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        const Bytes bytes = block_bytes(block);
        records.resize(block.records);
        for (std::size_t i = 0; i < records.size(); ++i) {
            if (decode_at(bytes, i * position_bytes_, records[i])) refuse_changed(block);
        }
    }

private:
    Problem decode_at(ByteSpan bytes, std::size_t at, GameRecord& record) const {
        record.lone = true;
        record.moves.resize(1);
        record.scores.resize(1);
        return decode_(bytes.subspan(at, position_bytes_), record);
    }

    std::uint32_t position_bytes_;
    DecodePosition decode_;
};

}  // namespace

ForeignFile::ForeignFile(const Path& path, const Rules& rules, std::string_view unit,
                         const ReadingOptions& options)
    : path_(path), rules_(&rules), log_(path.string(), unit, options) {
    log_.advice = "If it holds another game or format, give --game or --from";
}

void ForeignFile::add_block(const Block& block) {
    if (block.records == 0) return;
    Block* last = blocks_.empty() ? nullptr : &blocks_.back();
    if (last == nullptr || last->offset + last->bytes != block.offset || last->positions >= block_positions ||
        last->bytes >= full_foreign_block_bytes) {
        blocks_.push_back(block);
        return;
    }
    last->bytes += block.bytes;
    last->records += block.records;
    last->positions += block.positions;
}

void ForeignFile::add_record(std::uint64_t offset, std::uint32_t bytes, const Problem& problem,
                             const GameRecord& record) {
    const auto skip = [&](Skip cause, const std::string& message) {
        log_.skip(cause, fmt::format("offset {}", offset), message);
    };
    if (problem) return skip(Skip::malformed, problem->message);
    const ByteSpan start(record.start.begin(), record.start.end());
    if (const Problem unplayable = rules_->replay(start, record.moves, plies_)) {
        const auto accepts = [&](const Rules& rules) { return static_cast<bool>(rules.unpack(start)); };
        if (accepts(*rules_)) return skip(Skip::illegal_move, unplayable->message);
        return skip(Skip::bad_position, unplayable->message + hint_of_related_game(*rules_, accepts));
    }
    log_.keep();
    add_block({offset, bytes, 1, static_cast<std::uint32_t>(record.moves.size()), record.lone});
}

Bytes ForeignFile::block_bytes(const Block& block) const {
    Bytes bytes = InputFile(path_).read(block.offset, block.bytes);
    if (bytes.size() != block.bytes) refuse_changed(block);
    return bytes;
}

void ForeignFile::refuse(std::uint64_t offset, std::string_view cause) const {
    throw InputError(fmt::format("{}: offset {}: {}", path_.string(), offset, cause));
}

void ForeignFile::refuse_changed(const Block& block) const {
    refuse(block.offset, "the file has changed since it was opened");
}

std::unique_ptr<DataFile> open_position_array(const Path& path, const Rules& rules,
                                              const ReadingOptions& options, std::uint32_t position_bytes,
                                              DecodePosition decode) {
    return std::make_unique<PositionArrayFile>(InputFile(path), rules, options, position_bytes, decode);
}

}  // namespace nihilo

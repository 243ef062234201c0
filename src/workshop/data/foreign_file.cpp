#include "data/foreign_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/game_names.h"
#include "data/games_file.h"
#include "data/spool.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// Text with long comments fills a block with this before it has its positions.
constexpr std::uint32_t full_foreign_block_bytes = 256 * 1024;

class PositionArrayFile final : public ForeignFile {
public:
    PositionArrayFile(InputStream& input, const Rules& rules, const ReadingOptions& options,
                      std::uint32_t position_bytes, DecodePosition decode)
        : ForeignFile(input, rules, "position", options), position_bytes_(position_bytes), decode_(decode) {
        GameRecord record;
        ByteSpan bytes = input.peek(position_bytes);
        for (; bytes.size() == position_bytes; bytes = input.peek(position_bytes)) {
            add_record(input.offset(), position_bytes, decode_position(bytes, record), record);
            input.skip(position_bytes);
        }
        if (!bytes.empty()) {
            skip_at(input.offset(), Skip::cut_short,
                    fmt::format("the file is cut short: its last position has {} of {} bytes", bytes.size(),
                                position_bytes));
        }
        log().finish();
    }

private:
    bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const override {
        ByteReader reader(bytes);
        for (GameRecord& record : records) {
            if (decode_position(reader.take(position_bytes_), record)) return false;
        }
        return true;
    }

    Problem decode_position(ByteSpan bytes, GameRecord& record) const {
        record.lone = true;
        record.moves.resize(1);
        record.scores.resize(1);
        return decode_(bytes, record);
    }

    std::uint32_t position_bytes_;
    DecodePosition decode_;
};

}  // namespace

ForeignFile::ForeignFile(const InputStream& input, const Rules& rules, std::string_view unit,
                         const ReadingOptions& options)
    : path_(input.path()), rules_(&rules), log_(path_.string(), unit, options) {
    log_.advice = "If it holds another game or format, give --game or --from";
    if (options.check_game) options.check_game(rules);
    if (!input.is_plain_file()) spool_ = options.spool ? options.spool : std::make_shared<Spool>();
}

void ForeignFile::read(const Block& block, std::vector<GameRecord>& records) const {
    records.resize(block.records);
    for (GameRecord& record : records) record.lone = block.lone;
    if (spool_) return read_spooled(block, records);
    const Bytes bytes = InputFile(path_).read(block.offset, block.bytes);
    if (bytes.size() != block.bytes || !decode_block(bytes, records))
        refuse(block.offset, "the file has changed since it was opened");
}

void ForeignFile::read_spooled(const Block& block, std::span<GameRecord> records) const {
    const auto found = std::ranges::lower_bound(blocks_, block.offset, {}, &Block::offset);
    const Extent& extent = extents_.at(found - blocks_.begin());
    const Bytes bytes = spool_->read(extent.offset, extent.bytes);
    ByteReader reader(bytes);
    for (GameRecord& record : records) {
        if (!get_record(reader, record)) throw std::runtime_error("a temporary file is damaged");
        read_extra(reader, record);
    }
}

void ForeignFile::keep(const GameRecord& record, Block& block, ByteSpan extra) {
    log_.keep();
    block.records += 1;
    block.positions += static_cast<std::uint32_t>(record.moves.size());
    block.lone = record.lone;
    if (!spool_) return;
    put_record(record, kept_);
    kept_.insert(kept_.end(), extra.begin(), extra.end());
}

void ForeignFile::add_block(const Block& block) {
    if (block.records == 0) return;
    Block* last = blocks_.empty() ? nullptr : &blocks_.back();
    const bool joins = last != nullptr && last->offset + last->bytes == block.offset &&
                       last->positions < block_positions && last->bytes < full_foreign_block_bytes;
    if (joins) {
        last->bytes += block.bytes;
        last->records += block.records;
        last->positions += block.positions;
    } else {
        blocks_.push_back(block);
    }
    if (!spool_) return;
    const std::uint64_t offset = spool_->append(kept_);
    if (!joins) extents_.push_back({.offset = offset});
    extents_.back().bytes += kept_.size();
    kept_.clear();
}

void ForeignFile::add_record(std::uint64_t offset, std::uint32_t bytes, const Problem& problem,
                             const GameRecord& record, Moves moves) {
    if (problem) return skip_at(offset, Skip::malformed, problem->message);
    const ByteSpan start(record.start.begin(), record.start.end());
    const auto unchecked = std::span(record.moves).first(moves == Moves::legal ? 0 : record.moves.size());
    if (const Problem unplayable = rules_->replay(start, unchecked, plies_)) {
        const auto accepts = [&](const Rules& rules) { return static_cast<bool>(rules.unpack(start)); };
        if (accepts(*rules_)) return skip_at(offset, Skip::illegal_move, unplayable->message);
        return skip_at(offset, Skip::bad_position,
                       unplayable->message + hint_of_related_game(*rules_, accepts));
    }
    Block block{.offset = offset, .bytes = bytes};
    keep(record, block);
    add_block(block);
}

void ForeignFile::skip_at(std::uint64_t offset, Skip cause, std::string_view detail) {
    log_.skip(cause, fmt::format("offset {}", offset), detail);
}

void ForeignFile::find_lone_positions() {
    if (record_count() != position_count()) return;
    for (Block& block : blocks_) block.lone = true;
    log_.report.unit = "position";
}

void ForeignFile::refuse(std::uint64_t offset, std::string_view cause) const {
    throw InputError(fmt::format("{}: offset {}: {}", path_.string(), offset, cause));
}

std::unique_ptr<DataFile> open_position_array(InputStream& input, const Rules& rules,
                                              const ReadingOptions& options, std::uint32_t position_bytes,
                                              DecodePosition decode) {
    return std::make_unique<PositionArrayFile>(input, rules, options, position_bytes, decode);
}

}  // namespace nihilo

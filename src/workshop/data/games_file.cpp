#include "data/games_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/game_list.h"
#include "data/spool.h"
#include "games/definitions/rulebook.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::string_view games_magic = "NIHILOGM";
constexpr std::size_t full_block_bytes = 16 * 1024;
constexpr std::size_t block_header_bytes = 20;
constexpr std::size_t longest_header_without_rules = 256;

enum class BlockKind : std::uint32_t { games, lone_positions, end };

/// The header has a checksum of its own, so that a damaged size is caught before it is followed.
Bytes framed_block(BlockKind kind, const DataFile::Block& block, ByteSpan content) {
    Bytes bytes;
    ByteWriter writer(bytes);
    writer.put<BlockKind>(kind);
    writer.put<std::uint32_t>(static_cast<std::uint32_t>(content.size()));
    writer.put<std::uint32_t>(block.records);
    writer.put<std::uint32_t>(block.positions);
    writer.put<std::uint32_t>(checksum(bytes));
    writer.put_array(content.data(), content.size());
    writer.put<std::uint32_t>(checksum(content));
    return bytes;
}

/// Gives `count` bytes of a file from `offset` on, or fewer where it ends.
using ReadAt = std::function<Bytes(std::uint64_t offset, std::uint64_t count)>;

[[noreturn]] void refuse_games(const Path& path, std::uint64_t offset, std::string_view cause) {
    throw InputError(fmt::format("{}: offset {}: {}", path.string(), offset, cause));
}

struct GamesHeader {
    const Rules* rules = nullptr;
    Origin origin = Origin::zero;
    std::optional<std::uint64_t> seed;
    std::uint64_t bytes = 0;
};

GamesHeader read_games_header(const Path& path, const ReadAt& read_at) {
    const Bytes start = read_at(0, games_magic.size() + sizeof(std::uint32_t));
    if (start.empty()) refuse_games(path, 0, "the file is empty");
    if (!looks_like_games(start))
        refuse_games(path, 0, "not a Nihilo data file: it does not begin with NIHILOGM");
    ByteReader after_magic(ByteSpan(start).subspan(games_magic.size()));
    const auto version = after_magic.get<std::uint32_t>();
    if (!after_magic.overran() && (version == 0 || version > games_format_version)) {
        refuse_games(path, games_magic.size(),
                     fmt::format("the data has format version {}, and this release reads 1 to {}", version,
                                 games_format_version));
    }

    const bool has_rules = version >= 3;
    const Bytes bytes = read_at(0, longest_header_without_rules + (has_rules ? max_definition_bytes : 0));
    ByteReader reader(bytes);
    reader.take(start.size());
    const std::string game = reader.get_text();
    const std::string definition = has_rules ? reader.get_text() : "";
    GamesHeader header{.origin = static_cast<Origin>(reader.get<std::uint8_t>())};
    if (has_rules ? reader.get<std::uint8_t>() != 0 : version == 2) header.seed = reader.get<std::uint64_t>();
    const std::uint32_t expected = checksum(ByteSpan(bytes).first(reader.offset()));
    if (reader.get<std::uint32_t>() != expected || reader.overran() || header.origin > Origin::imported)
        refuse_games(path, 0, "the header is damaged or cut short");
    header.rules = require(stored_game({game, definition}), path.string());
    header.bytes = reader.offset();
    return header;
}

class GamesFile final : public DataFile {
public:
    /// It reads with `read_now` until it returns, and with `read_later` from then on.
    GamesFile(Path path, const ReadAt& read_now, ReadAt read_later)
        : path_(std::move(path)),
          read_at_(std::move(read_later)),
          header_(read_games_header(path_, read_now)) {
        index_blocks(read_now, header_.bytes);
    }

    const Path& path() const override { return path_; }
    const Rules& rules() const override { return *header_.rules; }
    Origin origin() const override { return header_.origin; }
    std::optional<std::uint64_t> seed() const override { return header_.seed; }
    std::span<const Block> blocks() const override { return blocks_; }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        const Bytes bytes = read_at_(block.offset + block_header_bytes, block.bytes + 4ULL);
        ByteReader framed(bytes);
        const ByteSpan content = framed.take(block.bytes);
        if (framed.get<std::uint32_t>() != checksum(content) || framed.overran()) {
            refuse(block.offset, "the block is damaged: its checksum does not match");
        }
        ByteReader reader(content);
        records.resize(block.records);
        std::uint64_t positions = 0;
        for (GameRecord& record : records) {
            const std::uint64_t offset = block.offset + block_header_bytes + reader.offset();
            record.lone = block.lone;
            if (!get_record(reader, record)) refuse(offset, "the record is malformed");
            positions += record.moves.size();
        }
        if (reader.remaining() != 0 || positions != block.positions) {
            refuse(block.offset, "the block does not hold what its header says");
        }
    }

private:
    [[noreturn]] void refuse(std::uint64_t offset, std::string_view cause) const {
        refuse_games(path_, offset, cause);
    }

    void index_blocks(const ReadAt& read_at, std::uint64_t offset) {
        while (true) {
            const Bytes header = read_at(offset, block_header_bytes);
            if (header.size() < block_header_bytes) refuse(offset, "the file is cut short");
            ByteReader reader(header);
            const auto kind = reader.get<BlockKind>();
            Block block{.offset = offset, .lone = kind == BlockKind::lone_positions};
            block.bytes = reader.get<std::uint32_t>();
            block.records = reader.get<std::uint32_t>();
            block.positions = reader.get<std::uint32_t>();
            if (reader.get<std::uint32_t>() != checksum(ByteSpan(header).first(block_header_bytes - 4)) ||
                kind > BlockKind::end || 4 * (std::uint64_t{block.records} + block.positions) > block.bytes) {
                refuse(offset, "the block's header is damaged");
            }
            const std::uint64_t next = offset + block_header_bytes + block.bytes + 4;
            // The block's last byte, and the one behind it if there is one.
            const std::size_t around_end = read_at(next - 1, 2).size();
            if (around_end == 0) refuse(offset, "the file is cut short inside this block");
            if (kind == BlockKind::end) {
                if (around_end > 1) refuse(next, "bytes follow the end of the data");
                std::vector<GameRecord> none;
                read(block, none);
                return;
            }
            blocks_.push_back(block);
            offset = next;
        }
    }

    Path path_;
    ReadAt read_at_;
    GamesHeader header_;
    std::vector<Block> blocks_;
};

}  // namespace

void put_record(const GameRecord& record, Bytes& out) {
    const std::size_t plies = record.moves.size();
    ByteWriter writer(out);
    writer.put<std::uint8_t>(static_cast<std::uint8_t>(record.start.size()));
    writer.put<Outcome>(record.outcome);
    writer.put<std::uint16_t>(static_cast<std::uint16_t>(plies));
    writer.put_array(record.start.begin(), record.start.size());
    writer.put_array(record.moves.data(), plies);
    writer.put_array(record.scores.data(), plies);
}

bool get_record(ByteReader& reader, GameRecord& record) {
    const int start_bytes = reader.get<std::uint8_t>();
    record.outcome = static_cast<Outcome>(reader.get<std::uint8_t>());
    const std::size_t plies = reader.get<std::uint16_t>();
    if (start_bytes > PackedPosition::capacity || record.outcome >= Outcome::ongoing ||
        plies > max_game_plies || (record.lone && plies != 1) ||
        start_bytes + 4 * plies > reader.remaining()) {
        return false;
    }
    record.start.resize(start_bytes);
    record.moves.resize(plies);
    record.scores.resize(plies);
    reader.get_array(record.start.begin(), start_bytes);
    reader.get_array(record.moves.data(), plies);
    reader.get_array(record.scores.data(), plies);
    return !reader.overran();
}

bool looks_like_games(ByteSpan bytes) {
    return bytes.size() >= games_magic.size() &&
           std::equal(games_magic.begin(), games_magic.end(), bytes.begin());
}

const Rules& game_of_games_file(const InputFile& file) {
    const ReadAt read_at = [&](std::uint64_t offset, std::uint64_t count) {
        return file.read(offset, count);
    };
    return *read_games_header(file.path(), read_at).rules;
}

std::unique_ptr<DataFile> open_games(const Path& path) {
    const InputFile file(path);
    // It is opened again for each block, so that a run can hold thousands of files.
    return std::make_unique<GamesFile>(
        path, [&](std::uint64_t offset, std::uint64_t count) { return file.read(offset, count); },
        [path](std::uint64_t offset, std::uint64_t count) { return InputFile(path).read(offset, count); });
}

std::unique_ptr<DataFile> open_games_from(InputStream& input, const Rules* /*game*/,
                                          const ReadingOptions& options) {
    if (input.is_plain_file()) return open_games(input.path());
    const std::shared_ptr<Spool> spool = options.spool ? options.spool : std::make_shared<Spool>();
    const std::uint64_t start = spool->append({});
    const auto size = std::make_shared<std::uint64_t>(0);
    const ReadAt read_copy = [=](std::uint64_t offset, std::uint64_t count) {
        return offset >= *size ? Bytes() : spool->read(start + offset, std::min(count, *size - offset));
    };
    // The input is copied only as far as it has been found sound.
    const auto copy_and_read = [&](std::uint64_t offset, std::uint64_t count) {
        while (*size < offset + count && !input.peek(1).empty()) {
            const ByteSpan bytes = input.peek(4 * full_block_bytes);
            spool->append(bytes);
            input.skip(bytes.size());
            *size += bytes.size();
        }
        return read_copy(offset, count);
    };
    return std::make_unique<GamesFile>(input.path(), copy_and_read, read_copy);
}

GamesWriter::GamesWriter(const Path& path, const Rules& rules, Origin origin,
                         std::optional<std::uint64_t> seed)
    : file_(path) {
    Bytes header;
    ByteWriter writer(header);
    writer.put_array(games_magic.data(), games_magic.size());
    const bool has_rules = !rules.info().definition.empty();
    writer.put<std::uint32_t>(has_rules ? 3 : seed ? 2 : 1);
    writer.put_text(rules.info().name);
    if (has_rules) writer.put_text(rules.info().definition);
    writer.put<Origin>(origin);
    if (has_rules) writer.put<std::uint8_t>(seed.has_value());
    if (seed) writer.put<std::uint64_t>(*seed);
    writer.put<std::uint32_t>(checksum(header));
    file_.write(header);
}

void GamesWriter::add(const GameRecord& record) {
    const std::size_t plies = record.moves.size();
    if (plies > max_game_plies) {
        throw InputError(
            fmt::format("a game has {} plies, and at most {} can be stored", plies, max_game_plies));
    }
    if (record.scores.size() != plies || record.outcome == Outcome::ongoing || (record.lone && plies != 1)) {
        throw std::logic_error("an incomplete game record cannot be stored");
    }
    if (content_.size() >= full_block_bytes || record.lone != block_.lone) write_block();
    block_.lone = record.lone;
    block_.records += 1;
    block_.positions += static_cast<std::uint32_t>(plies);
    put_record(record, content_);
}

void GamesWriter::write_block() {
    if (block_.records == 0) return;
    file_.write(framed_block(block_.lone ? BlockKind::lone_positions : BlockKind::games, block_, content_));
    block_ = {};
    content_.clear();
}

void GamesWriter::finish() {
    write_block();
    file_.write(framed_block(BlockKind::end, {}, {}));
    file_.commit();
}

}  // namespace nihilo

#include "data/foreign_file.h"

#include <fmt/core.h>

#include <algorithm>

#include "system/errors.h"

namespace nihilo {
namespace {

class PositionArrayFile final : public ForeignFile {
public:
    PositionArrayFile(const InputFile& file, const Rules& rules, std::uint32_t position_bytes,
                      DecodePosition decode)
        : ForeignFile(file, rules), position_bytes_(position_bytes), decode_(decode) {
        if (const std::uint64_t spare = file.size() % position_bytes; spare != 0) {
            refuse(file.size() - spare,
                   fmt::format("the file is cut short: its last position has {} of {} bytes", spare,
                               position_bytes));
        }
        const std::uint64_t total = file.size() / position_bytes;
        for (std::uint64_t first = 0; first < total; first += block_positions) {
            const auto count =
                static_cast<std::uint32_t>(std::min<std::uint64_t>(block_positions, total - first));
            add_block({first * position_bytes, count * position_bytes, count, count, true});
        }
    }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        const Bytes bytes = block_bytes(block);
        records.resize(block.records);
        std::size_t at = 0;
        for (GameRecord& record : records) {
            record.lone = true;
            record.moves.resize(1);
            record.scores.resize(1);
            if (const Problem problem = decode_(ByteSpan(bytes).subspan(at, position_bytes_), record)) {
                refuse(block.offset + at, problem->message);
            }
            at += position_bytes_;
        }
    }

private:
    std::uint32_t position_bytes_;
    DecodePosition decode_;
};

}  // namespace

ForeignFile::ForeignFile(const InputFile& file, const Rules& rules) : path_(file.path()), rules_(&rules) {
    if (file.size() == 0) throw InputError(path_.string() + ": the file is empty");
}

Bytes ForeignFile::block_bytes(const Block& block) const {
    Bytes bytes = InputFile(path_).read(block.offset, block.bytes);
    if (bytes.size() != block.bytes) refuse(block.offset, "the file has shrunk since it was opened");
    return bytes;
}

void ForeignFile::refuse(std::uint64_t offset, std::string_view cause) const {
    throw InputError(fmt::format("{}: offset {}: {}", path_.string(), offset, cause));
}

std::unique_ptr<DataFile> open_position_array(const Path& path, const Rules& rules,
                                              std::uint32_t position_bytes, DecodePosition decode) {
    return std::make_unique<PositionArrayFile>(InputFile(path), rules, position_bytes, decode);
}

}  // namespace nihilo

// What the readers of other tools' data share. None of those formats has blocks, so a reader cuts its own.
#pragma once

#include <memory>

#include "data/game_record.h"

namespace nihilo {

class ForeignFile : public DataFile {
public:
    const Path& path() const final { return path_; }
    const Rules& rules() const final { return *rules_; }
    Origin origin() const final { return Origin::imported; }
    std::span<const Block> blocks() const final { return blocks_; }

protected:
    /// About this many positions make a block.
    static constexpr std::uint32_t block_positions = 4096;

    /// Refuses an empty file.
    ForeignFile(const InputFile& file, const Rules& rules);

    void add_block(const Block& block) { blocks_.push_back(block); }
    Bytes block_bytes(const Block& block) const;
    [[noreturn]] void refuse(std::uint64_t offset, std::string_view cause) const;

private:
    Path path_;
    const Rules* rules_;
    std::vector<Block> blocks_;
};

/// Fills in the start, the outcome, and the one move and score of a lone record.
using DecodePosition = Problem (*)(ByteSpan bytes, GameRecord& record);

/// A file of nothing but positions of one size.
std::unique_ptr<DataFile> open_position_array(const Path& path, const Rules& rules,
                                              std::uint32_t position_bytes, DecodePosition decode);

/// Turns the first side's score into that of `side`, or back. `no_score` stays as it is.
constexpr std::int16_t score_for(Side side, std::int16_t score) {
    return side == Side::first ? score : static_cast<std::int16_t>(-score);
}

/// The inverse of `half_points`.
constexpr Outcome outcome_of(int half_points, Side side) {
    return static_cast<Outcome>(side == Side::first ? half_points : 2 - half_points);
}

}  // namespace nihilo

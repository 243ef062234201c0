// What the readers of other tools' data share. A reader checks every record when it opens the file, and cuts
// blocks that hold only the good ones.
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
    const ReadingReport& report() const final { return log_.report; }

protected:
    /// About this many positions make a block.
    static constexpr std::uint32_t block_positions = 4096;

    /// `unit` is what the records are called, such as "game".
    ForeignFile(const Path& path, const Rules& rules, std::string_view unit, const ReadingOptions& options);

    ReadingLog& log() { return log_; }
    /// It joins the last block, if that ends where this begins and has room. One without records is ignored.
    void add_block(const Block& block);
    /// Checks a record of a binary file, whose decoding may have met a `problem`. A good one is added,
    /// and a bad one is logged.
    void add_record(std::uint64_t offset, std::uint32_t bytes, const Problem& problem,
                    const GameRecord& record);
    Bytes block_bytes(const Block& block) const;
    [[noreturn]] void refuse(std::uint64_t offset, std::string_view cause) const;
    /// For a block that no longer holds what it did when the file was opened.
    [[noreturn]] void refuse_changed(const Block& block) const;

private:
    Path path_;
    const Rules* rules_;
    std::vector<Block> blocks_;
    ReadingLog log_;
    std::vector<ReplayedPly> plies_;  ///< Only its memory is kept.
};

/// Fills in the start, the outcome, and the one move and score of a lone record.
using DecodePosition = Problem (*)(ByteSpan bytes, GameRecord& record);

/// A file of nothing but positions of one size.
std::unique_ptr<DataFile> open_position_array(const Path& path, const Rules& rules,
                                              const ReadingOptions& options, std::uint32_t position_bytes,
                                              DecodePosition decode);

/// Turns the first side's score into that of `side`, or back. `no_score` stays as it is.
constexpr std::int16_t score_for(Side side, std::int16_t score) {
    return side == Side::first ? score : static_cast<std::int16_t>(-score);
}

/// The inverse of `half_points`.
constexpr Outcome outcome_of(int half_points, Side side) {
    return static_cast<Outcome>(side == Side::first ? half_points : 2 - half_points);
}

}  // namespace nihilo

// What the readers of other tools' data share. A reader checks every record when it opens the file, and cuts
// blocks that hold only the good ones. A plain file's blocks are later decoded again from their place in it.
// Any other input goes by only once, so its good records are kept in a spool.
#pragma once

#include <memory>

#include "data/game_record.h"
#include "data/input_stream.h"

namespace nihilo {

class ForeignFile : public DataFile {
public:
    const Path& path() const final { return path_; }
    const Rules& rules() const final { return *rules_; }
    Origin origin() const final { return Origin::imported; }
    std::span<const Block> blocks() const final { return blocks_; }
    void read(const Block& block, std::vector<GameRecord>& records) const final;
    const ReadingReport& report() const final { return log_.report; }

protected:
    /// About this many positions make a block.
    static constexpr std::uint32_t block_positions = 4096;

    /// `unit` is what the records are called, such as "game".
    ForeignFile(const InputStream& input, const Rules& rules, std::string_view unit,
                const ReadingOptions& options);

    /// Fills in `records`, which are as many as the block holds. False if the bytes do not hold them.
    virtual bool decode_block(ByteSpan bytes, std::span<GameRecord> records) const = 0;
    /// Completes a record from the spool, out of the `extra` that `keep` was given.
    virtual void read_extra(ByteReader& /*extra*/, GameRecord& /*record*/) const {}

    ReadingLog& log() { return log_; }
    /// Counts a good record into `block`, which must be the next to be added.
    void keep(const GameRecord& record, Block& block, ByteSpan extra = {});
    /// It joins the last block, if that ends where this begins and has room. One without records is ignored.
    void add_block(const Block& block);

    enum class Moves : std::uint8_t { unchecked, legal };
    /// Checks a record of a binary file, whose decoding may have met a `problem`. A good one is added,
    /// and a bad one is logged.
    void add_record(std::uint64_t offset, std::uint32_t bytes, const Problem& problem,
                    const GameRecord& record, Moves moves = Moves::unchecked);
    void skip_at(std::uint64_t offset, Skip cause, std::string_view detail);
    /// For formats that do not say whether they hold games: if no record has two positions, all are lone.
    void find_lone_positions();
    [[noreturn]] void refuse(std::uint64_t offset, std::string_view cause) const;

private:
    struct Extent {
        std::uint64_t offset = 0;
        std::size_t bytes = 0;
    };

    void read_spooled(const Block& block, std::span<GameRecord> records) const;

    Path path_;
    const Rules* rules_;
    std::vector<Block> blocks_;
    ReadingLog log_;
    std::vector<ReplayedPly> plies_;  ///< Only its memory is kept.

    std::shared_ptr<Spool> spool_;  ///< Null for a plain file.
    std::vector<Extent> extents_;   ///< Where in the spool each block is.
    Bytes kept_;                    ///< The records since the last `add_block`.
};

/// Fills in the start, the outcome, and the one move and score of a lone record.
using DecodePosition = Problem (*)(ByteSpan bytes, GameRecord& record);

/// A file of nothing but positions of one size.
std::unique_ptr<DataFile> open_position_array(InputStream& input, const Rules& rules,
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

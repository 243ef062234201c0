// Training positions in memory, and how a block of a data file becomes them.
#pragma once

#include <cstring>
#include <map>
#include <span>
#include <vector>

#include "train/targets.h"

namespace nihilo {

/// Points to a packed position: a header, then its piece-squares. Most fit one cache line.
class Sample {
public:
    struct Header {
        std::uint16_t target;  ///< In parts of `certain`.
        std::uint8_t half_points;
        std::uint8_t piece_squares;
        std::uint8_t pieces;
        Side mover;
        KingSquares king_squares;
    };
    static constexpr int header_words = sizeof(Header) / sizeof(PieceSquare);
    static constexpr float certain = 65535;
    /// How many samples ahead a loop should `prefetch`.
    static constexpr std::size_t look_ahead = 16;

    Sample() = default;
    explicit Sample(const PieceSquare* words) : words_(words) {}

    Header header() const {
        Header header;
        std::memcpy(&header, words_, sizeof header);
        return header;
    }
    std::span<const PieceSquare> piece_squares() const {
        return {words_ + header_words, header().piece_squares};
    }

    float target(float outcome_weight) const {
        const Header fields = header();
        return static_cast<float>(fields.target) * ((1 - outcome_weight) / certain) +
               static_cast<float>(fields.half_points) * (outcome_weight / 2);
    }

    void prefetch() const {
        constexpr std::size_t words_per_line = cache_line / sizeof(PieceSquare);
        __builtin_prefetch(words_);
        __builtin_prefetch(words_ + words_per_line);
    }

private:
    const PieceSquare* words_ = nullptr;
};

/// One of `parts` nearly equal pieces.
inline std::span<const Sample> share_of(std::span<const Sample> samples, std::size_t part,
                                        std::size_t parts) {
    const std::size_t first = samples.size() * part / parts;
    return samples.subspan(first, samples.size() * (part + 1) / parts - first);
}

/// Owns packed positions. Adding one may move the others.
class SampleBlock {
public:
    void clear();
    /// With `attacks`, the position's attack facts follow its piece-squares.
    void add(const Snapshot& position, float target, Outcome outcome, bool attacks = false);
    /// A copy with no room to spare.
    SampleBlock trimmed() const;

    std::size_t size() const { return starts_.size(); }
    std::size_t bytes() const { return end_ * sizeof(PieceSquare) + size() * sizeof(std::uint32_t); }
    Sample operator[](std::size_t i) const { return Sample(&words_[starts_[i]]); }

private:
    std::vector<PieceSquare> words_;  ///< In use up to `end_`.
    std::uint32_t end_ = 0;
    std::vector<std::uint32_t> starts_;
};

enum class Split { training, validation };

struct ReplayedBlock {
    SampleBlock samples;
    std::uint64_t digest = 0;  ///< Of the records and settings that gave them.
};

/// Replays record `number` of the block. An illegal move is an InputError that says where it is.
void replay_record(const DataFile& file, const DataFile::Block& block, std::size_t number,
                   const GameRecord& record, std::vector<ReplayedPly>& plies, bool attacks = false);

/// Replays the games of one split and keeps the positions that pass the filters. One per thread.
class BlockReplayer {
public:
    BlockReplayer(const TrainSettings& settings, Split split, bool attacks);

    /// Reads the block, and replays it unless `replayed` is already just what that would give.
    void update(const WeightedData& data, const DataFile::Block& block, ReplayedBlock& replayed);

private:
    std::uint64_t digest(const WeightedData& data) const;

    const TrainSettings& settings_;
    Split split_;
    bool attacks_;
    std::uint64_t settings_digest_;
    std::map<int, Targets> targets_;  ///< By score scale.
    std::vector<GameRecord> records_;
    std::vector<ReplayedPly> plies_;
    std::vector<float> values_;
    SampleBlock samples_;
};

}  // namespace nihilo

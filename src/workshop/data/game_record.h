// A played game as training data, and the interface to a file of them in any format.
#pragma once

#include <cstdint>
#include <vector>

#include "core/score.h"
#include "data/reading.h"
#include "games/rules.h"
#include "nnue/network.h"
#include "system/files.h"

namespace nihilo {

inline constexpr int max_game_plies = 10000;

/// Targets and filters are not stored: training applies them.
struct GameRecord {
    PackedPosition start;
    std::vector<MoveCode> moves;
    /// For each move, the score of the search that chose it, for the mover. `no_score` where there is none.
    std::vector<std::int16_t> scores;
    Outcome outcome = Outcome::draw;
    /// One position out of some game: a single score, and a move that may be MoveCode::none.
    bool lone = false;
};

/// A file of records, read a block at a time from any thread. Faults are InputErrors with the offset.
class DataFile {
public:
    struct Block {
        std::uint64_t offset = 0;
        std::uint32_t bytes = 0;
        std::uint32_t records = 0;
        std::uint32_t positions = 0;
        bool lone = false;
    };

    virtual ~DataFile() = default;

    virtual const Path& path() const = 0;
    virtual const Rules& rules() const = 0;
    virtual Origin origin() const = 0;
    /// The seed from which the games were played, if the file records one.
    virtual std::optional<std::uint64_t> seed() const { return std::nullopt; }
    /// Each holds some thousands of positions, so a random block is a cheap random sample.
    virtual std::span<const Block> blocks() const = 0;
    /// Replaces `records`, and reuses their memory. Moves are checked when they are replayed, not here.
    virtual void read(const Block& block, std::vector<GameRecord>& records) const = 0;
    /// What was left out when the file was opened. The blocks hold only what was kept.
    virtual const ReadingReport& report() const;

    std::uint64_t record_count() const;
    std::uint64_t position_count() const;
};

/// Whether two files have the same bytes, as copies do, and games played twice from one seed.
bool identical_files(const Path& one, const Path& other, StopToken stop = {});

}  // namespace nihilo

// Checks data and copies it from one format to another, a block at a time.
#pragma once

#include <functional>

#include "data/formats.h"

namespace nihilo {

using VisitRecord = std::function<Problem(const GameRecord&, std::span<const ReplayedPly>)>;

/// Replays every record in order, showing progress under `title`. An impossible position, an illegal move
/// or a problem from `visit` becomes an InputError that says which record it was.
void replay_records(const DataFile& file, const std::string& title, const VisitRecord& visit,
                    const Monitor& monitor = {});

/// Quiet positions are those that training uses: not forced, left by a quiet move, scored by an evaluation.
enum class Keep : std::uint8_t { all, quiet };

struct ConvertedData {
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
    std::uint64_t dropped = 0;
    std::uint64_t unscored = 0;  ///< Written with a score of 0, since the format needs one.
};

/// Nothing appears at the path unless all goes well. Keep::quiet writes lone positions.
ConvertedData convert_data(const DataFile& source, const Path& path, const Format& format,
                           Keep keep = Keep::all, const Monitor& monitor = {});

}  // namespace nihilo

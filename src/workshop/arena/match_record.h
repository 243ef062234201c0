// Saves the games of a match in one PGN, PDN or CSA file.
#pragma once

#include "arena/match.h"
#include "system/files.h"

namespace nihilo {

/// The file appears, whole, on `finish`.
class MatchRecord {
public:
    /// `names` are A's and B's.
    MatchRecord(const Path& path, std::array<std::string, 2> names);

    void add(const GamePair& pair);
    void finish() { file_.commit(); }

private:
    OutputFile file_;
    std::array<std::string, 2> names_;
    std::int64_t games_ = 0;
};

}  // namespace nihilo

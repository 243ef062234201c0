// A match's finished pairs, saved in a journal as they end: all that it takes to resume the match, to report
// its result, and to write its games as PGN, PDN or CSA.
#pragma once

#include "arena/match.h"
#include "system/journal.h"

namespace nihilo {

class SavedMatch {
public:
    /// Reads what the journal holds already. `names` are A's and B's. Without `keep_games`, only results are
    /// saved and there is nothing to publish.
    SavedMatch(Journal& journal, std::array<std::string, 2> names, bool keep_games);

    /// `tally` includes the pair.
    void add(const GamePair& pair, const MatchTally& tally);
    /// Writes all the games as the journal's output.
    void publish();

    const std::array<std::string, 2>& names() const { return names_; }
    const MatchTally& tally() const { return tally_; }
    /// The first few, in words.
    const std::vector<std::string>& forfeits() const { return forfeits_; }
    /// The hash of each pair's opening.
    const std::vector<std::uint64_t>& openings() const { return openings_; }

private:
    void count(ByteSpan entry);

    Journal& journal_;
    std::array<std::string, 2> names_;
    bool keep_games_;
    MatchTally tally_;
    std::vector<std::string> forfeits_;
    std::vector<std::uint64_t> openings_;
};

}  // namespace nihilo

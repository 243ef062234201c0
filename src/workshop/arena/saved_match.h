// The finished pairs of a match or a tournament, saved in a journal as they end: all that it takes to resume
// it, to report its result, and to write its games as PGN, PDN or CSA.
#pragma once

#include "arena/tournament.h"
#include "system/journal.h"

namespace nihilo {

class SavedMatch {
public:
    /// Reads what the journal holds already. `names` are A's and B's. Without `keep_games`, only results are
    /// saved and there is nothing to publish.
    SavedMatch(Journal& journal, std::array<std::string, 2> names, bool keep_games);
    /// For a tournament, whose pairs come in the order that `play_tournament` gives them.
    SavedMatch(Journal& journal, std::vector<std::string> names, std::vector<Pairing> pairings,
               bool keep_games);

    /// `tally` is that of the pair's match, and includes the pair.
    void add(const GamePair& pair, const MatchTally& tally);
    /// Writes all the games as the journal's output.
    void publish();

    const std::vector<std::string>& names() const { return names_; }
    const std::vector<Pairing>& pairings() const { return pairings_; }
    /// By pairing.
    const std::vector<MatchTally>& tallies() const { return tallies_; }
    /// That of the first match, or of the only one.
    const MatchTally& tally() const { return tallies_[0]; }
    /// Of all the matches.
    std::int64_t pairs() const { return std::ssize(openings_); }
    /// The first few, in words.
    const std::vector<std::string>& forfeits() const { return forfeits_; }
    /// The hash of each pair's opening.
    const std::vector<std::uint64_t>& openings() const { return openings_; }

private:
    std::size_t next_match() const { return openings_.size() % pairings_.size(); }
    void count(ByteSpan entry);

    Journal& journal_;
    std::vector<std::string> names_;
    std::vector<Pairing> pairings_;
    bool keep_games_;
    std::vector<MatchTally> tallies_;
    std::vector<std::string> forfeits_;
    std::vector<std::uint64_t> openings_;
};

}  // namespace nihilo

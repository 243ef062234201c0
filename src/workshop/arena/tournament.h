// A tournament: several matches among one list of contestants. They are played in rounds, each of which has
// one pair of every match, so a tournament that is stopped early is still balanced. As in a single match,
// the result depends on neither the number of threads nor any stops.
#pragma once

#include <span>

#include "arena/match.h"

namespace nihilo {

/// Who plays one of the matches: A's place in the list of contestants, then B's.
using Pairing = std::array<int, 2>;

/// Everyone plays everyone.
std::vector<Pairing> round_robin(int contestants);
/// The first plays each of the others.
std::vector<Pairing> gauntlet(int contestants);

/// Gets each pair in order, with its match's tally that includes it. It returns false to stop the tournament.
/// Each match has `settings.max_pairs` pairs, with openings of its own, so that the matches' results are
/// independent. They resume after `tallies`, one for each pairing. The settings' SPRT and tally are not used.
void play_tournament(const Rules& rules, std::span<const Contestant> contestants,
                     std::span<const Pairing> pairings, const MatchSettings& settings,
                     std::vector<MatchTally> tallies, const PairCallback& callback);

}  // namespace nihilo

// King bucket maps as users write them: a list of numbers, in a recipe or an option.
#pragma once

#include <span>
#include <vector>

#include "games/rules.h"
#include "nnue/architecture.h"

namespace nihilo {

/// `list` has a bucket for each square in the game's order, or for those on the lower half of the files only,
/// which their mirror images then share. It must use just the architecture's buckets. Empty changes nothing.
Result<Architecture> with_king_buckets(Architecture architecture, std::span<const int> list,
                                       const Rules& rules);

/// The map as such a list, in the short form where the features mirror. Empty without king buckets.
std::vector<int> king_bucket_list(const FeatureMap& map);

/// Whether `wanted` describes `own`. If it has no king bucket map, any will do.
bool describes(const Architecture& wanted, const Architecture& own);

}  // namespace nihilo

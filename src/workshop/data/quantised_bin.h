// bullet's `quantised.bin` for chess networks without hidden layers: bare weights, with no header. They are
// in the order of bullet's inputs, which differs from Nihilo's. docs/formats.md gives the layout.
#pragma once

#include <optional>
#include <vector>

#include "nnue/network.h"
#include "system/files.h"

namespace nihilo {

/// What a loader must know of the file's shape, besides the width.
struct BulletLayout {
    bool mirrored = false;
    /// From a1, along the ranks: for files a to d if `mirrored`, or for all. Empty for one bucket.
    std::vector<int> king_buckets;
    int output_buckets = 1;

    bool operator==(const BulletLayout&) const = default;
};

/// Parts of a layout that the user gives. They override what the file says.
struct GivenLayout {
    bool mirrored = false;
    std::vector<int> king_buckets;  ///< 32 numbers imply `mirrored`.
    std::optional<int> output_buckets;
};

/// For a network that the format holds.
BulletLayout bullet_layout(const Network& network);

/// It has no header, but its padding is bullet's or holds one of Nihilo's notes.
bool looks_like_quantised_bin(const InputFile& file);

/// The width comes from the file's size, padded or not. The rest is what is given, or else what Nihilo has
/// noted in the padding, or else that of bullet's simple network.
Result<Network> load_quantised_bin(const InputFile& file, const GivenLayout& given = {});

/// Padded to a multiple of 64 bytes, as bullet does. Engines skip the padding, so the layout and the scales
/// are noted there.
Result<Bytes> save_quantised_bin(const Network& network);

/// Whether the padding has room for all that `load_quantised_bin` needs.
bool quantised_bin_describes_itself(const Network& network);

}  // namespace nihilo

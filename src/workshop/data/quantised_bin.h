// bullet's `quantised.bin` for its simple chess network, which is `psq-N`: bare weights, with no header.
#pragma once

#include "nnue/network.h"
#include "system/files.h"

namespace nihilo {

/// The width comes from the file's size, padded or not. The scales are bullet's usual ones, unless
/// the padding gives others.
Result<Network> load_quantised_bin(const InputFile& file);

/// Padded to a multiple of 64 bytes, as bullet does. Unusual scales go in the padding, which engines skip.
Result<Bytes> save_quantised_bin(const Network& network);

}  // namespace nihilo

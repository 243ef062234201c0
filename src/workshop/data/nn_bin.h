// YaneuraOu's `nn.bin`: a shogi network with hidden layers, whose shape is recorded as hashes.
#pragma once

#include "nnue/network.h"
#include "system/files.h"

namespace nihilo {

bool looks_like_nn_bin(ByteSpan bytes);

/// HalfKP, or K-P, which becomes `psq`. The scales are the usual ones of YaneuraOu.
Result<Network> load_nn_bin(const InputFile& file);

Result<Bytes> save_nn_bin(const Network& network);

}  // namespace nihilo

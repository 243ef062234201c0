// Networks on disk.
#pragma once

#include "nnue/network.h"
#include "system/files.h"

namespace nihilo {

/// Faults are InputErrors that name the file.
Network read_network(const Path& path);

void write_network(const Path& path, const Network& network);

/// As logs and `inspect` write it.
std::string fingerprint_text(std::uint32_t fingerprint);

}  // namespace nihilo

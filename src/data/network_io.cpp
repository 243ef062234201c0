#include "data/network_io.h"

#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {

Network read_network(const Path& path) {
    const InputFile file(path);
    // Some other huge file is refused by its first bytes, without being read whole.
    const Bytes start = file.read(0, 64);
    return require(load_network(looks_like_network(start) ? file.read(0, file.size()) : start),
                   path.string());
}

void write_network(const Path& path, const Network& network) {
    write_file(path, save_network(network));
}

}  // namespace nihilo

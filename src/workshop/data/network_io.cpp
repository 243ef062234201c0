#include "data/network_io.h"

#include <fmt/core.h>

#include "data/nn_bin.h"
#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {

Network read_network(const Path& path) {
    const InputFile file(path);
    // Some other huge file is refused by its first bytes, without being read whole.
    const Bytes start = file.read(0, 64);
    if (looks_like_nn_bin(start)) {
        throw InputError(
            path.string() +
            " is a YaneuraOu network; import it with `nihilo convert nn.bin NAME.nnue --fv-scale N`");
    }
    return require(load_network(looks_like_network(start) ? file.read(0, file.size()) : start),
                   path.string());
}

void write_network(const Path& path, const Network& network) {
    write_file(path, save_network(network));
}

std::string fingerprint_text(std::uint32_t fingerprint) {
    return fmt::format("{:08x}", fingerprint);
}

}  // namespace nihilo

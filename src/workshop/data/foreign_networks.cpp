#include "data/foreign_networks.h"

#include <fmt/core.h>

#include "data/c_header.h"
#include "data/game_list.h"
#include "data/network_io.h"
#include "data/nn_bin.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Problem apply_scales(const GivenScales& given, Network& network) {
    if (std::holds_alternative<LayeredHead>(network.head) ? given.activation_one || given.weight_one
                                                          : given.output_divisor.has_value()) {
        return Error{"QA and QB belong to quantised.bin, and FV_SCALE to nn.bin"};
    }
    Quantisation& scales = network.quantisation;
    scales.activation_one = given.activation_one.value_or(scales.activation_one);
    scales.weight_one = given.weight_one.value_or(scales.weight_one);
    scales.score_scale = given.score_scale.value_or(scales.score_scale);
    scales.output_divisor = given.output_divisor.value_or(scales.output_divisor);
    return check_weights(network);
}

}  // namespace

Network read_network_as(const Path& path, const Format& format, const GivenScales& scales,
                        const GivenLayout& layout) {
    if (format.name == "nnue") return read_network(path);
    if (format.name == "c-header")
        throw InputError(path.string() +
                         ": a C header is only written; use the network that it was made from");
    const InputFile file(path);
    if (file.size() == 0) throw InputError(path.string() + ": the network file is empty");
    Network network = require(format.name == "nn.bin" ? load_nn_bin(file) : load_quantised_bin(file, layout),
                              path.string());
    network.lineage.origin = Origin::imported;
    require(apply_scales(scales, network), path.string());
    return network;
}

void write_network_as(const Path& path, const Format& format, const Network& network) {
    if (format.name == "nnue") {
        write_network(path, network);
        return;
    }
    const std::string where = fmt::format("{}: {} cannot hold this {} {} network", path.string(), format.name,
                                          network.game, to_string(network.architecture));
    if (format.name == "c-header") {
        write_file(path, require(c_header(network, *require(stored_game(network.label()), where)), where));
        return;
    }
    const Result<Bytes> bytes = format.name == "nn.bin" ? save_nn_bin(network) : save_quantised_bin(network);
    if (!bytes)
        throw InputError(
            fmt::format("{}: {}. A C header, NAME.h, holds any network", where, bytes.error().message));
    write_file(path, *bytes);
}

std::string unrecorded_scales(const Format& format, const Network& network) {
    const Quantisation& scales = network.quantisation;
    if (format.name == "nnue" || format.name == "c-header") return "";
    if (format.name == "nn.bin") return fmt::format("FV_SCALE = {}", scales.output_divisor);
    return fmt::format("QA = {}, QB = {}, SCALE = {} and a squared clipped ReLU", scales.activation_one,
                       scales.weight_one, scales.score_scale);
}

}  // namespace nihilo

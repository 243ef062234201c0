#include "data/nn_bin.h"

#include <fmt/core.h>

#include <bit>
#include <utility>

#include "core/text.h"
#include "games/rules.h"

namespace nihilo {
namespace {

constexpr std::uint32_t nn_bin_version = 0x7AF32F16;
constexpr int nn_bin_score_scale = 600;
constexpr std::size_t longest_nn_bin_header = 64 * 1024;

/// A set of inputs, and the feature set that it is read as.
struct NnBinInputs {
    std::string_view read_as;
    std::uint32_t hash;
    int count;

    std::uint32_t layer_hash(std::uint32_t width) const { return hash ^ (2 * width); }
};

constexpr NnBinInputs halfkp_inputs{"halfkp", 0x5D69D5B8, 125388};
/// K-P has one king square's worth of HalfKP's inputs, and then a plane for each king, the viewer's first.
constexpr NnBinInputs k_p_inputs{"psq", 0x3F5717FF, 1710};

std::uint32_t dense_layers_hash(const Architecture& shape) {
    const auto affine = [](std::uint32_t hash, std::uint32_t outputs) {
        return (0xCC03DAE4 + outputs) ^ std::rotr(hash, 1);
    };
    constexpr std::uint32_t clipped_relu = 0x538D24C7;
    std::uint32_t hash = 0xEC42E90D ^ (2 * shape.width);
    for (const int size : shape.hidden) hash = affine(hash, size) + clipped_relu;
    return affine(hash, 1);
}

std::string nn_bin_description(const Network& network, const LayeredHead& head) {
    std::string layers = fmt::format("InputSlice[{0}(0:{0})]", head.layers.front().inputs);
    for (const DenseLayer& layer : head.layers) {
        layers = fmt::format("AffineTransform[{}<-{}]({})", layer.outputs, layer.inputs, layers);
        if (&layer != &head.layers.back()) layers = fmt::format("ClippedReLU[{}]({})", layer.outputs, layers);
    }
    return fmt::format("Features=HalfKP(Friend)[{}->{}x2],Network={}", network.inputs,
                       network.architecture.width, layers);
}

/// The file pads a row to a multiple of 32 weights.
int nn_bin_row_bytes(const DenseLayer& layer) {
    return (layer.inputs + 31) / 32 * 32;
}

/// From the feature biases to the end.
std::uint64_t nn_bin_body_bytes(const NnBinInputs& inputs, const Architecture& shape) {
    std::uint64_t bytes = (inputs.count + 1ULL) * shape.width * sizeof(std::int16_t) + sizeof(std::uint32_t);
    for (const DenseLayer& layer : LayeredHead(shape).layers) {
        bytes += layer.outputs * (sizeof(std::int32_t) + nn_bin_row_bytes(layer));
    }
    return bytes;
}

/// The description is free text, so the shape is found by trying each one against the hashes. Some shapes
/// have the same hashes, and then the size decides.
std::optional<Architecture> shape_with_hashes(const NnBinInputs& inputs, std::uint32_t features,
                                              std::uint32_t dense, std::uint64_t body_bytes) {
    const std::uint32_t width = (features ^ inputs.hash) / 2;
    if (inputs.layer_hash(width) != features || width > max_width) return std::nullopt;
    std::optional<Architecture> found;
    for (int first = 8; first <= max_hidden_size; first += 8) {
        for (int second = 0; second <= max_hidden_size; second += 8) {
            const Result<Architecture> shape = parse_architecture(fmt::format(
                "{}-{}-{}{}", inputs.read_as, width, first, second == 0 ? "" : fmt::format("-{}", second)));
            if (!shape || dense_layers_hash(*shape) != dense) continue;
            if (!found || nn_bin_body_bytes(inputs, *shape) == body_bytes) found = *shape;
        }
    }
    return found;
}

Result<Network> load_nn_bin_body(ByteSpan bytes, const NnBinInputs& inputs, const Architecture& shape) {
    Network network = blank_network("shogi", shape, inputs.count);
    network.quantisation.score_scale = nn_bin_score_scale;
    ByteReader reader(bytes);
    reader.get_array(network.feature_biases.data(), network.feature_biases.size());
    reader.get_array(network.feature_weights.data(), network.feature_weights.size());
    if (reader.get<std::uint32_t>() != dense_layers_hash(shape)) {
        return Error{
            "the network file is damaged: the hash before its dense layers does not match its header"};
    }
    for (DenseLayer& layer : std::get<LayeredHead>(network.head).layers) {
        reader.get_array(layer.biases.data(), layer.biases.size());
        for (int output = 0; output < layer.outputs; ++output) {
            reader.get_array(layer.row(0, output), layer.inputs);
            reader.take(nn_bin_row_bytes(layer) - layer.inputs);
        }
    }
    return network;
}

/// `psq` tells the promoted small pieces from the gold, so each of them gets a copy of the gold's rows.
Result<Network> with_psq_inputs(Network k_p) {
    const Rules* shogi = coded_game("shogi");
    if (shogi == nullptr) return Error{"it is a shogi network, and this program was built without shogi"};
    const FeatureMap psq = *shogi->feature_map(k_p.architecture.features);
    const FeatureMap halfkp = *shogi->feature_map({.family = FeatureFamily::halfkp});
    std::vector<std::int16_t> rows = halfkp.tables.front();
    auto king_row = static_cast<std::int16_t>(halfkp.bucket_size);
    for (const int king : psq.king_piece_squares) {
        for (std::size_t square = 0; square < psq.squares.size(); ++square) rows[king + square] = king_row++;
    }

    const int width = k_p.architecture.width;
    const auto weights = std::exchange(k_p.feature_weights, {});
    k_p.inputs = psq.inputs();
    // In K-P each missing piece adds row 0, and `psq` has no such input. So the biases count all as missing,
    // and each piece that is present takes that back.
    for (int input = 0; input < k_p.inputs; ++input) {
        const bool is_king = rows[input] >= halfkp.bucket_size;
        for (int unit = 0; unit < width; ++unit) {
            const int weight = weights[rows[input] * width + unit] - (is_king ? 0 : weights[unit]);
            k_p.feature_weights.push_back(static_cast<std::int16_t>(weight));
        }
    }
    for (int unit = 0; unit < width; ++unit) {
        std::int16_t& bias = k_p.feature_biases[unit];
        bias = static_cast<std::int16_t>(bias + (psq.max_pieces - 2) * weights[unit]);
    }
    return k_p;
}

}  // namespace

bool looks_like_nn_bin(ByteSpan bytes) {
    return ByteReader(bytes).get<std::uint32_t>() == nn_bin_version;
}

Result<Network> load_nn_bin(const InputFile& file) {
    const Bytes header = file.read(0, longest_nn_bin_header);
    if (!looks_like_nn_bin(header))
        return Error{"not an nn.bin: it does not begin with the version 0x7AF32F16"};
    ByteReader reader(header);
    reader.take(sizeof nn_bin_version);
    const auto overall = reader.get<std::uint32_t>();
    const std::string description = reader.get_text();
    const auto features = reader.get<std::uint32_t>();
    if (reader.overran()) return Error{"the network's header is damaged or cut short"};

    const std::uint64_t body_bytes = file.size() - reader.offset();
    const bool is_k_p = (features ^ k_p_inputs.hash) <= 2 * max_width;
    const NnBinInputs& inputs = is_k_p ? k_p_inputs : halfkp_inputs;
    const std::optional<Architecture> shape =
        shape_with_hashes(inputs, features, overall ^ features, body_bytes);
    if (!shape) {
        return Error{
            "its hashes are not those of HalfKP or K-P with one or two hidden layers of 8 to 64 units; "
            "it calls itself " +
            quote(description)};
    }
    if (const std::uint64_t expected = nn_bin_body_bytes(inputs, *shape); expected != body_bytes) {
        return Error{
            fmt::format("the network file is {} for shogi's {}: it has {} bytes, not {}; it calls itself {}",
                        expected > body_bytes ? "cut short" : "too long", to_string(*shape), file.size(),
                        reader.offset() + expected, quote(description))};
    }
    Result<Network> network = load_nn_bin_body(file.read(reader.offset(), body_bytes), inputs, *shape);
    if (network && is_k_p) return with_psq_inputs(std::move(*network));
    return network;
}

Result<Bytes> save_nn_bin(const Network& network) {
    const Architecture& shape = network.architecture;
    if (network.game != "shogi" || !network.definition.empty() ||
        shape.features.family != FeatureFamily::halfkp) {
        return Error{"its inputs are not shogi's HalfKP"};
    }
    if (shape.features.attacks) return Error{"it has attack inputs"};
    const auto* head = std::get_if<LayeredHead>(&network.head);
    if (head == nullptr) return Error{"it has no hidden layers, or a pairwise head"};
    if (shape.output_buckets > 1) return Error{"it has output buckets"};
    if (head->antisymmetric) return Error{"its head is antisymmetric"};

    Bytes bytes;
    bytes.reserve(longest_nn_bin_header + nn_bin_body_bytes(halfkp_inputs, shape));
    ByteWriter writer(bytes);
    writer.put<std::uint32_t>(nn_bin_version);
    writer.put<std::uint32_t>(halfkp_inputs.layer_hash(shape.width) ^ dense_layers_hash(shape));
    writer.put_text(nn_bin_description(network, *head));
    writer.put<std::uint32_t>(halfkp_inputs.layer_hash(shape.width));
    writer.put_array(network.feature_biases.data(), network.feature_biases.size());
    writer.put_array(network.feature_weights.data(), network.feature_weights.size());
    writer.put<std::uint32_t>(dense_layers_hash(shape));
    for (const DenseLayer& layer : head->layers) {
        writer.put_array(layer.biases.data(), layer.biases.size());
        // A row in memory is padded with zeros at least as far.
        for (int output = 0; output < layer.outputs; ++output) {
            writer.put_array(layer.row(0, output), nn_bin_row_bytes(layer));
        }
    }
    return bytes;
}

}  // namespace nihilo

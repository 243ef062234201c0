#include "data/quantised_bin.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace nihilo {
namespace {

constexpr int bullet_inputs = 768;
/// A unit has a weight for each input, a bias, and two output weights.
constexpr std::uint64_t bullet_unit_bytes = (bullet_inputs + 3) * sizeof(std::int16_t);
constexpr std::string_view bullet_padding = "bullet";
/// Begins the padding where the scales are not the usual ones. At least 30 bytes of padding always follow.
constexpr std::string_view scales_mark = "scales";

constexpr std::uint64_t padded_size(std::uint64_t bytes) {
    return (bytes + 63) / 64 * 64;
}

}  // namespace

Result<Network> load_quantised_bin(const InputFile& file) {
    const std::uint64_t width = file.size() / bullet_unit_bytes;
    const std::uint64_t bare_size = width * bullet_unit_bytes + sizeof(std::int16_t);
    if (file.size() != bare_size && file.size() != padded_size(bare_size)) {
        return Error{
            fmt::format("it has {} bytes, but a (768 -> N)x2 -> 1 network has {} N + 2, perhaps padded to "
                        "a multiple of 64; it is cut short or has another shape",
                        file.size(), bullet_unit_bytes)};
    }
    const Result<Architecture> architecture = parse_architecture(fmt::format("psq-{}", width));
    if (!architecture) return architecture.error();

    Network network = blank_network("chess", *architecture, bullet_inputs);
    auto& head = std::get<ScreluHead>(network.head);
    const Bytes bytes = file.read(0, file.size());
    ByteReader reader(bytes);
    for (auto* list : {&network.feature_weights, &network.feature_biases, &head.weights}) {
        reader.get_array(list->data(), list->size());
    }
    head.biases[0] = reader.get<std::int16_t>();
    if (std::ranges::equal(reader.take(scales_mark.size()), scales_mark)) {
        Quantisation& scales = network.quantisation;
        for (int* scale : {&scales.activation_one, &scales.weight_one, &scales.score_scale}) {
            *scale = reader.get<std::int16_t>();
        }
    }
    return network;
}

Result<Bytes> save_quantised_bin(const Network& network) {
    const Architecture& architecture = network.architecture;
    if (network.game != "chess" || architecture.features.family != FeatureFamily::psq) {
        return Error{"its inputs are not chess's 768 plain piece-squares; train a psq-N network"};
    }
    const auto* head = std::get_if<ScreluHead>(&network.head);
    if (head == nullptr) return Error{"it has hidden layers, and not a squared clipped ReLU with one output"};
    if (architecture.output_buckets > 1) return Error{"it has output buckets"};
    if (architecture.mover_input) return Error{"it has an input for the side to move"};
    const std::int32_t bias = head->biases[0];
    if (!std::in_range<std::int16_t>(bias))
        return Error{fmt::format("its output bias, {}, needs over 16 bits", bias)};

    Bytes bytes;
    ByteWriter writer(bytes);
    for (const auto* list : {&network.feature_weights, &network.feature_biases, &head->weights}) {
        writer.put_array(list->data(), list->size());
    }
    writer.put<std::int16_t>(static_cast<std::int16_t>(bias));
    if (const Quantisation& scales = network.quantisation; scales != Quantisation{}) {
        writer.put_array(scales_mark.data(), scales_mark.size());
        for (const int scale : {scales.activation_one, scales.weight_one, scales.score_scale}) {
            writer.put<std::int16_t>(static_cast<std::int16_t>(scale));
        }
    }
    for (std::size_t i = 0; bytes.size() != padded_size(bytes.size()); ++i) {
        writer.put<char>(bullet_padding[i % bullet_padding.size()]);
    }
    return bytes;
}

}  // namespace nihilo

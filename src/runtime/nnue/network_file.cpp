#include "nnue/network_file.h"

#include <algorithm>
#include <cstring>

#include "nnue/packed_weights.h"

namespace nihilo {
namespace {

constexpr std::string_view network_magic = "NIHILONN";
/// 2 adds the game's rules, and packs the weights. A network without rules is 1, which every release reads.
constexpr std::uint32_t newest_version = 2;

/// Calls `visit(pointer, count)` for each run of weights, in the file's order.
template <class AnyNetwork, class Visit>
void for_each_array(AnyNetwork& network, Visit visit) {
    const auto whole = [&](auto& list) { visit(list.data(), list.size()); };
    whole(network.feature_weights);
    whole(network.feature_biases);
    whole(network.mover_weights);
    std::visit([&](auto& head) { head.for_each_array(head, visit); }, network.head);
}

void put_weights(const Network& network, ByteWriter& writer) {
    for_each_array(network, [&](const auto* values, std::size_t count) { writer.put_array(values, count); });
}

void put_packed_weights(const Network& network, Bytes& bytes) {
    WeightPacker packer(bytes);
    for_each_array(network, [&](const auto* values, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) packer.put(values[i]);
    });
    packer.finish();
}

/// False unless the bytes hold exactly the network's weights.
bool get_packed_weights(ByteSpan bytes, Network& network) {
    WeightUnpacker unpacker(bytes);
    bool in_range = true;
    for_each_array(network, [&]<class Weight>(Weight* values, std::size_t count) {
        for (std::size_t i = 0; i < count; ++i) {
            const std::int32_t value = unpacker.get();
            values[i] = static_cast<Weight>(value);
            in_range = in_range && values[i] == value;
        }
    });
    return in_range && unpacker.ended_well();
}

/// The size of the weights, found without allocating the large part.
std::uint64_t weight_bytes(const Architecture& architecture, std::uint32_t inputs) {
    std::uint64_t bytes = std::uint64_t{inputs} * architecture.width * sizeof(std::int16_t);
    const Network rest = blank_network("", architecture, 0);
    for_each_array(rest, [&](const auto* values, std::size_t count) { bytes += count * sizeof(*values); });
    return bytes;
}

Lineage get_lineage(ByteReader& reader) {
    Lineage lineage;
    lineage.origin = static_cast<Origin>(reader.get<std::uint8_t>());
    lineage.parent = reader.get<std::uint32_t>();
    lineage.generation = reader.get<std::uint32_t>();
    lineage.positions = reader.get<std::uint64_t>();
    lineage.cpu_milliseconds = reader.get<std::uint64_t>();
    lineage.recipe = reader.get_text();
    return lineage;
}

std::string_view view_text(ByteReader& reader) {
    const ByteSpan text = reader.take(reader.get<std::uint32_t>());
    return {reinterpret_cast<const char*>(text.data()), text.size()};
}

GameLabel get_label(ByteReader& reader, std::uint32_t version) {
    const std::string_view name = view_text(reader);
    return {name, version == 1 ? "" : view_text(reader)};
}

/// Checks the magic, the version, the size and the checksum, and gives the version.
Result<std::uint32_t> check_envelope(ByteSpan bytes, ByteReader& reader) {
    if (bytes.empty()) return Error{"the network file is empty"};
    if (!looks_like_network(bytes)) return Error{"not a Nihilo network: it does not begin with NIHILONN"};
    reader.take(network_magic.size());
    const auto version = reader.get<std::uint32_t>();
    const auto size = reader.get<std::uint64_t>();
    if (reader.overran()) return Error{"the network file is cut short inside its header"};
    if (version < 1 || version > newest_version) {
        return Error{"the network has format version " + std::to_string(version) +
                     ", and this release reads versions 1 to " + std::to_string(newest_version)};
    }
    if (size != bytes.size()) {
        return Error{std::string("the network file is ") + (size > bytes.size() ? "cut short" : "too long") +
                     ": it has " + std::to_string(bytes.size()) + " bytes, and its header says " +
                     std::to_string(size)};
    }
    if (checksum(bytes.first(bytes.size() - 4)) != ByteReader(bytes.last(4)).get<std::uint32_t>()) {
        return Error{"the network file is damaged: its checksum does not match"};
    }
    return version;
}

}  // namespace

bool looks_like_network(ByteSpan bytes) {
    return bytes.size() >= network_magic.size() &&
           std::equal(network_magic.begin(), network_magic.end(), bytes.begin());
}

GameLabel network_game(ByteSpan bytes) {
    ByteReader reader(bytes);
    reader.take(network_magic.size());
    const auto version = reader.get<std::uint32_t>();
    reader.take(sizeof(std::uint64_t));
    return get_label(reader, version);
}

Bytes save_network(const Network& network) {
    Bytes bytes;
    ByteWriter writer(bytes);
    writer.put_array(network_magic.data(), network_magic.size());
    const std::uint32_t version = network.definition.empty() ? 1 : newest_version;
    writer.put<std::uint32_t>(version);
    const std::size_t size_offset = bytes.size();
    writer.put<std::uint64_t>(0);

    writer.put_text(network.game);
    if (version > 1) writer.put_text(network.definition);
    writer.put_text(to_string(network.architecture));
    const std::vector<std::uint8_t>& bucket_map = network.architecture.features.bucket_map;
    writer.put_text(std::string(bucket_map.begin(), bucket_map.end()));
    writer.put<std::uint32_t>(network.inputs);

    const Quantisation& scales = network.quantisation;
    for (const int scale :
         {scales.activation_one, scales.weight_one, scales.score_scale, scales.output_divisor}) {
        writer.put<std::int32_t>(scale);
    }

    const Lineage& lineage = network.lineage;
    writer.put<std::uint8_t>(static_cast<std::uint8_t>(lineage.origin));
    writer.put<std::uint32_t>(lineage.parent);
    writer.put<std::uint32_t>(lineage.generation);
    writer.put<std::uint64_t>(lineage.positions);
    writer.put<std::uint64_t>(lineage.cpu_milliseconds);
    writer.put_text(lineage.recipe);

    version == 1 ? put_weights(network, writer) : put_packed_weights(network, bytes);
    const std::uint64_t size = bytes.size() + sizeof(std::uint32_t);
    std::memcpy(&bytes[size_offset], &size, sizeof size);
    writer.put<std::uint32_t>(checksum(bytes));
    return bytes;
}

Result<Network> load_network(ByteSpan bytes) {
    ByteReader reader(bytes);
    const Result<std::uint32_t> version = check_envelope(bytes, reader);
    if (!version) return version.error();

    const GameLabel game = get_label(reader, *version);
    Result<Architecture> architecture = parse_architecture(reader.get_text());
    const std::string bucket_map = reader.get_text();
    const auto inputs = reader.get<std::uint32_t>();
    Quantisation scales;
    for (int* scale :
         {&scales.activation_one, &scales.weight_one, &scales.score_scale, &scales.output_divisor}) {
        *scale = reader.get<std::int32_t>();
    }
    Lineage lineage = get_lineage(reader);
    const ByteSpan weights = reader.take(reader.remaining() - sizeof(std::uint32_t));
    if (reader.overran()) return Error{"a length in the network's header reaches past the end of the file"};
    if (!architecture) return architecture.error();
    if (lineage.origin > Origin::imported) return Error{"the network's origin is unknown"};
    architecture->features.bucket_map.assign(bucket_map.begin(), bucket_map.end());

    const Error misfit{"the network's weights do not fit " + to_string(*architecture) + " with " +
                       std::to_string(inputs) + " inputs"};
    // A short file cannot ask for much memory, since even a packed weight takes a bit.
    const bool fits = *version == 1 ? weights.size() == weight_bytes(*architecture, inputs)
                                    : weights.size() >= std::uint64_t{inputs} * architecture->width / 8;
    if (!fits) return misfit;
    Network network = blank_network(game, *architecture, static_cast<int>(inputs));
    network.quantisation = scales;
    network.lineage = std::move(lineage);
    if (*version == 1) {
        ByteReader plain(weights);
        for_each_array(network, [&](auto* values, std::size_t count) { plain.get_array(values, count); });
    } else if (!get_packed_weights(weights, network)) {
        return misfit;
    }
    if (Problem problem = check_weights(network)) return *problem;
    return network;
}

std::uint32_t fingerprint(const Network& network) {
    Bytes bytes;
    ByteWriter writer(bytes);
    put_weights(network, writer);
    return checksum(bytes);
}

}  // namespace nihilo

#include "train/checkpoint.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/game_list.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::string_view checkpoint_magic = "NIHILOTR";
/// 2 adds the game's rules. A checkpoint without rules is 1.
constexpr std::uint32_t newest_checkpoint_version = 2;
constexpr std::size_t checksum_bytes = 4;

/// Calls `visit(list)` for each array, in the file's order.
template <class AnyModel, class Visit>
void for_each_list(AnyModel& model, Visit visit) {
    const auto whole = [&](auto& tensor) {
        visit(tensor.weights);
        visit(tensor.means);
        visit(tensor.variances);
        visit(tensor.ages);
    };
    whole(model.features);
    whole(model.common_steps);
    for (auto& layer : model.layers) {
        whole(layer.weights);
        whole(layer.biases);
    }
}

[[noreturn]] void refuse_checkpoint(std::string_view cause) {
    throw InputError(fmt::format("the training state {}", cause));
}

/// Checks the magic, the version and the checksum, and gives the version.
std::uint32_t open_checkpoint(ByteSpan bytes, ByteReader& reader) {
    if (bytes.empty()) refuse_checkpoint("is empty");
    if (!std::ranges::equal(reader.take(checkpoint_magic.size()), checkpoint_magic)) {
        refuse_checkpoint("does not begin with NIHILOTR");
    }
    const auto version = reader.get<std::uint32_t>();
    if (!reader.overran() && (version == 0 || version > newest_checkpoint_version)) {
        refuse_checkpoint(fmt::format("has format version {}, and this release reads 1 to {}", version,
                                      newest_checkpoint_version));
    }
    const auto stored = ByteReader(bytes.last(checksum_bytes)).get<std::uint32_t>();
    if (stored != checksum(bytes.first(bytes.size() - checksum_bytes))) {
        refuse_checkpoint("is damaged or cut short: its checksum does not match");
    }
    return version;
}

}  // namespace

Bytes save_checkpoint(const Model& model, ByteSpan header) {
    Bytes bytes(header.begin(), header.end());
    ByteWriter writer(bytes);
    writer.put_array(checkpoint_magic.data(), checkpoint_magic.size());
    const GameLabel game = model.rules->info().label();
    writer.put<std::uint32_t>(game.definition.empty() ? 1 : newest_checkpoint_version);
    writer.put_text(game.name);
    if (!game.definition.empty()) writer.put_text(game.definition);
    writer.put_text(to_string(model.architecture));
    const std::vector<std::uint8_t>& bucket_map = model.architecture.features.bucket_map;
    writer.put_text(std::string(bucket_map.begin(), bucket_map.end()));
    writer.put<std::int32_t>(model.quantisation.score_scale);
    writer.put<std::int32_t>(model.quantisation.output_divisor);

    std::size_t size = bytes.size() + checksum_bytes;
    for_each_list(model, [&](const auto& list) { size += std::span(list).size_bytes(); });
    bytes.reserve(size);  // Growing by doubling would need three times the memory.
    for_each_list(model, [&](const auto& list) { writer.put_array(list.data(), list.size()); });
    writer.put<std::uint32_t>(checksum(ByteSpan(bytes).subspan(header.size())));
    return bytes;
}

Model load_checkpoint(const Rules& rules, ByteSpan bytes) {
    ByteReader reader(bytes);
    const std::uint32_t version = open_checkpoint(bytes, reader);
    const std::string family = reader.get_text();
    const std::string definition = version == 1 ? "" : reader.get_text();
    if (!suits({family, definition}, rules))
        refuse_checkpoint("is for " + this_and_not_that({family, definition}, rules));
    Architecture architecture = require(parse_architecture(reader.get_text()), "the training state");
    const std::string bucket_map = reader.get_text();
    architecture.features.bucket_map.assign(bucket_map.begin(), bucket_map.end());

    // Before the model is made, which for a large architecture takes gigabytes.
    const FeatureMap map = require(rules.feature_map(architecture.features), "the training state");
    if (reader.remaining() / sizeof(float) / architecture.width < static_cast<std::size_t>(map.inputs()))
        refuse_checkpoint("is too small for its architecture");

    Model model(rules, architecture);
    model.quantisation.score_scale = reader.get<std::int32_t>();
    model.quantisation.output_divisor = reader.get<std::int32_t>();
    for_each_list(model, [&](auto& list) { reader.get_array(list.data(), list.size()); });
    if (reader.remaining() != checksum_bytes) refuse_checkpoint("has the wrong size for its architecture");
    return model;
}

}  // namespace nihilo

#include "data/quantised_bin.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "data/king_buckets.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr int bullet_bucket_rows = 768;
constexpr std::string_view bullet_padding = "bullet";

// Nihilo's two notes in the padding. The simple network's has its scales, and begins the padding. Any other's
// ends the file, where a reader can find it without knowing the shape.
constexpr std::string_view scales_mark = "scales";
constexpr std::string_view layout_mark = "NHL";
constexpr std::size_t layout_note_bytes = 12;
constexpr int noted_bucket_bits = 5;
enum NoteFlag : std::uint8_t { note_mirrored = 1, note_has_map = 2, note_usual_map = 4 };

const Rules& chess_rules() {
    return *require(find_game("chess"));
}

int bucket_count(const BulletLayout& layout) {
    return layout.king_buckets.empty() ? 1 : std::ranges::max(layout.king_buckets) + 1;
}

/// A unit has a weight for each input, a bias, and two output weights for each output bucket.
std::uint64_t unit_bytes(const BulletLayout& layout) {
    return (bullet_bucket_rows * bucket_count(layout) + 1 + 2 * layout.output_buckets) * sizeof(std::int16_t);
}

std::uint64_t bare_size(const BulletLayout& layout, std::uint64_t width) {
    return width * unit_bytes(layout) + layout.output_buckets * sizeof(std::int16_t);
}

constexpr std::uint64_t padded_size(std::uint64_t bytes) {
    return (bytes + 63) / 64 * 64;
}

FeatureSet bullet_features(bool mirrored, int buckets) {
    if (!mirrored) return {FeatureFamily::psq, buckets};
    return {buckets == 1 ? FeatureFamily::psqhm : FeatureFamily::halfkav2hm, buckets};
}

/// Empty where Nihilo has none for that many buckets.
std::vector<int> usual_king_buckets(bool mirrored, int buckets) {
    const Result<FeatureMap> map = chess_rules().feature_map(bullet_features(mirrored, buckets));
    return map ? king_bucket_list(*map) : std::vector<int>();
}

/// Calls `visit(input, occurs)` for each of the file's rows in turn, with the input that it stands for.
/// bullet numbers a bucket's rows as Nihilo numbers piece-squares, seen by a White king on files a to d.
/// `occurs` is false for a king's row that no position has, whose input may also serve the other king.
template <class Visit>
void for_each_bullet_row(const FeatureMap& map, Visit visit) {
    const std::vector<FeatureMap::Perspective>& perspectives = map.perspectives[index(Side::first)];
    for (int bucket = 0; bucket < map.buckets; ++bucket) {
        const auto found = std::ranges::find(perspectives, bucket, &FeatureMap::Perspective::bucket);
        const FeatureMap::Perspective perspective =
            found != perspectives.end()
                ? *found
                : FeatureMap::Perspective{static_cast<std::uint16_t>(bucket), perspectives.front().table};
        const auto king = found - perspectives.begin();
        const bool kings_share_rows = map.bucket_size < bullet_bucket_rows;
        for (int row = 0; row < bullet_bucket_rows; ++row) {
            const int own_king = row - map.king_piece_squares[0];
            const bool impossible = (own_king >= 0 && own_king < 64 && own_king != king) ||
                                    row == map.king_piece_squares[1] + king;
            visit(map.input(perspective, static_cast<PieceSquare>(row)), !(kings_share_rows && impossible));
        }
    }
}

void put_scales(const Quantisation& scales, ByteWriter& writer) {
    for (const int scale : {scales.activation_one, scales.weight_one, scales.score_scale}) {
        writer.put<std::int16_t>(static_cast<std::int16_t>(scale));
    }
}

void get_scales(ByteReader& reader, Quantisation& scales) {
    for (int* scale : {&scales.activation_one, &scales.weight_one, &scales.score_scale}) {
        *scale = reader.get<std::int16_t>();
    }
}

std::size_t noted_map_bytes(bool mirrored) {
    return (mirrored ? 32 : 64) * noted_bucket_bits / 8;
}

/// What ends the file: as much as fits the padding, of the king bucket map and then the rest.
Bytes layout_note(const Network& network, const BulletLayout& layout) {
    const std::uint64_t bare = bare_size(layout, network.architecture.width);
    const std::uint64_t room = padded_size(bare) - bare;
    if (layout == BulletLayout{} || room < layout_note_bytes) return {};
    const int buckets = bucket_count(layout);
    const bool has_map = buckets > 1 && room >= layout_note_bytes + noted_map_bytes(layout.mirrored);
    const bool usual_map = layout.king_buckets == usual_king_buckets(layout.mirrored, buckets);

    Bytes note(has_map ? noted_map_bytes(layout.mirrored) : 0);
    for (std::size_t at = 0; at < 8 * note.size(); ++at) {
        const int bit = layout.king_buckets[at / noted_bucket_bits] >> at % noted_bucket_bits & 1;
        note[at / 8] |= static_cast<std::uint8_t>(bit << at % 8);
    }
    ByteWriter writer(note);
    put_scales(network.quantisation, writer);
    const int flags = (layout.mirrored ? note_mirrored : 0) | (has_map ? note_has_map : 0) |
                      (usual_map ? note_usual_map : 0);
    for (const int value : {buckets, layout.output_buckets, flags}) {
        writer.put<std::uint8_t>(static_cast<std::uint8_t>(value));
    }
    writer.put_array(layout_mark.data(), layout_mark.size());
    return note;
}

struct LayoutNote {
    BulletLayout layout;
    Quantisation scales;
    bool lacks_map = false;
};

/// From the file's last 64 bytes. Without a note, it is bullet's simple network.
LayoutNote read_layout_note(ByteSpan end) {
    LayoutNote note;
    if (end.size() < 64 || !std::ranges::equal(end.last(layout_mark.size()), layout_mark)) return note;
    ByteReader reader(end.last(layout_note_bytes));
    get_scales(reader, note.scales);
    const int buckets = std::clamp<int>(reader.get<std::uint8_t>(), 1, max_king_buckets);
    BulletLayout& layout = note.layout;
    layout.output_buckets = reader.get<std::uint8_t>();
    const auto flags = reader.get<std::uint8_t>();
    layout.mirrored = (flags & note_mirrored) != 0;
    if ((flags & note_has_map) != 0) {
        const ByteSpan map = end.first(end.size() - layout_note_bytes).last(noted_map_bytes(layout.mirrored));
        layout.king_buckets.resize(8 * map.size() / noted_bucket_bits);
        for (std::size_t at = 0; at < 8 * map.size(); ++at) {
            layout.king_buckets[at / noted_bucket_bits] |= (map[at / 8] >> at % 8 & 1)
                                                           << at % noted_bucket_bits;
        }
    } else if ((flags & note_usual_map) != 0) {
        layout.king_buckets = usual_king_buckets(layout.mirrored, buckets);
    }
    note.lacks_map = bucket_count(layout) != buckets;
    return note;
}

Result<Architecture> architecture_of_size(const BulletLayout& layout, std::uint64_t size) {
    const std::uint64_t width = size / unit_bytes(layout);
    const std::uint64_t bare = bare_size(layout, width);
    if ((size != bare && size != padded_size(bare)) || width % width_step != 0) {
        return Error{fmt::format(
            "it has {} bytes, but a ({} -> N)x2 -> {} network has {} N + {}, with N a multiple of 16, "
            "perhaps "
            "padded to a multiple of 64; it is cut short, or `convert` needs its --king-buckets and "
            "--output-buckets",
            size, bullet_bucket_rows * bucket_count(layout), layout.output_buckets, unit_bytes(layout),
            layout.output_buckets * sizeof(std::int16_t))};
    }
    Result<Architecture> architecture =
        parse_architecture(fmt::format("psq-{}-out{}", width, layout.output_buckets));
    if (!architecture) return architecture;
    architecture->features = bullet_features(layout.mirrored, bucket_count(layout));
    return with_king_buckets(*architecture, layout.king_buckets, chess_rules());
}

Problem check_fits_bullet(const Network& network) {
    const Architecture& architecture = network.architecture;
    if (network.game != "chess" || !network.definition.empty() ||
        architecture.features.family == FeatureFamily::halfkp) {
        return Error{"its inputs are not chess's 768 piece-squares, in at most 32 king buckets"};
    }
    if (architecture.features.attacks) {
        Architecture plain = architecture;
        plain.features.attacks = false;
        return Error{
            fmt::format("it has attack inputs. A name that ends in .h takes any network. Or fit one without "
                        "them to the run's games: nihilo train RUN/data --arch {} --out plain.nnue",
                        to_string(plain))};
    }
    const auto* head = std::get_if<ScreluHead>(&network.head);
    if (head == nullptr) return Error{"it has hidden layers, and not a squared clipped ReLU with one output"};
    if (architecture.mover_input) return Error{"it has an input for the side to move"};
    for (const std::int32_t bias : head->biases) {
        if (!std::in_range<std::int16_t>(bias))
            return Error{fmt::format("its output bias, {}, needs over 16 bits", bias)};
    }
    return std::nullopt;
}

}  // namespace

BulletLayout bullet_layout(const Network& network) {
    const FeatureSet& features = network.architecture.features;
    return {features.family != FeatureFamily::psq,
            king_bucket_list(require(chess_rules().feature_map(features))),
            network.architecture.output_buckets};
}

bool looks_like_quantised_bin(const InputFile& file) {
    if (file.size() == 0 || file.size() != padded_size(file.size())) return false;
    const Bytes bytes = file.read(file.size() - 64, 64);
    const std::string end(bytes.begin(), bytes.end());
    return end.ends_with(layout_mark) || end.find(scales_mark) != end.npos ||
           end.find(bullet_padding) != end.npos;
}

Result<Network> load_quantised_bin(const InputFile& file, const GivenLayout& given) {
    const LayoutNote note =
        read_layout_note(file.read(file.size() - std::min<std::uint64_t>(file.size(), 64), 64));
    if (note.lacks_map && given.king_buckets.empty())
        return Error{"its padding had no room for its king bucket map, so `convert` needs --king-buckets"};
    const BulletLayout layout{note.layout.mirrored || given.mirrored || given.king_buckets.size() == 32,
                              given.king_buckets.empty() ? note.layout.king_buckets : given.king_buckets,
                              given.output_buckets.value_or(note.layout.output_buckets)};
    const Result<Architecture> architecture = architecture_of_size(layout, file.size());
    if (!architecture) return architecture.error();

    const FeatureMap map = require(chess_rules().feature_map(architecture->features));
    Network network = blank_network("chess", *architecture, map.inputs());
    network.quantisation = note.scales;
    const Bytes bytes = file.read(0, file.size());
    ByteReader reader(bytes);
    const std::size_t width = architecture->width;
    for_each_bullet_row(map, [&](int input, bool occurs) {
        if (occurs) {
            reader.get_array(&network.feature_weights[input * width], width);
        } else {
            reader.take(width * sizeof(std::int16_t));
        }
    });
    auto& head = std::get<ScreluHead>(network.head);
    for (auto* list : {&network.feature_biases, &head.weights}) reader.get_array(list->data(), list->size());
    for (std::int32_t& bias : head.biases) bias = reader.get<std::int16_t>();
    if (std::ranges::equal(reader.take(scales_mark.size()), scales_mark))
        get_scales(reader, network.quantisation);
    return network;
}

Result<Bytes> save_quantised_bin(const Network& network) {
    if (Problem problem = check_fits_bullet(network)) return *problem;
    const FeatureMap map = require(chess_rules().feature_map(network.architecture.features));
    const auto& head = std::get<ScreluHead>(network.head);
    const std::size_t width = network.architecture.width;

    Bytes bytes;
    ByteWriter writer(bytes);
    for_each_bullet_row(map, [&](int input, bool /*occurs*/) {
        writer.put_array(&network.feature_weights[input * width], width);
    });
    for (const auto* list : {&network.feature_biases, &head.weights})
        writer.put_array(list->data(), list->size());
    for (const std::int32_t bias : head.biases) writer.put<std::int16_t>(static_cast<std::int16_t>(bias));

    const BulletLayout layout = bullet_layout(network);
    if (layout == BulletLayout{} && network.quantisation != Quantisation{}) {  // 30 bytes or more are free.
        writer.put_array(scales_mark.data(), scales_mark.size());
        put_scales(network.quantisation, writer);
    }
    const Bytes note = layout_note(network, layout);
    for (std::size_t i = 0; bytes.size() + note.size() != padded_size(bytes.size()); ++i) {
        writer.put<char>(bullet_padding[i % bullet_padding.size()]);
    }
    writer.put_array(note.data(), note.size());
    return bytes;
}

bool quantised_bin_describes_itself(const Network& network) {
    const BulletLayout layout = bullet_layout(network);
    Bytes end = layout_note(network, layout);
    end.insert(end.begin(), 64 - end.size(), 0);
    return read_layout_note(end).layout == layout;
}

}  // namespace nihilo

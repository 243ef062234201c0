#include "train/growth.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "system/errors.h"

namespace nihilo {
namespace {

/// For each of the child's inputs or buckets, the parent's one that it copies.
using Sources = std::vector<std::optional<int>>;

[[noreturn]] void refuse_growth(const Model& parent, const Architecture& child, std::string_view cause) {
    throw InputError(fmt::format("{} cannot grow into {} and keep its scores: {}",
                                 to_string(parent.architecture), to_string(child), cause));
}

void check_head(const Model& parent, const Architecture& child) {
    const Architecture& old = parent.architecture;
    if (child.width < old.width) refuse_growth(parent, child, "it would be narrower");
    if (child.head != old.head || child.antisymmetric != old.antisymmetric ||
        child.hidden.size() != old.hidden.size()) {
        refuse_growth(parent, child, "the head would be of another kind");
    }
    if (!std::ranges::equal(child.hidden, old.hidden, std::greater_equal<>())) {
        refuse_growth(parent, child, "a hidden layer would be smaller");
    }
    if (old.mover_input && !child.mover_input) refuse_growth(parent, child, "it would lose the stm input");
    if (old.features.attacks && !child.features.attacks)
        refuse_growth(parent, child, "it would lose the attack inputs");
}

/// Whether the piece-square can be present while that side's king is on `king_square`. Its king cannot be
/// anywhere else, nor the other king there, which is what lets the two kings share a plane.
bool can_occur(const FeatureMap& map, Side side, int king_square, int piece_square) {
    if (map.king_piece_squares[index(side)] < 0) return true;
    const int square = piece_square - map.king_piece_squares[index(side)];
    if (square >= 0 && square < std::ssize(map.perspectives[index(side)])) return square == king_square;
    return piece_square != map.king_piece_squares[index(opponent(side))] + king_square;
}

Sources input_sources(const Model& parent, const Model& child) {
    Sources sources(child.map.inputs());
    for (const Side side : both_sides) {
        for (int king_square = 0; king_square < std::ssize(child.map.perspectives[index(side)]);
             ++king_square) {
            const FeatureMap::Perspective old_perspective =
                parent.map.perspective(side, static_cast<KingSquare>(king_square));
            const FeatureMap::Perspective new_perspective =
                child.map.perspective(side, static_cast<KingSquare>(king_square));
            for (int piece_square = 0; piece_square < parent.map.piece_square_count(); ++piece_square) {
                if (!can_occur(child.map, side, king_square, piece_square)) continue;
                const int from = parent.map.input(old_perspective, static_cast<PieceSquare>(piece_square));
                const int to = child.map.input(new_perspective, static_cast<PieceSquare>(piece_square));
                if (to == FeatureMap::unused ? from != to : sources[to].value_or(from) != from) {
                    refuse_growth(parent, child.architecture,
                                  "the new features miss what the old ones tell apart");
                }
                if (to != FeatureMap::unused) sources[to] = from;
            }
        }
    }
    return sources;
}

Sources bucket_sources(const Model& parent, const Model& child) {
    Sources sources(child.architecture.output_buckets);
    for (int pieces = 0; pieces <= child.map.max_pieces; ++pieces) {
        std::optional<int>& source = sources[child.output_bucket(pieces)];
        const int from = parent.output_bucket(pieces);
        if (source.value_or(from) != from) {
            refuse_growth(parent, child.architecture, "a new output bucket would span two old ones");
        }
        source = from;
    }
    return sources;
}

void inherit_features(const Model& parent, Model& child) {
    const auto old_units = [&](int row) {
        return std::span<float>(child.features.row(row), parent.architecture.width);
    };
    const Sources sources = input_sources(parent, child);
    for (int input = 0; input < child.map.inputs(); ++input) {
        // `factorise` needs whole rows, so the new units' random weights leave the shared rows for now.
        child.merge_row(input,
                        {child.features.row(input), static_cast<std::size_t>(child.architecture.width)});
        std::ranges::fill(old_units(input), 0.0F);
        const int source = sources[input].value_or(FeatureMap::unused);
        if (source != FeatureMap::unused) parent.merge_row(source, old_units(input));
    }
    parent.merge_row(parent.bias_row(), old_units(child.bias_row()));
    parent.merge_row(parent.mover_row(), old_units(child.mover_row()));
    AlignedVector<float>& weights = child.features.weights;
    std::fill(weights.data() + child.features.start(child.first_shared_row()),
              weights.data() + weights.size(), 0.0F);
    child.factorise();
}

void inherit_layer(const Model& parent, Model& child, std::size_t number, int old_bucket, int bucket) {
    const Layer& old = parent.layers[number];
    Layer& layer = child.layers[number];
    for (int output = 0; output < old.outputs; ++output) {
        layer.biases.row(bucket)[output] = old.biases.row(old_bucket)[output];
        const float* from = old.weights.row(old_bucket * old.outputs + output);
        float* to = layer.weights.row(bucket * layer.outputs + output);
        std::fill_n(to, layer.weights.columns, 0.0F);
        for (int part = 0; part < old.parts; ++part) {
            std::copy_n(from + part * old.part_columns, old.part_inputs, to + part * layer.part_columns);
        }
    }
}

}  // namespace

Model grown_model(const Model& parent, const Architecture& architecture, Random random) {
    check_head(parent, architecture);
    Model child = random_model(*parent.rules, architecture, random);
    child.quantisation = parent.quantisation;
    inherit_features(parent, child);
    const Sources sources = bucket_sources(parent, child);
    for (int bucket = 0; bucket < architecture.output_buckets; ++bucket) {
        for (std::size_t layer = 0; layer < child.layers.size(); ++layer) {
            inherit_layer(parent, child, layer, sources[bucket].value_or(0), bucket);
        }
    }
    return child;
}

bool can_grow(const Rules& rules, const Architecture& from, const Architecture& to) {
    const Model parent(rules, from);
    try {
        check_head(parent, to);
        const Model child(rules, to);
        input_sources(parent, child);
        bucket_sources(parent, child);
    } catch (const InputError&) {
        return false;
    }
    return true;
}

}  // namespace nihilo

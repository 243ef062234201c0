// The list of heads. A new head is a type with the members below, and an entry in `Head`. Architectures,
// network files and the evaluator follow from that. train/heads.h is the trainer's side.
//
//     word, has_hidden_layers   Which architectures mean it. A word is spelled as an option, as `-anti` is.
//     usual_scales              Its quantisation, unless a file says otherwise.
//     check_shape(architecture) Refuses the sizes and options that it cannot have.
//     a constructor             From the architecture, with every weight zero.
//     randomise(random)         Small random weights.
//     check(scales)             Refuses weights or scales that `score` cannot take.
//     scratch_bytes()           The working space that `score` needs.
//     score(...)                The integer pass, from both accumulators and the output bucket.
//     for_each_array(...)       Calls `visit(pointer, count)` for each run of weights, in the file's order.
#pragma once

#include <array>
#include <variant>

#include "nnue/layered_head.h"
#include "nnue/pairwise_head.h"
#include "nnue/screlu_head.h"

namespace nihilo {

using Head = std::variant<ScreluHead, LayeredHead, PairwiseHead>;

/// What is known of a type of head before there is one.
struct HeadType {
    std::string_view word;
    bool has_hidden_layers;
    Quantisation usual_scales;
    Problem (*check_shape)(const Architecture& architecture);
    Head (*blank)(const Architecture& architecture);
};

template <class... Types>
constexpr std::array<HeadType, sizeof...(Types)> describe_heads(const std::variant<Types...>* /*list*/) {
    return {HeadType{Types::word, Types::has_hidden_layers, Types::usual_scales, Types::check_shape,
                     [](const Architecture& architecture) { return Head(Types(architecture)); }}...};
}

/// By `Architecture::head`.
inline constexpr auto head_types = describe_heads(static_cast<const Head*>(nullptr));

}  // namespace nihilo

// Networks for other programs: bullet's `quantised.bin` and YaneuraOu's `nn.bin`, neither of which has fields
// for scales, and a C header.
#pragma once

#include <optional>

#include "data/formats.h"
#include "data/quantised_bin.h"

namespace nihilo {

/// What the user says that another tool's network was made for. The others take that tool's usual values.
struct GivenScales {
    std::optional<int> activation_one;  ///< bullet's QA.
    std::optional<int> weight_one;      ///< bullet's QB.
    std::optional<int> score_scale;     ///< bullet's SCALE.
    std::optional<int> output_divisor;  ///< YaneuraOu's FV_SCALE.
};

/// For any format of networks. Faults are InputErrors that name the file. Only `quantised.bin` has a layout.
Network read_network_as(const Path& path, const Format& format, const GivenScales& scales = {},
                        const GivenLayout& layout = {});

/// A network that the format cannot hold is an InputError that gives the reason.
void write_network_as(const Path& path, const Format& format, const Network& network);

/// The scales that another tool will not learn from a file in this format, as it names them, or empty.
std::string unrecorded_scales(const Format& format, const Network& network);

}  // namespace nihilo

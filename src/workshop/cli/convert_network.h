// The half of `convert` that is for networks.
#pragma once

#include "cli/command.h"
#include "data/formats.h"

namespace nihilo {

/// Those that describe another tool's network.
std::vector<Option> network_reading_options();

/// An InputError if one of them was given that does not apply to reading this format, which may be of data.
void check_network_reading_options(const Arguments& arguments, const Format& from);

/// `game` is that of --game, or null.
Answer convert_network_file(const Arguments& arguments, const Format& from, const Rules* game);

}  // namespace nihilo

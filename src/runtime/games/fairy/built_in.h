// The chess-like games that need no file.
#pragma once

#include <string_view>

namespace nihilo::fairy {

/// A rules file, to play or inherit from.
std::string_view built_in_sections();

}  // namespace nihilo::fairy

// Which game a user means by a name.
#pragma once

#include <span>
#include <string_view>

#include "core/result.h"

namespace nihilo {

/// The one of `names` that is `wanted`, or is so but for capitals and punctuation, or is commonly called so.
/// The error suggests what may have been meant.
Result<std::string_view> match_game_name(std::string_view wanted, std::span<const std::string_view> names);

}  // namespace nihilo

#pragma once

namespace nihilo {

/// Under a sanitizer, code runs some twenty times slower. The longest tests then walk the same paths
/// fewer times, and leave the full count to the ordinary build.
constexpr bool sanitized = NIHILO_SANITIZED != 0;

}  // namespace nihilo

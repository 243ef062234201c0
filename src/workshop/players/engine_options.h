// Which options an outside engine is given: the user's, and those of a fair match.
#pragma once

#include "players/dialect.h"

namespace nihilo {

struct ChosenOptions {
    std::vector<std::pair<std::string, std::string>> values;  ///< Spelled as the engine declared them.
    /// One of them takes away time that the engine would have kept back for a slow connection.
    bool lowers_a_reserve = false;
};

/// Unless the user says otherwise the engine gets one thread, no book, no pondering and the least reserve of
/// time. An option or a value that the engine did not declare is an InputError.
ChosenOptions choose_options(const OutsideEngine& engine, const std::vector<DeclaredOption>& declared,
                             const GameInfo& game);

/// An option's name in lower case, without the spaces, hyphens and underscores on which programs differ.
std::string plain_option_name(std::string_view name);

}  // namespace nihilo

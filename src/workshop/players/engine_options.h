// Which options an outside engine is given: the user's, the game's variant, and those of a fair match.
#pragma once

#include "players/dialect.h"

namespace nihilo {

/// Names and values, spelled as the engine declared them. Unless the user says otherwise the engine gets
/// one thread, no book and no pondering, and with a fixed time per move it keeps none of that in reserve.
/// An option or a value that the engine did not declare is an InputError.
std::vector<std::pair<std::string, std::string>> options_to_set(const OutsideEngine& engine,
                                                                const std::vector<DeclaredOption>& declared,
                                                                const GameInfo& game,
                                                                const MoveBudget& typical);

}  // namespace nihilo

// Writes a game back with what its analysis found, and with all that its own text said. The notes of an
// earlier analysis by Nihilo are replaced.
#pragma once

#include "analysis/judgement.h"
#include "data/game_document.h"

namespace nihilo {

/// The game as it stands in a file, with a final line end. `appraisals` are those of `Analysis`: without any,
/// the text is the game's own. `conditions` tell readers how it was analysed, such as "100000 nodes".
std::string annotated_game(const GameDocument& game, std::span<const Appraisal> appraisals,
                           std::string_view conditions);

// Its two halves.
std::string annotated_pgn_or_pdn(const GameDocument& game, std::span<const Appraisal> appraisals,
                                 std::string_view conditions);
std::string annotated_csa(const GameDocument& game, std::span<const Appraisal> appraisals,
                          std::string_view conditions);

}  // namespace nihilo

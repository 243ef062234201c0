// Combinations of rules that Fairy-Stockfish plays otherwise than they read. They are refused, so that a file
// means the same in both programs.
#pragma once

#include "games/fairy/draft.h"

namespace nihilo::fairy {

Problem check_soundness(const Spec& spec, const Definition& definition);

}  // namespace nihilo::fairy

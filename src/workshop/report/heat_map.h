// A board with coordinates, coloured by how much a network likes a piece on each square.
#pragma once

#include <map>
#include <string>

#include "games/description.h"

namespace nihilo {

/// A figure. `values` is by cell of the diagram, and not empty.
std::string heat_map(const Diagram& board, const std::string& piece, const std::map<int, double>& values);

}  // namespace nihilo

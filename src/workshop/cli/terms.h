// The terms by which a command knows its own unfinished work in a journal.
#pragma once

#include "cli/command.h"
#include "system/journal.h"

namespace nihilo {

/// Every argument given, but those that cannot change the result, and `--seed`, which a command adds itself.
Terms terms_of(const std::string& command, const Arguments& arguments);

/// Adds the content of the files behind the players that argument `name` gives. So a network that was trained
/// further, or an engine that was built again, does not carry on in the old one's place.
void add_player_terms(Terms& terms, const Arguments& arguments, const std::string& name);

}  // namespace nihilo

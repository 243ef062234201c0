// From the program's arguments to a command, and from its outcome to output and an exit status.
#pragma once

#include "cli/command.h"

namespace nihilo {

/// Returns 0 when done, 1 if the work failed, and 2 for bad usage or input.
int run_command_line(const std::vector<Command>& commands, std::vector<std::string> words);

}  // namespace nihilo

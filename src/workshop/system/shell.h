// Users' text in a job script, or in a command that they may paste.
#pragma once

#include <filesystem>
#include <string>

namespace nihilo {

/// As one word for this system's shell, in quotes if it needs them.
std::string shell_word(const std::filesystem::path& word);

}  // namespace nihilo

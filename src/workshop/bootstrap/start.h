// What a run starts from, and whether a later command still asks for that same run.
#pragma once

#include "bootstrap/run.h"

namespace nihilo {

struct Start {
    std::string name;                        ///< The word for the log.
    std::shared_ptr<const Network> network;  ///< If it is an existing one.
};

Start find_start(const std::string& net, const Rules& rules);

/// A run keeps the defaults that it began with, so that the same command resumes it in a later release.
Recipe recipe_to_resume_with(const Run& run, const BootstrapOptions& options);

/// Throws an InputError that names each way in which the recipe and options contradict the run.
void refuse_changes(const Run& run, const Recipe& recipe, const BootstrapOptions& options);

/// `--start default` also resumes a run that began from another release's default, and this says so.
void warn_of_another_default(const Run& run, const BootstrapOptions& options);

}  // namespace nihilo

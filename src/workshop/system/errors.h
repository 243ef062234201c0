// The workshop's failures. Any other exception means that the work failed, and exits with status 1.
#pragma once

#include <stdexcept>
#include <string>
#include <utility>

#include "core/result.h"

namespace nihilo {

/// The user's command or file is at fault. Exit status 2.
class InputError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The user asked to stop, and the work in hand was dropped.
class Interrupted : public std::runtime_error {
public:
    Interrupted() : std::runtime_error("interrupted") {}
};

/// Turns a runtime error into an InputError that says where it arose, such as in which file and line.
inline void require(const Problem& problem, const std::string& where = "") {
    if (problem) throw InputError(where.empty() ? problem->message : where + ": " + problem->message);
}

template <class T>
T require(Result<T> result, const std::string& where = "") {
    if (!result) require(Problem(result.error()), where);
    return std::move(*result);
}

}  // namespace nihilo

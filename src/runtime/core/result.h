// Expected failures as return values, since the runtime has no exceptions.
#pragma once

#include <optional>
#include <string>
#include <utility>

namespace nihilo {

/// What went wrong, in words for the user: it names the field and the cause.
struct Error {
    std::string message;
};

/// A value, or the error that prevented it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : value_(std::move(value)) {}
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return value_.has_value(); }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return &*value_; }
    const T* operator->() const { return &*value_; }
    const Error& error() const { return error_; }

private:
    std::optional<T> value_;
    Error error_;
};

/// The result of an action that yields no value: empty on success.
using Problem = std::optional<Error>;

}  // namespace nihilo

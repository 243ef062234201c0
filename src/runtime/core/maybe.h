// A small value or none, for the search's inner loop.
//
// GCC builds a std::optional in memory piece by piece, and then reads it whole. The processor stalls on each
// such read. This type is a plain struct, which stays in registers.
#pragma once

#include <optional>

namespace nihilo {

template <class T>
class Maybe {
public:
    constexpr Maybe() = default;
    constexpr Maybe(std::nullopt_t /*none*/) {}
    constexpr Maybe(T value) : value_(value), present_(true) {}
    constexpr Maybe(const std::optional<T>& other) : Maybe(other ? Maybe(*other) : Maybe()) {}

    constexpr explicit operator bool() const { return present_; }
    constexpr T operator*() const { return value_; }
    constexpr bool operator==(T other) const { return present_ && value_ == other; }

private:
    T value_{};
    bool present_ = false;
};

}  // namespace nihilo

// A quick 64-bit hash of lists of plain values, the same on every platform.
#pragma once

#include <cstring>
#include <span>

#include "core/random.h"

namespace nihilo {

class Digest {
public:
    template <class List>
    void add_all(const List& list) {
        std::span bytes = std::as_bytes(std::span(list.begin(), list.end()));
        add(bytes.size());
        std::uint64_t word = 0;
        for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
            std::memcpy(&word, bytes.data(), sizeof word);
            add(word);
        }
        word = 0;
        for (const std::byte byte : bytes) word = word << 8 | std::to_integer<std::uint64_t>(byte);
        add(word);
    }

    std::uint64_t value() const { return state_; }

private:
    void add(std::uint64_t word) { state_ = scramble(state_ + word) + 1; }

    std::uint64_t state_ = 1;
};

}  // namespace nihilo

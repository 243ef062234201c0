// A list with its storage inside, for the places that must not allocate.
#pragma once

#include <array>
#include <cassert>

namespace nihilo {

/// Making one costs nothing when T is trivial: the spare slots stay uninitialised.
template <class T, int Capacity>
class FixedList {
public:
    using value_type = T;
    static constexpr int capacity = Capacity;

    // Not `= default`, or `FixedList list{}` would zero every slot.
    FixedList() {}  // NOLINT(modernize-use-equals-default)

    void push_back(const T& item) {
        assert(size_ < Capacity);
        items_[size_++] = item;
    }
    /// Without a branch, for a condition that is too random to predict. There must be room either way.
    void push_back_if(bool wanted, const T& item) {
        assert(size_ < Capacity);
        items_[size_] = item;
        size_ += int{wanted};
    }
    void pop_back() { --size_; }
    void clear() { size_ = 0; }
    /// Growing exposes slots that the caller has filled, or will fill, through `begin()`.
    void resize(int size) {
        assert(size <= Capacity);
        size_ = size;
    }

    int size() const { return size_; }
    bool empty() const { return size_ == 0; }
    T& operator[](int i) { return items_[i]; }
    const T& operator[](int i) const { return items_[i]; }
    T& back() { return items_[size_ - 1]; }
    const T& back() const { return items_[size_ - 1]; }
    T* begin() { return items_.data(); }
    T* end() { return items_.data() + size_; }
    const T* begin() const { return items_.data(); }
    const T* end() const { return items_.data() + size_; }

private:
    int size_ = 0;
    std::array<T, Capacity> items_;
};

}  // namespace nihilo

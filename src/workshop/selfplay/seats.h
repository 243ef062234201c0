// Lets self-play share a machine with other work. Each of its threads needs a seat, and waits for one. So
// when the other work ends and gives up its seats, self-play spreads over the whole machine.
#pragma once

#include <condition_variable>
#include <memory>
#include <mutex>

namespace nihilo {

class Seats {
public:
    /// Seats are given back when this ends.
    using Ticket = std::shared_ptr<void>;

    explicit Seats(int count) : free_(count) {}

    /// Waits until so many are free.
    Ticket take(int count) {
        std::unique_lock lock(mutex_);
        freed_.wait(lock, [&] { return free_ >= count; });
        free_ -= count;
        return {nullptr, [this, count](void* /*nothing*/) { give_back(count); }};
    }

private:
    void give_back(int count) {
        const std::scoped_lock lock(mutex_);
        free_ += count;
        freed_.notify_all();
    }

    std::mutex mutex_;
    std::condition_variable freed_;
    int free_;
};

}  // namespace nihilo

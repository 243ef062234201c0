// A thread with as much stack as the main one. On macOS a std::thread has 512 KB, which a search can exceed.
#pragma once

#include <functional>
#include <memory>

namespace nihilo {

class Thread {
public:
    /// Throws std::system_error if the system has no more threads to give. `work` must not throw.
    explicit Thread(std::function<void()> work);
    Thread(Thread&& other) noexcept;
    /// Waits for the work to return.
    ~Thread();

private:
    struct Running;

    std::unique_ptr<Running> running_;
};

}  // namespace nihilo

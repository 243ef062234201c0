#include "system/thread.h"

#include <uv.h>

#include <system_error>

namespace nihilo {

struct Thread::Running {
    std::function<void()> work;
    uv_thread_t handle{};
};

Thread::Thread(std::function<void()> work) : running_(std::make_unique<Running>()) {
    running_->work = std::move(work);
    const auto run = [](void* running) { static_cast<Running*>(running)->work(); };
    if (uv_thread_create(&running_->handle, run, running_.get()) < 0)
        throw std::system_error(std::make_error_code(std::errc::resource_unavailable_try_again));
}

Thread::Thread(Thread&& other) noexcept = default;

Thread::~Thread() {
    if (running_) uv_thread_join(&running_->handle);
}

}  // namespace nihilo

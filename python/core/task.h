// A long call. It runs on a thread that never touches Python, while the caller's thread waits without the
// interpreter's lock and wakes often to run callbacks and signal handlers. nihilo/_tasks.py is that loop.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "bindings.h"
#include "system/monitor.h"
#include "system/thread.h"

namespace nihilo::python {

/// Made by the work, and called later by a thread that holds the interpreter's lock.
using Parcel = std::function<py::object()>;

template <class Value>
Parcel parcel_of(Value value) {
    return [value = std::move(value)] { return py::cast(value); };
}

/// What the work may tell its caller. A copy stays valid after the task is gone.
struct TaskContext {
    Monitor monitor;
    std::function<void(Parcel)> post_finding;
};

class Task {
public:
    using Work = std::function<Parcel(const TaskContext&)>;

    explicit Task(Work work);
    Task(const Task&) = delete;
    Task& operator=(const Task&) = delete;
    ~Task();

    /// Whether the work has ended.
    bool wait(double seconds);
    void stop();
    /// What was posted since the last call: pairs of "line", "progress" or "finding" and a value.
    py::list take_events();
    /// Once the work has ended: what it returned. Or this throws what it threw.
    py::object result();
    /// Once the work has ended: lets go of a result that will not be taken, and so of any lock that it holds.
    void drop_result();

private:
    struct Channel;

    std::shared_ptr<Channel> channel_;
    std::optional<Thread> thread_;
};

inline std::unique_ptr<Task> start_task(Task::Work work) {
    return std::make_unique<Task>(std::move(work));
}

}  // namespace nihilo::python

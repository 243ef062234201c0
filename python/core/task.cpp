#include "task.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <mutex>
#include <utility>

namespace nihilo::python {

struct Task::Channel {
    using Event = std::pair<const char*, Parcel>;

    std::atomic<bool> stop = false;
    std::mutex mutex;  ///< For all that follows.
    std::condition_variable ending;
    bool ended = false;
    std::vector<Event> events;
    Parcel result;
    std::exception_ptr failure;

    void post(const char* kind, Parcel value) {
        const std::scoped_lock lock(mutex);
        if (!ended) events.emplace_back(kind, std::move(value));
    }

    static TaskContext context_of(const std::shared_ptr<Channel>& channel) {
        const auto show_progress = [channel](const ProgressReport* report) {
            if (report == nullptr) return;
            channel->post("progress",
                          [numbers = *report, title = std::string(report->title),
                           unit = std::string(report->unit), detail = std::string(report->detail)] {
                              return py::make_tuple(decoded(title), numbers.done, numbers.total, unit,
                                                    numbers.rate, decoded(detail));
                          });
        };
        const auto say = [channel](std::string_view line) {
            channel->post("line", [text = std::string(line)] { return decoded(text); });
        };
        return {{StopToken(channel->stop), show_progress, say},
                [channel](Parcel finding) { channel->post("finding", std::move(finding)); }};
    }
};

Task::Task(Work work) : channel_(std::make_shared<Channel>()) {
    thread_.emplace([channel = channel_, work = std::move(work)] {
        Parcel result;
        std::exception_ptr failure;
        try {
            result = work(Channel::context_of(channel));
        } catch (...) {
            failure = std::current_exception();
        }
        const std::scoped_lock lock(channel->mutex);
        channel->result = std::move(result);
        channel->failure = failure;
        channel->ended = true;
        channel->ending.notify_all();
    });
}

Task::~Task() {
    stop();
    thread_.reset();
    drop_result();  // It may hold a copy of the context, and so the channel itself.
}

bool Task::wait(double seconds) {
    // No guard object: at exit, Python ends a daemon thread by unwinding it from where it asks for the lock,
    // and from a destructor that would abort the process.
    PyThreadState* const state = PyEval_SaveThread();
    std::unique_lock lock(channel_->mutex);
    const bool ended = channel_->ending.wait_for(lock, std::chrono::duration<double>(seconds),
                                                 [this] { return channel_->ended; });
    lock.unlock();
    PyEval_RestoreThread(state);
    return ended;
}

void Task::stop() {
    const std::scoped_lock lock(channel_->mutex);
    if (!channel_->ended) channel_->stop = true;  // What the work made may still watch the flag.
}

py::list Task::take_events() {
    std::unique_lock lock(channel_->mutex);
    const std::vector<Channel::Event> events = std::exchange(channel_->events, {});
    lock.unlock();
    py::list list;
    for (const auto& [kind, value] : events) list.append(py::make_tuple(kind, value()));
    return list;
}

py::object Task::result() {
    std::unique_lock lock(channel_->mutex);
    if (channel_->failure) std::rethrow_exception(channel_->failure);
    const Parcel result = std::exchange(channel_->result, nullptr);
    lock.unlock();
    return result();
}

void Task::drop_result() {
    std::unique_lock lock(channel_->mutex);
    const Parcel dropped = std::exchange(channel_->result, nullptr);
    lock.unlock();
}

void bind_tasks(py::module_& module) {
    py::class_<Task>(module, "Task")
        .def("wait", &Task::wait)
        .def("stop", &Task::stop)
        .def("take_events", &Task::take_events)
        .def("result", &Task::result)
        .def("drop_result", &Task::drop_result);
}

}  // namespace nihilo::python

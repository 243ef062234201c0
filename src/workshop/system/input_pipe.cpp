#include "system/input_pipe.h"

#include <chrono>
#include <future>
#include <thread>

#include "system/errors.h"
#include "system/platform.h"

namespace nihilo {
namespace {

/// A call that waits cannot be called off, so it has a thread of its own, which a stop leaves behind.
template <class Call>
auto unless_stopped(StopToken stop, Call call) {
    std::packaged_task<decltype(call())()> task(std::move(call));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    while (result.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) stop.check();
    stop.check();  // Ctrl-C also ends the writer, and that must not pass for the end of the data.
    return result.get();
}

Bytes wait_for_bytes(int descriptor, std::size_t count, const Path& path) {
    Bytes bytes(count);
    std::size_t done = 0;
    while (done < count) {
        const uv_buf_t room = platform::first_part(ByteSpan(bytes).subspan(done));
        const int got = platform::file_call(uv_fs_read, descriptor, &room, 1U, /*offset=*/std::int64_t{-1});
        if (got == 0 || got == UV_EOF) break;
        if (got > 0) {
            done += got;
        } else if (got == UV_EAGAIN || got == UV_EINTR) {  // Some parents leave their pipes non-blocking.
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        } else {
            throw InputError(file_failure("read", path, got));
        }
    }
    bytes.resize(done);
    return bytes;
}

}  // namespace

bool is_pipe(const Path& path) {
    std::error_code absent;
    return path == "-" || std::filesystem::is_fifo(path, absent);
}

InputPipe::InputPipe(const Path& path, StopToken stop)
    : path_(path == "-" ? "standard input" : path), stop_(stop) {
    if (path == "-") return;
    named_ = std::make_shared<Descriptor>(
        unless_stopped(stop, [path] { return platform::open_file(path, UV_FS_O_RDONLY); }));
    if (named_->number() < 0) throw InputError(file_failure("open", path, named_->number()));
}

Bytes InputPipe::read(std::size_t count) {
    return unless_stopped(stop_, [named = named_, count, path = path_] {
        return wait_for_bytes(named ? named->number() : 0, count, path);
    });
}

}  // namespace nihilo

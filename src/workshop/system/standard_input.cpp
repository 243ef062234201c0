#include "system/standard_input.h"

#include <uv.h>

#include <chrono>
#include <future>
#include <thread>

namespace nihilo {
namespace {

Bytes wait_for_standard_input(std::size_t count) {
    Bytes bytes(count);
    std::size_t done = 0;
    while (done < count) {
        const uv_buf_t room =
            uv_buf_init(reinterpret_cast<char*>(&bytes[done]), static_cast<unsigned>(count - done));
        uv_fs_t request;
        const int got = uv_fs_read(nullptr, &request, /*file=*/0, &room, 1, /*offset=*/-1, nullptr);
        uv_fs_req_cleanup(&request);
        if (got == 0 || got == UV_EOF) break;
        if (got > 0) {
            done += got;
        } else if (got == UV_EAGAIN || got == UV_EINTR) {  // Some parents leave their pipes non-blocking.
            std::this_thread::sleep_for(std::chrono::milliseconds(1));
        } else {
            throw InputError(std::string("cannot read standard input: ") + uv_strerror(got));
        }
    }
    bytes.resize(done);
    return bytes;
}

}  // namespace

Bytes read_standard_input(std::size_t count, StopToken stop) {
    // A read that waits cannot be called off, so it has a thread of its own, which a stop leaves behind.
    std::packaged_task<Bytes(std::size_t)> read(wait_for_standard_input);
    std::future<Bytes> bytes = read.get_future();
    std::thread(std::move(read), count).detach();
    while (bytes.wait_for(std::chrono::milliseconds(50)) != std::future_status::ready) stop.check();
    stop.check();  // Ctrl-C also ends the writer, and that must not pass for the end of the data.
    return bytes.get();
}

}  // namespace nihilo

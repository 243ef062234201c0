// The operating system, for this folder alone. libuv hides most differences between systems. The rest is in
// platform/posix.cpp and platform/windows.cpp, which each define what is only declared here, and the few
// functions of machine.h and shell.h that differ.
#pragma once

#include <uv.h>

#include <algorithm>
#include <cstdint>
#include <string>

#include "system/files.h"

namespace nihilo::platform {

#ifdef _WIN32
inline constexpr bool windows = true;
#else
inline constexpr bool windows = false;
#endif

/// One of libuv's file calls, made at once on this thread. Gives its result, or a negative error.
template <class Function, class... Arguments>
int file_call(Function function, Arguments... arguments) {
    uv_fs_t request;
    const int result = function(nullptr, &request, arguments..., nullptr);
    uv_fs_req_cleanup(&request);
    return result;
}

/// Fills in `status` by `uv_fs_stat`, `uv_fs_lstat` or `uv_fs_fstat`. Gives a negative error, or 0.
template <class Function, class File>
int file_status(Function function, File file, uv_stat_t& status) {
    uv_fs_t request;
    const int result = function(nullptr, &request, file, nullptr);
    status = request.statbuf;
    uv_fs_req_cleanup(&request);
    return result;
}

/// With libuv's flags. Children do not inherit it, and it may be renamed or removed while it is open.
inline Descriptor open_file(const Path& path, int flags) {
    return Descriptor(file_call(uv_fs_open, path.string().c_str(), flags, 0666));
}

/// As much of the bytes as one call can read or write.
inline uv_buf_t first_part(ByteSpan bytes) {
    char* data = const_cast<char*>(reinterpret_cast<const char*>(bytes.data()));
    return uv_buf_init(data, static_cast<unsigned>(std::min<std::size_t>(bytes.size(), 1 << 30)));
}

/// Writes all the bytes at `offset`, or after the last ones if that is negative. Gives a negative error, or
/// 0.
inline int write_all(const Descriptor& file, ByteSpan bytes, std::int64_t offset = -1) {
    while (!bytes.empty()) {
        const uv_buf_t part = first_part(bytes);
        const int put = file_call(uv_fs_write, file.number(), &part, 1U, offset);
        if (put < 0) return put;
        bytes = bytes.subspan(put);
        if (offset >= 0) offset += put;
    }
    return 0;
}

/// Throws if a call that writes to `path` gave an error.
inline void require_written(int result, const Path& path) {
    if (result < 0) throw std::runtime_error(file_failure("write", path, result));
}

/// One of libuv's errors in words, such as "No such file or directory".
std::string error_text(int error);

/// Whether the path names a device or a pipe, such as /dev/null or NUL.
bool is_device(const Path& path);

/// Another descriptor for the same open file, which children do not inherit.
Descriptor duplicate(const Descriptor& file);

/// Locks the file until it is closed, without waiting. Gives UV_EAGAIN if another has it, another error, or
/// 0.
int try_lock(const Descriptor& file);

/// Lets this process hold the pipes of hundreds of children, and outlive a write to one that has gone.
void prepare_for_pipes();

/// A child that has just started, and all that it goes on to start.
class ProcessGroup {
public:
    explicit ProcessGroup(const uv_process_t& leader);
    ProcessGroup(const ProcessGroup&) = delete;
    ProcessGroup& operator=(const ProcessGroup&) = delete;
    /// Kills them all.
    ~ProcessGroup();

private:
    std::intptr_t id_;
};

/// How often this process has been told to continue after a stop, since the first call.
std::uint64_t times_continued();

/// The most memory that this process may map.
std::uint64_t address_space_limit();

/// Whether a terminal behind the descriptor obeys escape codes. It is told to, where it must be.
bool obeys_escape_codes(int descriptor);

}  // namespace nihilo::platform

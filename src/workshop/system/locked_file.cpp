#include "system/locked_file.h"

#include <fmt/core.h>

#include "system/errors.h"
#include "system/platform.h"

namespace nihilo {
namespace {

bool still_has_name(const Descriptor& descriptor, const Path& path) {
    uv_stat_t held{};
    uv_stat_t named{};
    return platform::file_status(uv_fs_fstat, descriptor.number(), held) == 0 &&
           platform::file_status(uv_fs_stat, path.string().c_str(), named) == 0 &&
           held.st_ino == named.st_ino;
}

/// `guarded` is what the lock stands for in messages.
Descriptor open_and_lock(const Path& path, const Path& guarded, const Monitor& monitor) {
    // The last holder may remove or replace the file between our opening and our locking it.
    for (int attempt = 0; attempt < 10; ++attempt) {
        Descriptor descriptor = platform::open_file(path, UV_FS_O_RDWR | UV_FS_O_CREAT);
        if (descriptor.number() < 0) throw InputError(file_failure("write", path, descriptor.number()));
        if (const int error = platform::try_lock(descriptor); error < 0) {
            if (error == UV_EAGAIN) break;
            const std::string failure = file_failure("lock", path, error);
            monitor.say(fmt::format("Warning: {}. Nothing stops a second process from using {} too.", failure,
                                    guarded.string()));
            return descriptor;
        }
        if (still_has_name(descriptor, path)) return descriptor;
    }
    throw InUse(guarded.string() + " is in use by another process");
}

}  // namespace

FileLock::FileLock(const Path& path, const Monitor& monitor)
    : descriptor_(open_and_lock(path, path.has_parent_path() ? path.parent_path() : ".", monitor)) {}

LockedFile::LockedFile(const Path& path, const Monitor& monitor)
    : path_(path), descriptor_(open_and_lock(path, path, monitor)) {}

InputFile LockedFile::input() const {
    return {path_, platform::duplicate(descriptor_)};
}

void LockedFile::write(std::uint64_t offset, ByteSpan bytes) {
    platform::require_written(platform::write_all(descriptor_, bytes, static_cast<std::int64_t>(offset)),
                              path_);
}

void LockedFile::truncate(std::uint64_t size) {
    const auto length = static_cast<std::int64_t>(size);
    platform::require_written(platform::file_call(uv_fs_ftruncate, descriptor_.number(), length), path_);
}

void LockedFile::sync() {
    platform::require_written(platform::file_call(uv_fs_fsync, descriptor_.number()), path_);
}

void LockedFile::replace(LockedFile& older) {
    sync();
    // Windows cannot replace an open file. For the same reason, the move fails if another process takes the
    // older one in this moment, so there are never two holders.
    if (platform::windows) older.descriptor_ = Descriptor();
    move_file(path_, older.path_);
    path_ = older.path_;
}

}  // namespace nihilo

#include "system/locked_file.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>

#include "system/errors.h"

namespace nihilo {
namespace {

bool still_has_name(const Descriptor& descriptor, const Path& path) {
    struct stat held{};
    struct stat named{};
    return ::fstat(descriptor.number(), &held) == 0 && ::stat(path.c_str(), &named) == 0 &&
           held.st_ino == named.st_ino;
}

/// `guarded` is what the lock stands for in messages.
Descriptor open_and_lock(const Path& path, const Path& guarded, const Monitor& monitor) {
    // The last holder may remove or replace the file between our opening and our locking it.
    for (int attempt = 0; attempt < 10; ++attempt) {
        Descriptor descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666));
        if (descriptor.number() < 0) throw InputError(file_failure("write", path));
        if (::flock(descriptor.number(), LOCK_EX | LOCK_NB) != 0) {
            if (errno == EWOULDBLOCK) break;
            const std::string failure = file_failure("lock", path);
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
    return {path_, Descriptor(::fcntl(descriptor_.number(), F_DUPFD_CLOEXEC, 0))};
}

void LockedFile::write(std::uint64_t offset, ByteSpan bytes) {
    while (!bytes.empty()) {
        const ssize_t put =
            ::pwrite(descriptor_.number(), bytes.data(), bytes.size(), static_cast<off_t>(offset));
        if (put < 0 && errno == EINTR) continue;
        if (put < 0) throw std::runtime_error(file_failure("write", path_));
        bytes = bytes.subspan(put);
        offset += put;
    }
}

void LockedFile::truncate(std::uint64_t size) {
    if (::ftruncate(descriptor_.number(), static_cast<off_t>(size)) != 0) {
        throw std::runtime_error(file_failure("write", path_));
    }
}

void LockedFile::sync() {
    if (::fsync(descriptor_.number()) != 0) throw std::runtime_error(file_failure("write", path_));
}

void LockedFile::move_to(const Path& path) {
    sync();
    move_file(path_, path);
    path_ = path;
}

}  // namespace nihilo

// Files that one process holds at a time. A lock ends when it goes out of scope or the process dies. Where
// the file system has no locks, as some network mounts have not, the monitor gets a warning and work goes on.
#pragma once

#include <stdexcept>

#include "system/files.h"

namespace nihilo {

/// Another process holds the lock.
class InUse : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Written in place. Failures name the file.
class LockedFile {
public:
    /// Makes the file if it is missing. Throws InUse.
    LockedFile(const Path& path, const Monitor& monitor);

    const Path& path() const { return path_; }
    /// The file as it is now, even if its name has been removed.
    InputFile input() const;
    void write(std::uint64_t offset, ByteSpan bytes);
    void truncate(std::uint64_t size);
    /// Returns once all that was written would survive a loss of power.
    void sync();
    /// Takes the place and the name of `older`, which is of no more use, and keeps its own lock.
    void replace(LockedFile& older);

private:
    Path path_;
    Descriptor descriptor_;
};

}  // namespace nihilo

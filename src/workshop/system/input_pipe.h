// Data that is piped in, and so can be read only once.
#pragma once

#include <memory>

#include "system/files.h"

namespace nihilo {

/// Whether the path is `-`, for standard input, or a named pipe, such as a shell makes of `<(xz -dc a.xz)`.
bool is_pipe(const Path& path);

/// A stop is heeded even while the writer is silent. Failures are InputErrors.
class InputPipe {
public:
    /// Waits until a named pipe has a writer.
    InputPipe(const Path& path, StopToken stop);

    /// For messages.
    const Path& path() const { return path_; }
    /// The next `count` bytes, or fewer at the end.
    Bytes read(std::size_t count);

private:
    Path path_;
    StopToken stop_;
    std::shared_ptr<Descriptor> named_;  ///< Null for standard input. A read that was stopped shares it.
};

}  // namespace nihilo

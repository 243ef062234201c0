// A temporary file for what was read from a pipe or a compressed file. Those can only be read in order, but
// training draws its blocks at random.
#pragma once

#include <fstream>
#include <mutex>

#include "system/files.h"

namespace nihilo {

/// Any thread may use it. The file is made at the first `append`, and goes with the spool.
class Spool {
public:
    /// The file lies beside `output`, whose disk the user chose. Without one, it is in the temporary folder.
    explicit Spool(Path output = {}) : output_(std::move(output)) {}
    Spool(const Spool&) = delete;
    Spool& operator=(const Spool&) = delete;
    ~Spool();

    /// Returns their offset.
    std::uint64_t append(ByteSpan bytes);
    /// Of bytes that have been appended.
    Bytes read(std::uint64_t offset, std::size_t count);

private:
    void create();
    void check(std::string_view action) const;

    Path output_;
    Path path_;
    std::mutex mutex_;
    std::fstream file_;
    std::uint64_t size_ = 0;
    bool at_end_ = true;  ///< Seeking empties the stream's buffer, so appending avoids it.
};

}  // namespace nihilo

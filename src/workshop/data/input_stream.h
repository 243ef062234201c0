// The bytes of a file or a pipe, read once from start to end, and unpacked if they are compressed.
#pragma once

#include <optional>

#include "data/compression.h"
#include "system/input_pipe.h"
#include "system/progress.h"

namespace nihilo {

/// Compressed data that is damaged or cut short is an InputError.
class InputStream {
public:
    /// The monitor is shown the progress, and may stop it.
    explicit InputStream(const Path& path, const Monitor& monitor = {});

    /// For messages.
    const Path& path() const { return file_ ? file_->path() : pipe_->path(); }
    /// Whether the bytes can be had again, from the file at `path()` and at the same offsets.
    bool is_plain_file() const { return file_ && !unpacker_; }
    /// How many bytes have been skipped.
    std::uint64_t offset() const { return offset_; }
    /// The size before unpacking: all of a file's, and of a pipe's as much as has been read.
    std::uint64_t stored_size() const { return file_ ? file_->size() : stored_bytes_; }

    /// The next `count` bytes, or fewer where the data ends sooner. They last until the next `peek`.
    ByteSpan peek(std::size_t count);
    /// Moves past bytes that `peek` has shown.
    void skip(std::size_t count) {
        first_ += count;
        offset_ += count;
    }

private:
    /// Empty at the end.
    Bytes read_stored();
    /// Each adds to the buffer, and is false at the end.
    bool copy_more();
    bool unpack_more();

    std::optional<InputPipe> pipe_;
    std::optional<InputFile> file_;  ///< Unless it is a pipe.
    StopToken stop_;
    Progress progress_;
    std::uint64_t stored_bytes_ = 0;
    bool stored_ended_ = false;

    std::unique_ptr<Unpacker> unpacker_;
    Bytes packed_;
    ByteSpan packed_rest_;  ///< The end of `packed_` that the unpacker has not taken yet.

    Bytes buffer_;
    std::size_t first_ = 0;  ///< The first byte of the buffer that has not been skipped.
    std::uint64_t offset_ = 0;
};

}  // namespace nihilo

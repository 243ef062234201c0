// Files that are read whole or at offsets, written all or nothing, and locked.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/bytes.h"
#include "system/monitor.h"

namespace nihilo {

using Path = std::filesystem::path;

/// An open file, closed when it goes out of scope. A negative number is the error that opening it gave.
class Descriptor {
public:
    explicit Descriptor(int number = -1) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int number() const { return number_; }

private:
    int number_;
};

/// A regular file that any thread may read at any offset. Failures are InputErrors that name it.
class InputFile {
public:
    explicit InputFile(const Path& path);
    /// One that is open already. `path` is only for messages.
    InputFile(const Path& path, Descriptor descriptor);

    const Path& path() const { return path_; }
    std::uint64_t size() const { return size_; }
    /// Fewer than `count` bytes where the file ends sooner.
    Bytes read(std::uint64_t offset, std::uint64_t count) const;

private:
    Path path_;
    Descriptor descriptor_;
    std::uint64_t size_ = 0;
};

/// What to do about a file that is in an output's way. `--force` means replace.
enum class Existing : std::uint8_t { refuse, replace };

/// An InputError if `path` cannot name a file, or if a file there may not be replaced. A device or a pipe,
/// such as /dev/null or NUL, is written through and so may always be given.
void check_output(const Path& path, Existing existing);
/// The file that writing to `path` makes or replaces: through a link, its target. Empty for a device or pipe.
Path output_target(const Path& path);

/// Writes beside `path`, and on `commit` syncs and renames. Until then an older file there is untouched,
/// and without a commit nothing remains.
class OutputFile {
public:
    /// Makes missing folders.
    explicit OutputFile(const Path& path);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void write(ByteSpan bytes);
    void write(std::string_view text);
    void commit();

    /// What the name of an uncommitted file ends with. One remains only after a kill.
    static constexpr std::string_view partial_extension = ".partial";

private:
    Path path_;
    Path partial_;  ///< Empty after the commit, and for a device or pipe, which is written directly.
    Descriptor descriptor_;
};

/// A new name beside `path` for a file that is not whole yet.
Path partial_name(const Path& path);
/// Removes those that killed writers of `path` have left.
void remove_partial_files_of(const Path& path);
/// Renames in one step, which survives a loss of power.
void move_file(const Path& from, const Path& to);
/// "cannot ACTION PATH: ", and the cause, which is one of libuv's errors.
std::string file_failure(std::string_view action, const Path& path, int error);

/// A short text that stands for the whole content. It tells files apart by accident, not against a forger.
std::string file_digest(const Path& path);

Bytes read_file(const Path& path);
void write_file(const Path& path, ByteSpan bytes);
void write_file(const Path& path, std::string_view text);

/// Claims the folder that holds `path`, as a LockedFile claims a file.
class FileLock {
public:
    explicit FileLock(const Path& path, const Monitor& monitor = {});

private:
    Descriptor descriptor_;
};

}  // namespace nihilo

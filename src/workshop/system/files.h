// Files that are read whole or at offsets, written all or nothing, and locked.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "core/bytes.h"

namespace nihilo {

using Path = std::filesystem::path;

/// An open file, closed when it goes out of scope.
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

    const Path& path() const { return path_; }
    std::uint64_t size() const { return size_; }
    /// Fewer than `count` bytes where the file ends sooner.
    Bytes read(std::uint64_t offset, std::uint64_t count) const;

private:
    Path path_;
    Descriptor descriptor_;
    std::uint64_t size_ = 0;
};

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

Bytes read_file(const Path& path);
void write_file(const Path& path, ByteSpan bytes);
void write_file(const Path& path, std::string_view text);

/// Holds a lock on a file until it goes out of scope or the process dies. Throws if another holds it.
class FileLock {
public:
    explicit FileLock(const Path& path);

private:
    Descriptor descriptor_;
};

}  // namespace nihilo

#include "system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "system/errors.h"

namespace nihilo {
namespace {

std::string failure(std::string_view action, const Path& path) {
    return fmt::format("cannot {} {}: {}", action, path.string(), std::generic_category().message(errno));
}

Path folder_of(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

// O_NONBLOCK, so that opening a pipe by mistake is refused below and does not hang.
InputFile::InputFile(const Path& path)
    : path_(path), descriptor_(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
    struct stat status{};
    if (descriptor_.number() < 0 || ::fstat(descriptor_.number(), &status) != 0) {
        throw InputError(failure("open", path));
    }
    if (!S_ISREG(status.st_mode)) {
        throw InputError(fmt::format("cannot open {}: it is {}", path.string(),
                                     S_ISDIR(status.st_mode) ? "a folder" : "not a regular file"));
    }
    size_ = status.st_size;
}

Bytes InputFile::read(std::uint64_t offset, std::uint64_t count) const {
    Bytes bytes(offset >= size_ ? 0 : std::min(count, size_ - offset));
    for (std::size_t done = 0; done < bytes.size();) {
        const ssize_t got = ::pread(descriptor_.number(), &bytes[done], bytes.size() - done,
                                    static_cast<off_t>(offset + done));
        if (got < 0 && errno == EINTR) continue;
        if (got < 0) throw InputError(failure("read", path_));
        if (got == 0) throw InputError(fmt::format("{} shrank while it was being read", path_.string()));
        done += got;
    }
    return bytes;
}

OutputFile::OutputFile(const Path& path) : path_(path) {
    static std::atomic<unsigned> serial{std::random_device()()};  // Two machines may share a process id.
    std::error_code error;
    if (path.empty() || !path.has_filename() || std::filesystem::is_directory(path, error)) {
        throw InputError(fmt::format("cannot write '{}': it must name a file", path.string()));
    }
    if (!std::filesystem::is_other(path, error)) {
        // Through a link, the target is replaced and the link stays.
        if (std::filesystem::is_symlink(path, error)) path_ = std::filesystem::weakly_canonical(path);
        std::filesystem::create_directories(folder_of(path_), error);
        partial_ = fmt::format("{}.{}-{}{}", path_.string(), ::getpid(), serial++, partial_extension);
    }
    const Path& target = partial_.empty() ? path_ : partial_;
    descriptor_ = Descriptor(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (descriptor_.number() < 0) throw InputError(failure("write", path));
}

OutputFile::~OutputFile() {
    if (!partial_.empty()) ::unlink(partial_.c_str());
}

void OutputFile::write(ByteSpan bytes) {
    while (!bytes.empty()) {
        const ssize_t put = ::write(descriptor_.number(), bytes.data(), bytes.size());
        if (put < 0 && errno == EINTR) continue;
        if (put < 0) throw std::runtime_error(failure("write", path_));
        bytes = bytes.subspan(put);
    }
}

void OutputFile::write(std::string_view text) {
    write(ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::commit() {
    if (partial_.empty()) return;
    if (::fsync(descriptor_.number()) != 0 || ::rename(partial_.c_str(), path_.c_str()) != 0) {
        throw std::runtime_error(failure("write", path_));
    }
    partial_.clear();
    // The rename itself lasts only once its folder is synced. Some file systems cannot do that.
    const Descriptor folder(::open(folder_of(path_).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder.number() >= 0) ::fsync(folder.number());
}

Bytes read_file(const Path& path) {
    const InputFile file(path);
    return file.read(0, file.size());
}

void write_file(const Path& path, ByteSpan bytes) {
    OutputFile file(path);
    file.write(bytes);
    file.commit();
}

void write_file(const Path& path, std::string_view text) {
    OutputFile file(path);
    file.write(text);
    file.commit();
}

FileLock::FileLock(const Path& path) : descriptor_(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
    if (descriptor_.number() < 0) throw InputError(failure("open", path));
    if (::flock(descriptor_.number(), LOCK_EX | LOCK_NB) == 0) return;
    if (errno != EWOULDBLOCK) throw std::runtime_error(failure("lock", path));
    throw std::runtime_error(fmt::format("{} is in use by another process", folder_of(path).string()));
}

}  // namespace nihilo

#include "system/files.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "core/random.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Path folder_of(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

/// Such as ".4242-17", from `partial_name`.
bool is_serial_tag(std::string_view tag) {
    return tag.find('-') != tag.npos && tag.find_first_not_of("0123456789-", 1) == tag.npos;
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
    : InputFile(path, Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK))) {}

InputFile::InputFile(const Path& path, Descriptor descriptor)
    : path_(path), descriptor_(std::move(descriptor)) {
    struct stat status{};
    if (descriptor_.number() < 0 || ::fstat(descriptor_.number(), &status) != 0) {
        throw InputError(file_failure("open", path));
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
        if (got < 0) throw InputError(file_failure("read", path_));
        if (got == 0) throw InputError(fmt::format("{} shrank while it was being read", path_.string()));
        done += got;
    }
    return bytes;
}

void check_output(const Path& path, Existing existing) {
    std::error_code absent;
    if (path.empty() || !path.has_filename() || std::filesystem::is_directory(path, absent)) {
        throw InputError(fmt::format("cannot write '{}': it must name a file", path.string()));
    }
    if (existing == Existing::refuse && std::filesystem::is_regular_file(path, absent)) {
        throw InputError(path.string() +
                         " already exists; choose another name, or add --force to replace it");
    }
}

Path output_target(const Path& path) {
    std::error_code absent;
    if (std::filesystem::is_other(path, absent)) return {};
    return std::filesystem::is_symlink(path, absent) ? std::filesystem::weakly_canonical(path) : path;
}

OutputFile::OutputFile(const Path& path) : path_(path) {
    check_output(path, Existing::replace);
    if (const Path replaced = output_target(path); !replaced.empty()) {
        path_ = replaced;
        std::error_code told_by_open;
        std::filesystem::create_directories(folder_of(path_), told_by_open);
        partial_ = partial_name(path_);
    }
    const Path& target = partial_.empty() ? path_ : partial_;
    descriptor_ = Descriptor(::open(target.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (descriptor_.number() < 0) throw InputError(file_failure("write", path));
}

OutputFile::~OutputFile() {
    if (!partial_.empty()) ::unlink(partial_.c_str());
}

void OutputFile::write(ByteSpan bytes) {
    while (!bytes.empty()) {
        const ssize_t put = ::write(descriptor_.number(), bytes.data(), bytes.size());
        if (put < 0 && errno == EINTR) continue;
        if (put < 0) throw std::runtime_error(file_failure("write", path_));
        bytes = bytes.subspan(put);
    }
}

void OutputFile::write(std::string_view text) {
    write(ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::commit() {
    if (partial_.empty()) return;
    if (::fsync(descriptor_.number()) != 0) throw std::runtime_error(file_failure("write", path_));
    move_file(partial_, path_);
    partial_.clear();
}

Path partial_name(const Path& path) {
    static std::atomic<unsigned> serial{std::random_device()()};  // Two machines may share a process id.
    return fmt::format("{}.{}-{}{}", path.string(), ::getpid(), serial++, OutputFile::partial_extension);
}

void remove_partial_files_of(const Path& path) {
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator(folder_of(path), ignored)) {
        // A partial file may have one of its own, so the name can end with several tags.
        Path name = entry.path().filename();
        while (name != path.filename() && name.extension() == OutputFile::partial_extension &&
               is_serial_tag(name.stem().extension().string())) {
            name = name.stem().stem();
            if (name == path.filename()) std::filesystem::remove(entry.path(), ignored);
        }
    }
}

void move_file(const Path& from, const Path& to) {
    if (::rename(from.c_str(), to.c_str()) != 0) throw std::runtime_error(file_failure("write", to));
    // The rename itself lasts only once its folder is synced. Some file systems cannot do that.
    const Descriptor folder(::open(folder_of(to).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (folder.number() >= 0) ::fsync(folder.number());
}

std::string file_failure(std::string_view action, const Path& path) {
    return fmt::format("cannot {} {}: {}", action, path.string(), std::generic_category().message(errno));
}

std::string file_digest(const Path& path) {
    constexpr std::uint64_t piece_bytes = 1 << 20;
    const InputFile file(path);
    // Not a CRC: a file that ends with its own has the same one whatever it holds.
    std::uint64_t digest = file.size();
    for (std::uint64_t offset = 0; offset < file.size(); offset += piece_bytes) {
        Bytes piece = file.read(offset, piece_bytes);
        piece.resize((piece.size() + 7) / 8 * 8);
        ByteReader reader(piece);
        while (reader.remaining() > 0) digest = scramble(digest + reader.get<std::uint64_t>()) + 1;
    }
    return fmt::format("{:016x}", digest);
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

}  // namespace nihilo

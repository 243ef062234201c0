#include "system/files.h"

#include <fmt/core.h>

#include <atomic>
#include <random>
#include <system_error>
#include <utility>

#include "core/random.h"
#include "system/errors.h"
#include "system/machine.h"
#include "system/platform.h"

namespace nihilo {
namespace {

Path folder_of(const Path& path) {
    return path.has_parent_path() ? path.parent_path() : Path(".");
}

/// Such as ".4242-17", from `partial_name`.
bool is_serial_tag(std::string_view tag) {
    return tag.find('-') != tag.npos && tag.find_first_not_of("0123456789-", 1) == tag.npos;
}

/// Windows cannot replace a file that is open, and virus scanners and indexers open each new one for a
/// moment.
int rename_patiently(const Path& from, const Path& to) {
    constexpr double patience_seconds = 10;
    for (const Stopwatch waited;; uv_sleep(20)) {
        const int result = platform::file_call(uv_fs_rename, from.string().c_str(), to.string().c_str());
        const bool in_use =
            platform::windows && (result == UV_EPERM || result == UV_EACCES || result == UV_EBUSY);
        if (!in_use || waited.seconds() > patience_seconds) return result;
    }
}

/// Where a link leads. Any other path, or a link to nothing, is itself.
Path link_target(const Path& path) {
    uv_stat_t status{};
    const bool is_link = platform::file_status(uv_fs_lstat, path.string().c_str(), status) == 0 &&
                         (status.st_mode & S_IFMT) == S_IFLNK;
    if (!is_link) return path;
    uv_fs_t request;
    const int error = uv_fs_realpath(nullptr, &request, path.string().c_str(), nullptr);
    Path target = error == 0 ? Path(static_cast<const char*>(request.ptr)) : path;
    uv_fs_req_cleanup(&request);
    return target;
}

}  // namespace

Descriptor::Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
}

Descriptor::~Descriptor() {
    if (number_ >= 0) platform::file_call(uv_fs_close, number_);
}

// Without blocking, so that opening a pipe by mistake is refused below and does not hang.
InputFile::InputFile(const Path& path)
    : InputFile(path, platform::open_file(path, UV_FS_O_RDONLY | UV_FS_O_NONBLOCK)) {}

InputFile::InputFile(const Path& path, Descriptor descriptor)
    : path_(path), descriptor_(std::move(descriptor)) {
    uv_stat_t status{};
    const int number = descriptor_.number();
    if (const int error = number < 0 ? number : platform::file_status(uv_fs_fstat, number, status); error < 0)
        throw InputError(file_failure("open", path, error));
    if (const std::uint64_t kind = status.st_mode & S_IFMT; kind != S_IFREG) {
        throw InputError(fmt::format("cannot open {}: it is {}", path.string(),
                                     kind == S_IFDIR ? "a folder" : "not a regular file"));
    }
    size_ = status.st_size;
}

Bytes InputFile::read(std::uint64_t offset, std::uint64_t count) const {
    Bytes bytes(offset >= size_ ? 0 : std::min(count, size_ - offset));
    for (std::size_t done = 0; done < bytes.size();) {
        const uv_buf_t part = platform::first_part(ByteSpan(bytes).subspan(done));
        const int got = platform::file_call(uv_fs_read, descriptor_.number(), &part, 1U,
                                            static_cast<std::int64_t>(offset + done));
        if (got == UV_EINTR) continue;
        if (got < 0) throw InputError(file_failure("read", path_, got));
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
    if (existing == Existing::refuse && !platform::is_device(path) &&
        std::filesystem::is_regular_file(path, absent)) {
        throw InputError(path.string() +
                         " already exists; choose another name, or add --force to replace it");
    }
}

Path output_target(const Path& path) {
    return platform::is_device(path) ? Path() : link_target(path);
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
    descriptor_ = platform::open_file(target, UV_FS_O_WRONLY | UV_FS_O_CREAT | UV_FS_O_TRUNC);
    if (descriptor_.number() < 0) throw InputError(file_failure("write", path, descriptor_.number()));
}

OutputFile::~OutputFile() {
    descriptor_ = Descriptor();
    std::error_code ignored;
    if (!partial_.empty()) std::filesystem::remove(partial_, ignored);
}

void OutputFile::write(ByteSpan bytes) {
    platform::require_written(platform::write_all(descriptor_, bytes), path_);
}

void OutputFile::write(std::string_view text) {
    write(ByteSpan(reinterpret_cast<const std::uint8_t*>(text.data()), text.size()));
}

void OutputFile::commit() {
    if (partial_.empty()) return;
    platform::require_written(platform::file_call(uv_fs_fsync, descriptor_.number()), path_);
    descriptor_ = Descriptor();
    move_file(partial_, path_);
    partial_.clear();
}

Path partial_name(const Path& path) {
    static std::atomic<unsigned> serial{std::random_device()()};  // Two machines may share a process id.
    return fmt::format("{}.{}-{}{}", path.string(), uv_os_getpid(), serial++, OutputFile::partial_extension);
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
    platform::require_written(rename_patiently(from, to), to);
    // The rename itself lasts only once its folder is synced. Some file systems cannot do that.
    const Descriptor folder = platform::open_file(folder_of(to), UV_FS_O_RDONLY | UV_FS_O_DIRECTORY);
    if (folder.number() >= 0) platform::file_call(uv_fs_fsync, folder.number());
}

std::string file_failure(std::string_view action, const Path& path, int error) {
    return fmt::format("cannot {} {}: {}", action, path.string(), platform::error_text(error));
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

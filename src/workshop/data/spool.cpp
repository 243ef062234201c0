#include "data/spool.h"

#include <cerrno>
#include <system_error>
#include <utility>

namespace nihilo {

Spool::~Spool() {
    file_.close();
    std::error_code gone_already;
    if (!path_.empty()) std::filesystem::remove(path_, gone_already);
}

std::uint64_t Spool::append(ByteSpan bytes) {
    const std::scoped_lock lock(mutex_);
    if (path_.empty()) create();
    if (!std::exchange(at_end_, true)) file_.seekp(static_cast<std::streamoff>(size_));
    file_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    check("write the temporary file");
    return std::exchange(size_, size_ + bytes.size());
}

Bytes Spool::read(std::uint64_t offset, std::size_t count) {
    Bytes bytes(count);
    const std::scoped_lock lock(mutex_);
    if (std::exchange(at_end_, false)) file_.flush();
    check("write the temporary file");
    file_.seekg(static_cast<std::streamoff>(offset));
    file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    check("read the temporary file");
    return bytes;
}

void Spool::create() {
    Path folder = output_.empty() ? std::filesystem::temp_directory_path()
                                  : std::filesystem::absolute(output_).parent_path();
    // The output's folders are made only when it is written.
    while (!std::filesystem::exists(folder) && folder.has_relative_path()) folder = folder.parent_path();
    path_ = partial_name(folder / "nihilo-spool");
    file_.open(path_, std::ios::in | std::ios::out | std::ios::trunc | std::ios::binary);
    check("write the temporary file");
    // Where an open file may lose its name, not even a kill leaves it behind.
    std::error_code still_open;
    std::filesystem::remove(path_, still_open);
}

void Spool::check(std::string_view action) const {
    if (file_) return;
    const std::error_code cause(errno, std::generic_category());
    throw std::system_error(cause, "cannot " + std::string(action) + " " + path_.string());
}

}  // namespace nihilo

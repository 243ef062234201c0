#include "data/input_stream.h"

#include <fmt/core.h>

#include <algorithm>

#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::size_t stream_step_bytes = 64 * 1024;
/// Each read of a pipe starts a thread, so those are larger.
constexpr std::size_t pipe_step_bytes = 4 * stream_step_bytes;

}  // namespace

InputStream::InputStream(const Path& path, const Monitor& monitor)
    : pipe_(is_pipe(path) ? std::make_optional<InputPipe>(path, monitor.stop) : std::nullopt),
      file_(pipe_ ? std::nullopt : std::make_optional<InputFile>(path)),
      stop_(monitor.stop),
      progress_(monitor, "reading " + this->path().filename().string(),
                file_ ? static_cast<double>(file_->size()) : 0, file_ ? "" : "bytes") {
    Bytes beginning = read_stored();
    unpacker_ = unpacker_for(beginning);
    (unpacker_ ? packed_ : buffer_) = std::move(beginning);
    packed_rest_ = packed_;
}

ByteSpan InputStream::peek(std::size_t count) {
    if (buffer_.size() - first_ < count) {
        buffer_.erase(buffer_.begin(), buffer_.begin() + first_);
        first_ = 0;
        for (bool more = true; more && buffer_.size() < count;)
            more = unpacker_ ? unpack_more() : copy_more();
    }
    return ByteSpan(buffer_).subspan(first_, std::min(count, buffer_.size() - first_));
}

Bytes InputStream::read_stored() {
    if (stored_ended_) return {};
    stop_.check();
    const std::size_t step = file_ ? stream_step_bytes : pipe_step_bytes;
    Bytes bytes = file_ ? file_->read(stored_bytes_, step) : pipe_->read(step);
    stored_ended_ = bytes.size() < step;
    stored_bytes_ += bytes.size();
    progress_.update(static_cast<double>(stored_bytes_));
    return bytes;
}

bool InputStream::copy_more() {
    const Bytes bytes = read_stored();
    buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
    return !bytes.empty();
}

bool InputStream::unpack_more() {
    stop_.check();  // A few bytes may unpack to very many.
    if (packed_rest_.empty()) packed_rest_ = packed_ = read_stored();
    const bool at_end = packed_rest_.empty();
    if (at_end && unpacker_->is_complete()) return false;

    const std::size_t before = buffer_.size();
    buffer_.resize(before + stream_step_bytes);
    const Result<std::size_t> added = unpacker_->unpack(packed_rest_, std::span(buffer_).subspan(before));
    buffer_.resize(before + (added ? *added : 0));
    if (!added) {
        throw InputError(fmt::format("{}: the {} data is damaged within its first {} bytes: {}",
                                     path().string(), unpacker_->name(), stored_bytes_,
                                     added.error().message));
    }
    if (at_end && *added == 0 && !unpacker_->is_complete()) {
        throw InputError(fmt::format("{}: the {} data is cut short after {} bytes", path().string(),
                                     unpacker_->name(), stored_bytes_));
    }
    return true;
}

}  // namespace nihilo

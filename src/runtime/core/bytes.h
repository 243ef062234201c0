// Reading and writing little-endian binary data, and its checksum.
#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace nihilo {

static_assert(std::endian::native == std::endian::little, "files are copied to and from memory as they are");

using Bytes = std::vector<std::uint8_t>;
using ByteSpan = std::span<const std::uint8_t>;

/// CRC-32, as in zlib and PNG.
std::uint32_t checksum(ByteSpan bytes);

class ByteWriter {
public:
    explicit ByteWriter(Bytes& out) : out_(out) {}

    template <class T>
    void put_array(const T* values, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        if (count == 0) return;
        const std::size_t offset = out_.size();
        out_.resize(offset + count * sizeof(T));
        std::memcpy(out_.data() + offset, values, count * sizeof(T));
    }
    /// Name the type at the call, since it is the file's layout: `put<std::uint16_t>(width)`.
    template <class T>
    void put(std::type_identity_t<T> value) {
        put_array(&value, 1);
    }
    /// A u32 length, then the bytes.
    void put_text(std::string_view text) {
        put<std::uint32_t>(static_cast<std::uint32_t>(text.size()));
        put_array(text.data(), text.size());
    }

private:
    Bytes& out_;
};

/// Reading past the end yields zeros and sets `overran()`, so a parser checks once, after a group of fields.
class ByteReader {
public:
    explicit ByteReader(ByteSpan bytes) : bytes_(bytes) {}

    ByteSpan take(std::size_t count) {
        if (count > remaining()) {
            overran_ = true;
            offset_ = bytes_.size();
            return {};
        }
        offset_ += count;
        return bytes_.subspan(offset_ - count, count);
    }
    template <class T>
    void get_array(T* values, std::size_t count) {
        static_assert(std::is_trivially_copyable_v<T>);
        const ByteSpan source = take(count * sizeof(T));
        if (!source.empty()) std::memcpy(values, source.data(), source.size());
    }
    template <class T>
    T get() {
        T value{};
        get_array(&value, 1);
        return value;
    }
    std::string get_text() {
        const ByteSpan text = take(get<std::uint32_t>());
        return {text.begin(), text.end()};
    }

    std::size_t offset() const { return offset_; }
    std::size_t remaining() const { return bytes_.size() - offset_; }
    bool overran() const { return overran_; }

private:
    ByteSpan bytes_;
    std::size_t offset_ = 0;
    bool overran_ = false;
};

}  // namespace nihilo

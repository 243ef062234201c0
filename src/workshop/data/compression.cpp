#include "data/compression.h"

#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <new>

#include "core/text.h"

namespace nihilo {
namespace {

class GzipUnpacker final : public Unpacker {
public:
    GzipUnpacker() {
        constexpr int with_gzip_header = 16;
        if (inflateInit2(&stream_, MAX_WBITS + with_gzip_header) != Z_OK) throw std::bad_alloc();
    }
    GzipUnpacker(const GzipUnpacker&) = delete;
    GzipUnpacker& operator=(const GzipUnpacker&) = delete;
    ~GzipUnpacker() override { inflateEnd(&stream_); }

    std::string_view name() const override { return "gzip"; }
    bool is_complete() const override { return complete_; }

    Result<std::size_t> unpack(ByteSpan& packed, std::span<std::uint8_t> room) override {
        if (complete_) {
            // gzip allows padding with zeros behind a member.
            while (!packed.empty() && packed.front() == 0) packed = packed.subspan(1);
            if (packed.empty()) return std::size_t{0};
            inflateReset(&stream_);
        }
        stream_.next_in = packed.data();
        stream_.avail_in = static_cast<uInt>(packed.size());
        stream_.next_out = room.data();
        stream_.avail_out = static_cast<uInt>(room.size());
        const int status = inflate(&stream_, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR)
            return Error{stream_.msg == nullptr ? zError(status) : stream_.msg};
        complete_ = status == Z_STREAM_END;
        packed = packed.last(stream_.avail_in);
        return room.size() - stream_.avail_out;
    }

private:
    z_stream stream_{};
    bool complete_ = false;
};

class ZstdUnpacker final : public Unpacker {
public:
    ZstdUnpacker() {
        if (!context_) throw std::bad_alloc();
        // By default the library refuses the windows of up to 2 GB that `zstd --long` makes.
        ZSTD_DCtx_setParameter(context_.get(), ZSTD_d_windowLogMax,
                               ZSTD_dParam_getBounds(ZSTD_d_windowLogMax).upperBound);
    }

    std::string_view name() const override { return "zstd"; }
    bool is_complete() const override { return complete_; }

    Result<std::size_t> unpack(ByteSpan& packed, std::span<std::uint8_t> room) override {
        ZSTD_inBuffer input{packed.data(), packed.size(), 0};
        ZSTD_outBuffer output{room.data(), room.size(), 0};
        const std::size_t status = ZSTD_decompressStream(context_.get(), &output, &input);
        if (ZSTD_isError(status) != 0) return Error{ZSTD_getErrorName(status)};
        complete_ = status == 0;
        packed = packed.subspan(input.pos);
        return output.pos;
    }

private:
    std::unique_ptr<ZSTD_DCtx, decltype(&ZSTD_freeDCtx)> context_{ZSTD_createDCtx(), ZSTD_freeDCtx};
    bool complete_ = false;
};

/// Formats without a header begin with a position, whose occupied squares could spell gzip's mark. But then
/// the ninth byte, which is small in gzip, would put a pawn on b1.
bool begins_as_gzip(ByteSpan bytes) {
    return bytes.size() >= 3 && bytes[0] == 0x1F && bytes[1] == 0x8B && bytes[2] == Z_DEFLATED &&
           (bytes.size() < 9 || bytes[8] < 16);
}

/// pzstd, which lichess uses, begins with a skippable frame.
bool begins_as_zstd(ByteSpan bytes) {
    const auto mark = ByteReader(bytes).get<std::uint32_t>();
    return mark == ZSTD_MAGICNUMBER || (mark & ZSTD_MAGIC_SKIPPABLE_MASK) == ZSTD_MAGIC_SKIPPABLE_START;
}

}  // namespace

std::unique_ptr<Unpacker> unpacker_for(ByteSpan beginning) {
    if (begins_as_gzip(beginning)) return std::make_unique<GzipUnpacker>();
    if (begins_as_zstd(beginning)) return std::make_unique<ZstdUnpacker>();
    return nullptr;
}

Path unpacked_name(const Path& path) {
    const Path name = lower_case(path.filename().string());
    const Path ending = name.extension();
    return ending == ".gz" || ending == ".zst" || ending == ".zstd" ? name.stem() : name;
}

}  // namespace nihilo

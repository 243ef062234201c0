// Compresses text for the tests and the fuzz targets, with the libraries' own compressors.
#pragma once

#include <zlib.h>
#include <zstd.h>

#include <memory>
#include <stdexcept>
#include <string>

namespace nihilo::samples {

inline std::string gzip(std::string content) {
    constexpr int with_gzip_header = 16;
    z_stream stream{};
    deflateInit2(&stream, Z_BEST_SPEED, Z_DEFLATED, MAX_WBITS + with_gzip_header, 8, Z_DEFAULT_STRATEGY);
    std::string packed(deflateBound(&stream, static_cast<uInt>(content.size())), '\0');
    stream.next_in = reinterpret_cast<Bytef*>(content.data());
    stream.avail_in = static_cast<uInt>(content.size());
    stream.next_out = reinterpret_cast<Bytef*>(packed.data());
    stream.avail_out = static_cast<uInt>(packed.size());
    const int status = deflate(&stream, Z_FINISH);
    deflateEnd(&stream);
    if (status != Z_STREAM_END) throw std::runtime_error("deflate failed");
    return packed.substr(0, stream.total_out);
}

/// One frame with a checksum, as the `zstd` program writes.
inline std::string zstd(const std::string& content) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(content.size()), '\0');
    packed.resize(
        ZSTD_compress2(context.get(), packed.data(), packed.size(), content.data(), content.size()));
    return packed;
}

/// A frame that readers pass over, as pzstd puts before each of its own.
inline std::string skippable_frame() {
    return {"\x50\x2A\x4D\x18\4\0\0\0size", 12};
}

}  // namespace nihilo::samples

// Unpacks gzip and zstd a piece at a time, through zlib and libzstd.
#pragma once

#include <memory>

#include "core/bytes.h"
#include "core/result.h"
#include "system/files.h"

namespace nihilo {

/// Files that were compressed apart and then joined unpack as one.
class Unpacker {
public:
    virtual ~Unpacker() = default;

    /// "gzip" or "zstd".
    virtual std::string_view name() const = 0;
    /// Takes bytes off the front of `packed`, and returns how much of `room` it filled, which may be none.
    virtual Result<std::size_t> unpack(ByteSpan& packed, std::span<std::uint8_t> room) = 0;
    /// Whether the compressed data may end here, with everything unpacked and its checksum right.
    virtual bool is_complete() const = 0;
};

/// Null for data that is not compressed.
std::unique_ptr<Unpacker> unpacker_for(ByteSpan beginning);

/// The file's name in lower case and without `.gz` or `.zst`, so that its ending tells what is inside.
Path unpacked_name(const Path& path);

}  // namespace nihilo

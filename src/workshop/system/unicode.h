// Text in UTF-8, UTF-16 or UTF-32, to code points and back. utfcpp checks and converts the characters.
#pragma once

#include <string>
#include <vector>

#include "core/bytes.h"

namespace nihilo {

/// By default, UTF-8.
struct Encoding {
    std::size_t unit_bytes = 1;
    bool big_endian = false;
};

/// The one that a byte-order mark names, and otherwise UTF-8.
Encoding encoding_of(ByteSpan beginning);

/// A byte that fits no character of UTF-8, or is left over at the end, is taken as Latin-1. A bad unit of
/// UTF-16 or UTF-32 becomes U+FFFD. If given, `offsets` is filled with each code point's place in the bytes.
std::u32string to_code_points(ByteSpan bytes, Encoding encoding,
                              std::vector<std::int32_t>* offsets = nullptr);

std::string to_utf8(std::u32string_view code_points);

bool is_utf8(std::string_view text);

}  // namespace nihilo

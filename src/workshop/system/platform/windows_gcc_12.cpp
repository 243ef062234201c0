// On Windows, GCC 12 writes a Path as UTF-8 but reads one by the C library's mbrtowc, which knows no UTF-8
// (its bug 95048). So the linker sends those calls here.
#include <algorithm>
#include <cwchar>
#include <utility>

#include "system/unicode.h"

extern "C" std::size_t __wrap_mbrtowc(wchar_t* unit, const char* text, std::size_t size,
                                      std::mbstate_t* state) {
    // A character of four bytes takes two calls. The first leaves its second unit in the state, and one byte.
    if (*state != 0) {
        *unit = static_cast<wchar_t>(std::exchange(*state, 0));
        return 1;
    }
    const nihilo::ByteSpan bytes(reinterpret_cast<const std::uint8_t*>(text), std::min<std::size_t>(size, 4));
    std::vector<std::int32_t> offsets;
    const std::u32string letters = nihilo::to_code_points(bytes, {}, &offsets);
    if (letters[0] > 0xFFFF) {
        *unit = static_cast<wchar_t>(0xD800 + ((letters[0] - 0x10000) >> 10));
        *state = static_cast<std::mbstate_t>(0xDC00 + (letters[0] & 0x3FF));
        return 3;
    }
    *unit = static_cast<wchar_t>(letters[0]);
    return letters.size() > 1 ? offsets[1] : bytes.size();
}

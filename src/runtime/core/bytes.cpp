#include "core/bytes.h"

#include <array>

namespace nihilo {
namespace {

/// Table n holds the effect of a byte followed by n zero bytes, so that four bytes take one step.
constexpr auto crc_tables = [] {
    std::array<std::array<std::uint32_t, 256>, 4> tables{};
    for (std::uint32_t byte = 0; byte < 256; ++byte) {
        std::uint32_t crc = byte;
        for (auto& table : tables) {
            for (int step = 0; step < 8; ++step) crc = (crc >> 1) ^ ((crc & 1) != 0 ? 0xEDB88320 : 0);
            table[byte] = crc;
        }
    }
    return tables;
}();

}  // namespace

std::uint32_t checksum(ByteSpan bytes) {
    std::uint32_t crc = 0xFFFFFFFF;
    ByteReader reader(bytes);
    while (reader.remaining() >= 4) {
        crc ^= reader.get<std::uint32_t>();
        crc = crc_tables[3][crc & 255] ^ crc_tables[2][(crc >> 8) & 255] ^ crc_tables[1][(crc >> 16) & 255] ^
              crc_tables[0][crc >> 24];
    }
    for (const std::uint8_t byte : reader.take(reader.remaining())) {
        crc = (crc >> 8) ^ crc_tables[0][(crc ^ byte) & 255];
    }
    return ~crc;
}

}  // namespace nihilo

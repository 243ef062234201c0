#include "data/text_data_file.h"

#include <algorithm>

#include "system/errors.h"
#include "system/machine.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

constexpr std::size_t text_block_bytes = 256 * 1024;
constexpr std::size_t longest_text_record = 64 * text_block_bytes;

/// One character for each code unit, so that a place in the text gives a place in the bytes.
struct CodeUnits {
    std::size_t unit_bytes = 1;
    std::string text;

    explicit CodeUnits(ByteSpan bytes) {
        const bool big_endian = bytes[0] == 0 || (bytes[0] == 0xFE && bytes[1] == 0xFF);
        const bool little_endian = bytes[1] == 0 || (bytes[0] == 0xFF && bytes[1] == 0xFE);
        if (!big_endian && !little_endian) {
            text.assign(bytes.begin(), bytes.end());
            return;
        }
        unit_bytes = 2;
        for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
            const std::uint8_t high = bytes[big_endian ? at : at + 1];
            text += high == 0 ? static_cast<char>(bytes[big_endian ? at + 1 : at]) : '?';
        }
    }
};

}  // namespace

/// The cut comes before a line's end. So each later block begins with an ASCII character, by which UTF-16 is
/// recognised without its byte-order mark.
Bytes TextDataFile::whole_records_at(const InputFile& file, std::uint64_t offset) const {
    for (std::size_t size = text_block_bytes; size <= longest_text_record; size *= 2) {
        Bytes bytes = file.read(offset, size);
        if (bytes.size() < size) return bytes;
        const CodeUnits units(bytes);
        std::size_t cut = last_cut(units.text);
        if (cut == std::string::npos) continue;
        if (cut > 0 && units.text.compare(cut - 1, 2, "\r\n") == 0) --cut;
        if (cut == 0) continue;
        bytes.resize(cut * units.unit_bytes);
        return bytes;
    }
    refuse(offset, "no record ends within 16 MB");
}

void TextDataFile::cut_blocks(const InputFile& file) {
    check_is_text(path(), file.read(0, 8));
    std::uint64_t lines = 0;
    for (std::uint64_t offset = 0; offset < file.size();) {
        check_interrupt();
        const Bytes bytes = whole_records_at(file, offset);
        if (bytes.empty()) refuse(offset, "the file has shrunk since it was opened");
        const std::string text = decode_text(bytes);
        Block block{.offset = offset, .bytes = static_cast<std::uint32_t>(bytes.size())};
        count(text, lines, block);
        if (block.records > 0) {
            add_block(block);
            lines_before_.push_back(lines);
        }
        lines += std::ranges::count(text, '\n');
        offset += bytes.size();
    }
    if (blocks().empty())
        throw InputError(path().string() + ": the file holds no positions or finished games");
}

void TextDataFile::read(const Block& block, std::vector<GameRecord>& records) const {
    const auto number =
        std::ranges::lower_bound(blocks(), block.offset, {}, &Block::offset) - blocks().begin();
    parse(decode_text(block_bytes(block)), lines_before_[number], records);
}

}  // namespace nihilo

#include "system/journal_format.h"

#include <algorithm>

namespace nihilo {
namespace {

/// The kind, the seconds, the content's size and checksum, and a checksum of those.
constexpr std::size_t record_header_bytes = 1 + 8 + 8 + 4 + 4;

}  // namespace

bool looks_like_journal(const InputFile& file) {
    const Bytes start = file.read(0, journal_magic.size());
    // After a loss of power, a new file may hold zeros in place of what was written.
    return std::equal(start.begin(), start.end(), journal_magic.begin()) || start == Bytes(start.size());
}

std::uint64_t read_journal(const InputFile& file, const std::function<void(const JournalRecord&)>& visit) {
    if (!std::ranges::equal(file.read(0, journal_magic.size()), journal_magic)) return 0;
    for (std::uint64_t offset = journal_magic.size();;) {
        const Bytes header = file.read(offset, record_header_bytes);
        if (header.size() < record_header_bytes) return offset;
        ByteReader reader(header);
        const auto kind = reader.get<JournalRecord::Kind>();
        const auto seconds = reader.get<double>();
        const auto size = reader.get<std::uint64_t>();
        const auto content_checksum = reader.get<std::uint32_t>();
        const std::uint32_t header_checksum = checksum(ByteSpan(header).first(reader.offset()));
        if (reader.get<std::uint32_t>() != header_checksum) return offset;

        const Bytes content = file.read(offset + record_header_bytes, size);
        if (content.size() != size || checksum(content) != content_checksum) return offset;
        visit({kind, seconds, content});
        offset += record_header_bytes + size;
    }
}

std::uint64_t write_journal(LockedFile& file, std::uint64_t end, const JournalRecord& record) {
    Bytes header;
    ByteWriter writer(header);
    if (end == 0) writer.put_array(journal_magic.data(), journal_magic.size());
    writer.put<JournalRecord::Kind>(record.kind);
    writer.put<double>(record.seconds);
    writer.put<std::uint64_t>(record.content.size());
    writer.put<std::uint32_t>(checksum(record.content));
    writer.put<std::uint32_t>(checksum(ByteSpan(header).last(record_header_bytes - 4)));
    file.write(end, header);
    file.write(end + header.size(), record.content);
    return end + header.size() + record.content.size();
}

}  // namespace nihilo

// The layout of a journal: a magic word, then records that each carry checksums. A reader stops at the first
// record that is not whole, so a write that was cut off costs that record alone.
#pragma once

#include <functional>
#include <string_view>

#include "system/locked_file.h"

namespace nihilo {

/// The last letter is the format's version.
inline constexpr std::string_view journal_magic = "NIHILOJ1";

struct JournalRecord {
    enum class Kind : std::uint8_t {
        terms,        ///< The first record: what the work is.
        entry,        ///< A piece of finished work.
        publication,  ///< The digest of an output that this work has written, and so may replace.
    };

    Kind kind = Kind::entry;
    double seconds = 0;  ///< Spent on the work until it was written.
    ByteSpan content;
};

/// Whether the file begins as a journal does, as far as it goes. So an empty one does.
bool looks_like_journal(const InputFile& file);

/// Visits the whole records, and returns the offset at which they end.
std::uint64_t read_journal(const InputFile& file, const std::function<void(const JournalRecord&)>& visit);

/// Writes at `end`, and returns the new end. At 0 it writes the magic word first.
std::uint64_t write_journal(LockedFile& file, std::uint64_t end, const JournalRecord& record);

}  // namespace nihilo

// Reads rules files, in the format of Fairy-Stockfish's variants.ini, and follows each section's inheritance.
// It knows nothing of what the keys mean.
#pragma once

#include <span>

#include "games/definitions/definition.h"

namespace nihilo {

inline constexpr std::size_t max_rules_file_bytes = 1'000'000;
inline constexpr std::size_t max_sections_in_file = 5'000;
inline constexpr std::size_t max_section_name_length = 64;
inline constexpr std::size_t max_sections_in_definition = 64;
inline constexpr std::size_t max_definition_bytes = 65'536;

/// The sections of some files, in the order read. A later section hides an earlier one of the same name.
class Rulebook {
public:
    /// `text` is UTF-8, and `source` is what messages call it. It fails, and adds nothing, only for a fault
    /// of the whole file. A fault inside a section waits until a definition needs that section.
    Problem read(std::string_view text, std::string_view source);

    /// Each name once, in order, of the files read from the `first_file`th on.
    std::vector<std::string> names(int first_file = 0) const;
    int files() const { return files_; }
    /// The newest section of that name, or null. It lasts until the next `read`.
    const Section* find(std::string_view name) const;
    /// There must be one.
    const Section& last() const { return entries_.back().section; }
    /// The section of that name with all its ancestors.
    Result<Definition> definition(std::string_view name) const;

private:
    struct Entry {
        Section section;
        int file = 0;
        Problem fault;  ///< The first.
    };

    /// The newest of that name before `end`, or null.
    const Entry* find_before(std::string_view name, const Entry* end) const;
    Problem check_repeats(const Entry& entry, std::span<const Entry* const> lineage) const;

    std::vector<Entry> entries_;
    int files_ = 0;
};

}  // namespace nihilo

// The keys of a draughts section, and how their values are written.
#pragma once

#include <algorithm>
#include <optional>

#include "games/definitions/definition.h"

namespace nihilo::draughts {

/// Gives each key the value that the game's own section, or else its nearest ancestor, has for it. After a
/// fault it goes on with usable values, and keeps the first fault.
class KeyReader {
public:
    /// A setting, and the section that it is in.
    struct Found {
        const Section* section = nullptr;
        const Setting* setting = nullptr;

        explicit operator bool() const { return setting != nullptr; }
    };

    /// Refuses unknown keys, and a key that has two values in one section.
    explicit KeyReader(const Definition& definition);

    Found find(std::string_view key) const;
    bool flag(std::string_view key, bool usual);
    int number(std::string_view key, int usual, int least, int most);
    /// The value's place among `words`, which spaces separate. The first word is the usual one.
    int choice(std::string_view key, std::string_view words);
    /// The words of a list, which spaces or commas separate.
    std::vector<std::string_view> list(std::string_view key) const;
    /// A name for the game, which is not inherited.
    std::string label(std::string_view key, const std::string& usual);

    /// Blames the last to be set of `keys`, which spaces separate, or else the game's section.
    void refuse(std::string_view keys, const std::string& cause);
    const Problem& problem() const { return problem_; }

private:
    void refuse(Found found, const std::string& cause);

    const Definition& definition_;
    Problem problem_;
};

/// The place of `word` among `words`, which spaces separate, in any letter case.
std::optional<int> place_among(std::string_view words, std::string_view word);

/// False for the keys that chess-like games have too, and for unknown ones.
bool is_draughts_key(std::string_view key);

}  // namespace nihilo::draughts

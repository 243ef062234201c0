// A game as a rules file gives it: sections of keys and values, whose meaning is not yet known.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/result.h"

namespace nihilo {

/// One line of the form `key = value`, without the spaces around either.
struct Setting {
    std::string key;
    std::string value;
    int line = 0;
};

/// `[name]` or `[name:parent]`, and the settings under it in their order.
struct Section {
    std::string name;
    std::string parent;
    std::string source;  ///< What messages call its file.
    int line = 0;
    std::vector<Setting> settings;

    Error error(std::string_view cause) const { return error_at(line, "[" + name + "]", cause); }
    Error error(const Setting& setting, std::string_view cause) const {
        return error_at(setting.line, setting.key, cause);
    }

private:
    Error error_at(int at, const std::string& subject, std::string_view cause) const {
        return {source + ":" + std::to_string(at) + ": " + subject + ": " + std::string(cause)};
    }
};

struct Definition {
    std::vector<Section> sections;  ///< Each inherits from the one before. The last is the game's own.
    std::string text;               ///< Those sections, as a rules file that needs no other.

    const std::string& name() const { return sections.back().name; }
};

}  // namespace nihilo

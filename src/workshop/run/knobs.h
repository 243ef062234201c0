// The values that a recipe gives its knobs, as they were written, each with where it came from.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "system/errors.h"
#include "system/knob.h"

namespace nihilo {

enum class SetBy : std::uint8_t {
    program,  ///< A default, or a built-in recipe. It may give way where it does not suit the data.
    user,     ///< A recipe file or an option.
    run,      ///< The run's log, or the network that it starts from.
};

struct Knob {
    KnobValue value;
    std::string source;  ///< For messages, such as "mine.toml: line 4".
    SetBy set_by = SetBy::user;

    bool is_built_in() const { return set_by == SetBy::program; }
};

/// Whether the key says when a step is taken, and so is no knob.
inline bool is_condition(std::string_view key) {
    return key == "at_positions" || key == "at_generation" || key == "from_positions";
}

/// By dotted key, such as "train.rate". A bad value is an InputError that says where it was written.
struct Knobs {
    std::map<std::string, Knob> values;

    bool has(const std::string& key) const { return values.contains(key); }

    /// From an option of the user's, such as "--batch".
    void set(const std::string& key, KnobValue value, std::string option) {
        values[key] = {std::move(value), std::move(option), SetBy::user};
    }

    /// `kind` is one of system/knob.h's kinds of values.
    template <class Kind>
    auto read(const std::string& key, const Kind& kind) const {
        try {
            return kind.read(values.at(key).value);
        } catch (const InputError& error) {
            refuse(key, error.what());
        }
    }

    /// Sets the field that each row is bound to.
    void fill(const std::vector<KnobRow>& rows) const;

    [[noreturn]] void refuse(const std::string& key, std::string_view cause) const;
};

}  // namespace nihilo

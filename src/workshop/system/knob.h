// What a table of knobs is made of. A knob is a setting with a name, such as train.rate, that a recipe or
// `--set` may change. The tables are train/knobs.inc and run/knobs.inc, and each row reads
//
//     KNOB(section, type, name, default, values, affects, "help")
//
// A table is included twice: once to declare a struct's fields, and once to list them with `knob_row`. From
// that list come a recipe's keys and defaults, its parsing and checks, `nihilo recipe`, and the digests.
//
// A run that began before a knob existed gets its default. Where that would change what such a run does, end
// the row with one more argument: the value at which the knob does nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <variant>
#include <vector>

namespace nihilo {

/// A value as a recipe writes it.
using KnobValue = std::variant<bool, double, std::string, std::vector<double>>;

std::string to_toml(const KnobValue& value);

/// What a change to a knob would make out of date.
enum class Affects : std::uint8_t {
    nothing,  ///< It says where work is done or kept, so a run may resume with another value.
    results,  ///< Games, weights or verdicts.
    samples,  ///< Those, and the positions and targets that the trainer keeps from replayed games.
};

/// The kinds of values. Each one's `read` throws an InputError that says what is wrong with a value, `write`
/// is its inverse, and `range` describes the values for people.
namespace knob {

struct Flag {
    static bool read(const KnobValue& value);
    static KnobValue write(bool flag) { return flag; }
    static std::string range() { return "true or false"; }
};

struct Number {
    double low;
    double high;

    double read(const KnobValue& value) const;
    static KnobValue write(double number) { return number; }
    std::string range() const;
};

/// A whole number, which may be written as "20k".
struct Count {
    std::int64_t low;
    std::int64_t high;

    std::int64_t read(const KnobValue& value) const;
    static KnobValue write(std::int64_t count);
    std::string range() const;
};

/// In bytes.
struct Size {
    static std::uint64_t read(const KnobValue& value);
    static KnobValue write(std::uint64_t bytes);
    static std::string range() { return R"(a size, such as "512M")"; }
};

/// In seconds.
struct Duration {
    static double read(const KnobValue& value);
    static KnobValue write(double seconds);
    static std::string range() { return R"(a duration, such as "90m")"; }
};

struct Text {
    static std::string read(const KnobValue& value);
    static KnobValue write(const std::string& text) { return text; }
    static std::string range() { return "text"; }
};

struct Weights {
    static std::vector<double> read(const KnobValue& value);
    static KnobValue write(const std::vector<double>& weights) { return weights; }
    static std::string range() { return "a list of positive numbers"; }
};

/// An enumeration.
struct Choice {
    std::vector<std::string_view> names;  ///< In the enumeration's order.

    std::size_t read(const KnobValue& value) const;
    KnobValue write(std::size_t index) const { return std::string(names.at(index)); }
    std::string range() const;
};

}  // namespace knob

/// A row of a table, bound to the field of one struct, which must outlive it.
struct KnobRow {
    std::string key;
    std::string_view help;
    std::string range;
    Affects affects;
    std::optional<KnobValue> in_older_runs;  ///< Where that is not the default.
    std::function<KnobValue()> get;
    std::function<void(const KnobValue&)> set;
};

template <class Field, class Values>
KnobRow knob_row(std::string key, Field& field, const Values& values, Affects affects, std::string_view help,
                 const std::optional<std::type_identity_t<Field>>& in_older_runs = std::nullopt) {
    using Plain = decltype(values.read(KnobValue{}));
    const auto write = [values](const Field& value) { return values.write(static_cast<Plain>(value)); };
    return {std::move(key),
            help,
            values.range(),
            affects,
            in_older_runs ? std::optional(write(*in_older_runs)) : std::nullopt,
            [&field, write] { return write(field); },
            [&field, values](const KnobValue& value) { field = static_cast<Field>(values.read(value)); }};
}

}  // namespace nihilo

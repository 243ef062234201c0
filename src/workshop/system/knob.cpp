#include "system/knob.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

template <class T>
const T& held(const KnobValue& value, std::string_view expected) {
    const T* content = std::get_if<T>(&value);
    if (content == nullptr) throw InputError(fmt::format("{} is not {}", to_toml(value), expected));
    return *content;
}

template <class T>
T in_range(T value, T low, T high) {
    if (value >= low && value <= high) return value;
    throw InputError(fmt::format("{} is outside {} to {}", value, low, high));
}

/// Written plainly, or as text with a unit.
std::uint64_t whole_number(const KnobValue& value, std::uint64_t (*parse)(std::string_view)) {
    if (const auto* text = std::get_if<std::string>(&value)) return parse(*text);
    const double number = held<double>(value, "a number");
    if (number != std::round(number) || number < 0 || number > 1e18)
        throw InputError(fmt::format("{} is not a whole number from 0 up", number));
    return static_cast<std::uint64_t>(number);
}

/// With the largest of `units` that divides it, each being `step` times the one before.
std::string with_unit(std::uint64_t amount, std::uint64_t step, std::string_view units) {
    std::size_t taken = 0;
    for (; taken < units.size() && amount > 0 && amount % step == 0; ++taken) amount /= step;
    return fmt::format("{}{}", amount, taken == 0 ? "" : units.substr(taken - 1, 1));
}

}  // namespace

std::string to_toml(const KnobValue& value) {
    if (const auto* list = std::get_if<std::vector<double>>(&value))
        return fmt::format("[{}]", fmt::join(*list, ", "));
    if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
    if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
    std::string text = "\"";
    for (const char letter : std::get<std::string>(value)) {
        const bool special =
            letter == '"' || letter == '\\' || letter == '\x7F' || static_cast<unsigned char>(letter) < ' ';
        text += special ? fmt::format("\\u{:04X}", static_cast<int>(letter)) : std::string(1, letter);
    }
    return text + '"';
}

namespace knob {

bool Flag::read(const KnobValue& value) {
    return held<bool>(value, range());
}

double Number::read(const KnobValue& value) const {
    return in_range(held<double>(value, "a number"), low, high);
}

std::string Number::range() const {
    return fmt::format("{} to {}", low, high);
}

std::int64_t Count::read(const KnobValue& value) const {
    return in_range(static_cast<std::int64_t>(whole_number(value, parse_count)), low, high);
}

KnobValue Count::write(std::int64_t count) {
    if (count < 10'000 || count % 1000 != 0) return static_cast<double>(count);
    return with_unit(count, 1000, "kMG");
}

std::string Count::range() const {
    return fmt::format("{} to {}", low,
                       high < 1'000'000 ? std::to_string(high) : with_unit(high, 1000, "kMG"));
}

std::uint64_t Size::read(const KnobValue& value) {
    return whole_number(value, parse_size);
}

KnobValue Size::write(std::uint64_t bytes) {
    return with_unit(bytes, 1024, "KMGT");
}

double Duration::read(const KnobValue& value) {
    if (const auto* seconds = std::get_if<double>(&value)) return in_range(*seconds, 0.0, 1e18);
    return parse_duration(held<std::string>(value, range()));
}

KnobValue Duration::write(double seconds) {
    if (seconds != std::round(seconds)) return seconds;
    return with_unit(static_cast<std::uint64_t>(seconds), 60, "mh");
}

std::string Text::read(const KnobValue& value) {
    return held<std::string>(value, "text in quotes");
}

std::vector<double> Weights::read(const KnobValue& value) {
    const auto& weights = held<std::vector<double>>(value, "a list of numbers");
    for (const double weight : weights) in_range(weight, 1e-6, 1e6);
    return weights;
}

std::size_t Choice::read(const KnobValue& value) const {
    const std::string name = Text::read(value);
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) throw InputError(fmt::format("{} is not {}", quote(name), range()));
    return found - names.begin();
}

std::string Choice::range() const {
    return fmt::format("one of {}", fmt::join(names, ", "));
}

}  // namespace knob
}  // namespace nihilo

#include "run/knobs.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

template <class T>
const T& held(const Knobs& knobs, const std::string& key, std::string_view expected) {
    const Knob& knob = knobs.values.at(key);
    const T* value = std::get_if<T>(&knob.value);
    if (value == nullptr) knobs.refuse(key, fmt::format("{} is not {}", knob.to_toml(), expected));
    return *value;
}

/// A whole number, written plainly or as text with a unit.
double amount(const Knobs& knobs, const std::string& key, std::uint64_t (*parse)(std::string_view)) {
    if (const auto* text = std::get_if<std::string>(&knobs.values.at(key).value)) {
        try {
            return static_cast<double>(parse(*text));
        } catch (const InputError& error) {
            knobs.refuse(key, error.what());
        }
    }
    const double number = held<double>(knobs, key, "a number");
    if (number != std::round(number) || number < 0 || number > 1e18) {
        knobs.refuse(key, fmt::format("{} is not a whole number from 0 up", number));
    }
    return number;
}

double checked_range(const Knobs& knobs, const std::string& key, double value, double low, double high) {
    if (value >= low && value <= high) return value;
    knobs.refuse(key, fmt::format("{} is outside {} to {}", value, low, high));
}

}  // namespace

std::string Knob::to_toml() const {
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

void Knobs::refuse(const std::string& key, std::string_view cause) const {
    throw InputError(fmt::format("{}: {}: {}", values.at(key).source, key, cause));
}

bool Knobs::flag(const std::string& key) const {
    return held<bool>(*this, key, "true or false");
}

double Knobs::number(const std::string& key, double low, double high) const {
    return checked_range(*this, key, held<double>(*this, key, "a number"), low, high);
}

std::int64_t Knobs::count(const std::string& key, std::int64_t low, std::int64_t high) const {
    return static_cast<std::int64_t>(checked_range(*this, key, amount(*this, key, parse_count),
                                                   static_cast<double>(low), static_cast<double>(high)));
}

std::uint64_t Knobs::bytes(const std::string& key) const {
    return static_cast<std::uint64_t>(amount(*this, key, parse_size));
}

double Knobs::seconds(const std::string& key) const {
    const std::string& duration = text(key);
    try {
        return parse_duration(duration);
    } catch (const InputError& error) {
        refuse(key, error.what());
    }
}

const std::string& Knobs::text(const std::string& key) const {
    return held<std::string>(*this, key, "text in quotes");
}

std::vector<double> Knobs::weights(const std::string& key) const {
    const auto& list = held<std::vector<double>>(*this, key, "a list of numbers");
    for (const double weight : list) checked_range(*this, key, weight, 1e-6, 1e6);
    return list;
}

std::size_t Knobs::index_among(const std::string& key, const std::vector<std::string_view>& names) const {
    const auto found = std::ranges::find(names, text(key));
    if (found == names.end())
        refuse(key, fmt::format("{} is not one of {}", quote(text(key)), fmt::join(names, ", ")));
    return found - names.begin();
}

}  // namespace nihilo

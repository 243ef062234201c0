#include "system/units.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <map>
#include <optional>

#include "core/text.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

using Units = std::map<std::string, double>;

/// Takes one number and its unit off the front of `text`.
std::optional<double> take_amount(std::string_view& text, const Units& units) {
    const double number = take_decimal(text).value_or(-1);
    if (number < 0) return std::nullopt;
    text = trim(text);
    std::string name;
    for (; !text.empty() && std::isalpha(static_cast<unsigned char>(text[0])) != 0; text.remove_prefix(1)) {
        name += static_cast<char>(std::tolower(text[0]));
    }
    const auto unit = units.find(name);
    if (unit == units.end() || number * unit->second > 1e18) return std::nullopt;
    return number * unit->second;
}

std::uint64_t parse_whole(std::string_view text, const Units& units, std::string_view expected) {
    std::string_view rest = trim(text);
    const auto amount = take_amount(rest, units);
    const bool fraction = amount && *amount < 1000 && *amount != std::round(*amount);
    if (!amount || !rest.empty() || fraction)
        throw InputError(fmt::format("{} is not {}", quote(text), expected));
    return static_cast<std::uint64_t>(std::llround(*amount));
}

}  // namespace

double parse_duration(std::string_view text) {
    const Units units{{"", 1}, {"ms", 1e-3}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {"d", 86400}};
    std::string_view rest = trim(text);
    double seconds = 0;
    do {
        const auto amount = take_amount(rest, units);
        if (!amount) throw InputError(quote(text) + " is not a duration, such as 90s, 10m or 2h");
        seconds += *amount;
        rest = trim(rest);
    } while (!rest.empty());
    return seconds;
}

std::uint64_t parse_count(std::string_view text) {
    return parse_whole(text, {{"", 1}, {"k", 1e3}, {"m", 1e6}, {"g", 1e9}, {"b", 1e9}},
                       "a count, such as 500, 50k or 2M");
}

std::uint64_t parse_size(std::string_view text) {
    Units units{{"", 1}, {"b", 1}};
    double scale = 1;
    for (const std::string prefix : {"k", "m", "g", "t"}) {
        scale *= 1024;
        units[prefix] = units[prefix + "b"] = units[prefix + "ib"] = scale;
    }
    return parse_whole(text, units, "a size, such as 512M or 2G");
}

std::string duration_text(double seconds) {
    const std::int64_t whole = std::llround(std::clamp(seconds, 0.0, 1e12));
    if (whole < 60) return fmt::format("{}s", whole);
    if (whole < 3600) return fmt::format("{}m{:02}s", whole / 60, whole % 60);
    return fmt::format("{}h{:02}m", whole / 3600, whole / 60 % 60);
}

double rounded_up_duration(double seconds) {
    const double unit = seconds < 3600 ? 1 : 60;
    return unit * std::ceil(seconds / unit);
}

std::string count_text(double count) {
    if (count < 1e4) return fmt::format("{:.0f}", count);
    if (count < 999.95e3) return fmt::format("{:.1f}k", count / 1e3);
    if (count < 999.995e6) return fmt::format("{:.2f}M", count / 1e6);
    return fmt::format("{:.2f}G", count / 1e9);
}

std::string counted(std::uint64_t count, std::string_view unit) {
    return fmt::format("{} {}{}", count, unit, count == 1 ? "" : "s");
}

}  // namespace nihilo

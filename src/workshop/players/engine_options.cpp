#include "players/engine_options.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

// These lists hold plain names, so "moveoverhead" stands for "Move Overhead" and "move-overhead" too.
constexpr std::array thread_options{"threads", "thread", "cores", "corethreads", "maxcpus"};
constexpr std::array options_turned_off{"ponder",  "usiponder",  "stochasticponder", "book",
                                        "ownbook", "usiownbook", "usebook",          "rounduptofullsecond"};
/// Time that is kept back for a slow connection, or spent however little there is. The defaults suit games
/// of many minutes on a server: YaneuraOu's would leave it a tenth of a byoyomi of one second.
constexpr std::array time_reserve_options{
    "moveoverhead",      "moveoverheadms",    "overhead",          "buffertime",          "timebuffer",
    "networkdelay",      "networkdelay2",     "timemargin",        "byoyomimargin",       "fischermargin",
    "suddendeathmargin", "emergencybasetime", "emergencymovetime", "minimumthinkingtime", "minthinkingtime"};

bool is_among(const DeclaredOption& option, std::span<const char* const> plain_names) {
    return std::ranges::count(plain_names, plain_option_name(option.name)) > 0;
}

/// Empty where the engine's own default is fair.
std::optional<std::string> fair_value(const DeclaredOption& option) {
    if (is_among(option, thread_options)) return "1";
    if (is_among(option, options_turned_off) && !option.choices.empty()) return "false";
    if (is_among(option, time_reserve_options) && option.low)
        return fmt::format("{}", std::max(0.0, *option.low));
    // YaneuraOu's book is chosen from a list. It also keeps quiet between reports, so without an interval of
    // 0 the last score of a short search is that of its first iteration.
    if (option.name == "BookFile" && !option.choices.empty()) return "no_book";
    if (option.name == "PvInterval") return "0";
    // Nihilo's raw scores are those that it trains on and adjudicates by.
    if (plain_option_name(option.name) == "rawscores") return "true";
    return std::nullopt;
}

/// Names are not case-sensitive.
const DeclaredOption* find_declared(const std::vector<DeclaredOption>& declared, std::string_view name) {
    const auto found = std::ranges::find(
        declared, lower_case(name), [](const DeclaredOption& option) { return lower_case(option.name); });
    return found == declared.end() ? nullptr : &*found;
}

/// The value as the engine spells it.
Result<std::string> declared_value(const DeclaredOption& option, const std::string& value) {
    if (option.low && option.high) {
        const std::optional<double> number = parse_decimal(value);
        if (number && *number >= *option.low && *number <= *option.high) return value;
        return Error{
            fmt::format("{} is not a number from {} to {}", quote(value), *option.low, *option.high)};
    }
    if (option.choices.empty()) return value;
    const auto found = std::ranges::find(option.choices, lower_case(value), lower_case);
    if (found != option.choices.end()) return *found;
    return Error{fmt::format("{} is not one of {}", quote(value), fmt::join(option.choices, ", "))};
}

[[noreturn]] void refuse_undeclared(const std::vector<DeclaredOption>& declared, std::string_view name) {
    std::vector<std::string_view> names(declared.size());
    std::ranges::transform(declared, names.begin(), &DeclaredOption::name);
    throw InputError(fmt::format("it has no option {}; it declares {}", quote(name),
                                 names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
}

}  // namespace

ChosenOptions choose_options(const OutsideEngine& engine, const std::vector<DeclaredOption>& declared,
                             const GameInfo& game) {
    ChosenOptions chosen;
    const auto set = [&](std::string_view name, const std::string& value) {
        const DeclaredOption* option = find_declared(declared, name);
        if (!option) refuse_undeclared(declared, name);
        chosen.values.emplace_back(option->name,
                                   require(declared_value(*option, value), "option " + option->name));
    };
    const auto is_left_to_us = [&](const DeclaredOption* option) {
        const auto is_it = [&](const auto& given) { return find_declared(declared, given.first) == option; };
        return option && std::ranges::none_of(engine.options, is_it);
    };

    // An engine that knows only chess would misplay Chess960.
    if (game.protocol_variant == "Chess960") set("UCI_Chess960", "true");
    for (const DeclaredOption& option : declared) {
        const std::optional<std::string> value = fair_value(option);
        if (!value || !is_left_to_us(&option) || !declared_value(option, *value)) continue;
        set(option.name, *value);
        chosen.lowers_a_reserve = chosen.lowers_a_reserve || is_among(option, time_reserve_options);
    }
    for (const auto& [name, value] : engine.options) set(name, value);
    return chosen;
}

std::string plain_option_name(std::string_view name) {
    std::string plain = lower_case(name);
    std::erase_if(
        plain, [](char letter) { return std::string_view(" \t-_").find(letter) != std::string_view::npos; });
    return plain;
}

}  // namespace nihilo

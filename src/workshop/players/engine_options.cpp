#include "players/engine_options.h"

#include <fmt/format.h>

#include "core/text.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

constexpr std::array options_turned_off{"Ponder", "USI_Ponder", "OwnBook", "USI_OwnBook", "book"};
constexpr std::array time_reserve_options{"MoveOverhead", "Move Overhead", "NetworkDelay", "NetworkDelay2",
                                          "MinimumThinkingTime"};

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

std::vector<std::pair<std::string, std::string>> options_to_set(const OutsideEngine& engine,
                                                                const std::vector<DeclaredOption>& declared,
                                                                const GameInfo& game,
                                                                const MoveBudget& typical) {
    std::vector<std::pair<std::string, std::string>> settings;
    const auto set = [&](std::string_view name, const std::string& value) {
        const DeclaredOption* option = find_declared(declared, name);
        if (!option) refuse_undeclared(declared, name);
        settings.emplace_back(option->name,
                              require(declared_value(*option, value), "option " + option->name));
    };
    const auto left_to_us = [&](std::string_view name) {
        const DeclaredOption* option = find_declared(declared, name);
        const auto is_it = [&](const auto& given) { return find_declared(declared, given.first) == option; };
        return std::ranges::any_of(engine.options, is_it) ? nullptr : option;
    };
    const auto suggest = [&](std::string_view name, const std::string& value) {
        if (const DeclaredOption* option = left_to_us(name); option && declared_value(*option, value))
            set(name, value);
    };

    // A Hub engine for one game alone declares no variant.
    const std::string variant(game.protocol_variant);
    if (engine.protocol == Protocol::hub && left_to_us("variant")) set("variant", variant);
    if (engine.protocol == Protocol::uci && !variant.empty()) set("UCI_" + variant, "true");
    suggest("Threads", "1");
    for (const char* name : options_turned_off) suggest(name, "false");
    for (const char* name : time_reserve_options) {
        const DeclaredOption* option = left_to_us(name);
        if (option && option->low && typical.milliseconds != unlimited)
            suggest(name, fmt::format("{}", *option->low));
    }
    for (const auto& [name, value] : engine.options) set(name, value);
    return settings;
}

}  // namespace nihilo

#include "protocols/options.h"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "core/text.h"
#include "players/engine_options.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

std::string option_key(std::string_view name) {
    const std::string key = plain_option_name(name);
    return key.starts_with("usi") ? key.substr(3) : key;
}

bool is_empty_value(std::string_view value) {
    return value.empty() || value == "<empty>";
}

}  // namespace

std::int64_t whole_number(std::string_view text, std::string_view field) {
    constexpr double huge = 1e18;
    const std::optional<double> number = parse_decimal(text);
    if (!number) throw InputError(fmt::format("{} needs a number, not {}", field, quote(text)));
    return static_cast<std::int64_t>(std::clamp(*number, -huge, huge));
}

EngineOption flag_option(std::string name, bool initial, std::function<void(bool)> set) {
    auto from_text = [set = std::move(set)](std::string_view text) {
        const std::string value = lower_case(text);
        if (value != "true" && value != "false") throw InputError(quote(text) + " is neither true nor false");
        set(value == "true");
    };
    return {std::move(name), EngineOption::Type::flag, initial ? "true" : "false", std::move(from_text)};
}

EngineOption number_option(std::string name, std::int64_t initial, std::int64_t low, std::int64_t high,
                           std::function<void(std::int64_t)> set) {
    auto from_text = [low, high, set = std::move(set)](std::string_view text) {
        const std::optional<std::int64_t> value = parse_integer(text);
        if (!value || *value < low || *value > high) {
            throw InputError(fmt::format("{} is not a whole number from {} to {}", quote(text), low, high));
        }
        set(*value);
    };
    return {std::move(name),
            EngineOption::Type::number,
            std::to_string(initial),
            std::move(from_text),
            low,
            high};
}

EngineOption session_option(std::string name, CommonOption option, Session& session) {
    const EngineSetup& setup = session.setup();
    switch (option) {
        case CommonOption::table_megabytes:
            return number_option(name, Session::default_table_megabytes, 1, 1 << 17,
                                 [&](std::int64_t value) { session.set_table_megabytes(value); });
        case CommonOption::threads:
            return number_option(name, setup.threads, 1, Session::max_threads,
                                 [&](std::int64_t value) { session.set_threads(static_cast<int>(value)); });
        case CommonOption::variations:
            return number_option(name, session.variations, 1, max_variations,
                                 [&](std::int64_t value) { session.variations = static_cast<int>(value); });
        case CommonOption::overhead:
            return number_option(name, session.overhead_milliseconds, 0, 10000,
                                 [&](std::int64_t value) { session.overhead_milliseconds = value; });
        case CommonOption::level:
            return number_option(name, setup.level, min_level, max_level,
                                 [&](std::int64_t value) { session.set_level(static_cast<int>(value)); });
        case CommonOption::strength:
            return number_option(
                name, session.most_strength.value, min_strength.value, full_strength.value,
                [&](std::int64_t value) { session.most_strength = Strength(static_cast<int>(value)); });
        case CommonOption::chances:
            return flag_option(name, session.shows_chances, [&](bool on) { session.shows_chances = on; });
        case CommonOption::raw_scores:
            return flag_option(name, session.shows_raw_scores,
                               [&](bool on) { session.shows_raw_scores = on; });
        case CommonOption::clear_table:
            return {name, EngineOption::Type::button, "",
                    [&](std::string_view /*value*/) { session.forget_searches(); }};
        case CommonOption::seed:
            return number_option(
                name, static_cast<std::int64_t>(setup.seed), -1, INT32_MAX,
                [&](std::int64_t value) { session.set_seed(value < 0 ? std::random_device()() : value); });
        case CommonOption::variant:
            return {.name = name,
                    .type = EngineOption::Type::choice,
                    .initial = variant_name(session.choice().first()),
                    .set = [&](std::string_view value) { session.change_choice().name_variant(value); },
                    .choices = [&] { return session.choice().variants(); }};
        case CommonOption::rules_file:
            return {name, EngineOption::Type::file, "<empty>", [&](std::string_view value) {
                        if (!is_empty_value(value)) session.change_choice().add_rules(value);
                    }};
        case CommonOption::net:
            return {name, EngineOption::Type::file, setup.net, [&](std::string_view value) {
                        session.set_net(std::string(is_empty_value(value) ? "default" : value));
                    }};
        case CommonOption::ponder: break;
    }
    // A GUI offers pondering only if this is listed. The engine ponders whenever it is told to.
    return flag_option(std::move(name), false, [](bool /*allowed*/) {});
}

std::vector<EngineOption> parameter_options(Session& session) {
    std::vector<EngineOption> options;
    for (const ParameterInfo& parameter : all_search_parameters()) {
        options.push_back(number_option(
            std::string(parameter.name), parameter.get(session.parameters()), parameter.least, parameter.most,
            [&](std::int64_t value) { session.set_parameter(parameter, static_cast<int>(value)); }));
    }
    return options;
}

const EngineOption* find_option(std::span<const EngineOption> options, std::string_view name) {
    const auto found = std::ranges::find(options, option_key(name),
                                         [](const EngineOption& option) { return option_key(option.name); });
    return found == options.end() ? nullptr : &*found;
}

void set_option(const EngineOption& option, std::string_view value) try {
    option.set(value);
} catch (const InputError& error) {
    throw InputError(option.name + ": " + error.what());
}

}  // namespace nihilo

#include "cli/match_options.h"

#include <fmt/core.h>

#include <cmath>

#include "cli/sprt.h"
#include "core/text.h"
#include "players/tuning.h"
#include "system/errors.h"
#include "system/units.h"

namespace nihilo {
namespace {

constexpr std::int64_t default_sprt_pairs = 20'000;
constexpr std::int64_t day_in_milliseconds = 86'400'000;

/// From `[MOVES/]TIME[+INCREMENT]`.
Clock parse_time_control(std::string_view text) {
    const auto milliseconds = [](std::string_view part) {
        const double amount = parse_duration(trim(part)) * 1000;
        if (amount > day_in_milliseconds) throw InputError(quote(part) + " is more than a day");
        return static_cast<std::int64_t>(std::llround(amount));
    };
    Clock clock;
    if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
        const std::int64_t moves = parse_integer(trim(text.substr(0, slash))).value_or(0);
        if (moves < 1 || moves > 1000) throw InputError("the moves before the slash must be 1 to 1000");
        clock.moves_to_go = static_cast<int>(moves);
        text.remove_prefix(slash + 1);
    }
    const std::size_t plus = text.find('+');
    clock.remaining = milliseconds(text.substr(0, plus));
    if (plus != std::string_view::npos) clock.increment = milliseconds(text.substr(plus + 1));
    return clock;
}

std::optional<Clock> match_clock(const Arguments& arguments) {
    if (!arguments.has("--tc") && !arguments.has("--byoyomi")) return std::nullopt;
    Clock clock;
    try {
        if (arguments.has("--tc")) clock = parse_time_control(arguments.text("--tc"));
    } catch (const InputError& error) {
        throw InputError(fmt::format("--tc: {}; write it like 8+0.08 or 40/60", error.what()));
    }
    clock.byoyomi = arguments.count("--byoyomi", 1, day_in_milliseconds).value_or(0);
    if (clock.byoyomi > 0 && clock.increment > 0)
        throw InputError("give an increment or --byoyomi, not both");
    if (clock.remaining + clock.byoyomi == 0) throw InputError("--tc: there is no time for the first move");
    return clock;
}

OpeningSettings generated_openings(const Arguments& arguments) {
    OpeningSettings openings = match_openings(arguments.rules());
    openings.plies = static_cast<int>(arguments.count("--random-plies", 0, 200).value_or(openings.plies));
    if (arguments.has("--imbalance")) {
        const std::vector<Arguments> range = comma_separated(arguments, "--imbalance", 2);
        const std::int64_t least = *range[0].count("--imbalance", 0, max_evaluation.value);
        openings.min_imbalance = static_cast<int>(least);
        openings.max_imbalance =
            static_cast<int>(*range[1].count("--imbalance", least, max_evaluation.value));
    }
    return openings;
}

void refuse_idle_options(const Arguments& arguments) {
    for (const std::string name : {"--book-plies", "--strict"}) {
        if (arguments.has(name) && !arguments.has("--book"))
            throw InputError(name + " has no effect without --book");
    }
    for (const Option& option : sprt_options()) {
        if (arguments.has(option.name) && !arguments.has("--sprt"))
            throw InputError(option.name + " has no effect without --sprt");
    }
    for (const std::string name : {"--random-plies", "--imbalance"}) {
        if (arguments.has(name) && arguments.has("--book"))
            throw InputError(name + " has no effect with --book");
    }
}

}  // namespace

Option nodes_per_millisecond_option() {
    return {"--nodes-per-ms", "N",
            "Let the clock of --tc count nodes in place of time, which needs no quiet machine"};
}

std::int64_t nodes_per_millisecond(const Arguments& arguments) {
    if (arguments.has("--nodes-per-ms") && !arguments.has("--tc"))
        throw InputError("--nodes-per-ms has no effect without --tc");
    return arguments.count("--nodes-per-ms", 1, 100'000).value_or(0);
}

MoveBudget match_budget(const Arguments& arguments) {
    if (arguments.has("--byoyomi") && !arguments.has("--tc")) {
        arguments.require_one_of({"--nodes", "--depth", "--movetime", "--byoyomi"});
    } else {
        arguments.require_one_of({"--nodes", "--depth", "--movetime", "--tc"});
    }
    return {.depth = static_cast<int>(arguments.count("--depth", 1, max_depth).value_or(max_depth)),
            .hard_nodes = arguments.count("--nodes", 1, 1'000'000'000'000).value_or(unlimited),
            .milliseconds = arguments.count("--movetime", 1, day_in_milliseconds).value_or(unlimited),
            .nodes_per_millisecond = nodes_per_millisecond(arguments)};
}

MatchSettings match_settings(const Arguments& arguments) {
    refuse_idle_options(arguments);
    MatchSettings settings;
    if (arguments.has("--sprt")) {
        const std::vector<Arguments> bounds = comma_separated(arguments, "--sprt", 2);
        settings.sprt = sprt_between(*bounds[0].number("--sprt", -max_sprt_elo, max_sprt_elo),
                                     *bounds[1].number("--sprt", -max_sprt_elo, max_sprt_elo), arguments);
        settings.max_pairs = default_sprt_pairs;
    }
    settings.max_pairs = arguments.count("--pairs", 1, 1'000'000'000).value_or(settings.max_pairs);
    settings.clock = match_clock(arguments);
    if (arguments.has("--time-margin") && !settings.clock)
        throw InputError("--time-margin has no effect without --tc or --byoyomi");
    settings.time_margin = arguments.count("--time-margin", 0, day_in_milliseconds).value_or(0);
    if (arguments.has("--adjudicate")) settings.adjudication = match_adjudication;
    settings.max_plies =
        static_cast<int>(arguments.count("--max-plies", 1, 10'000).value_or(settings.max_plies));
    settings.openings = generated_openings(arguments);
    settings.opening_judge = Evaluation{.kind = Evaluation::Kind::classical};
    settings.random = Random(arguments.seed());
    settings.threads = arguments.threads();
    return settings;
}

std::shared_ptr<const SearchParameters> given_tuning(const Arguments& arguments, const std::string& option) {
    if (!arguments.has(option)) return nullptr;
    return std::make_shared<const SearchParameters>(
        read_tuning(arguments.text(option)).parameters_for(arguments.rules()));
}

}  // namespace nihilo

#include <fmt/core.h>

#include <iostream>

#include "cli/commands.h"
#include "players/nets.h"
#include "players/outside_engine.h"
#include "protocols/serve.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr bool always_offers_tuning_options = NIHILO_TUNING_OPTIONS != 0;

std::optional<Protocol> chosen_protocol(const Arguments& arguments) {
    if (!arguments.has("--protocol")) return std::nullopt;
    return require(parse_protocol(arguments.text("--protocol")), "--protocol");
}

/// OpenBench's columns: the name, type, value, least, most, final shift and final learning rate.
Answer spsa_input(const Arguments& arguments, const Tuning& tuning) {
    const SearchParameters values =
        tuning.parameters_for(arguments.names_game() ? arguments.rules() : default_game());
    Answer answer;
    for (const ParameterInfo& parameter : all_search_parameters()) {
        answer.text += fmt::format("{}, int, {}, {}, {}, {}, 0.002\n", parameter.name, parameter.get(values),
                                   parameter.least, parameter.most, parameter.step);
    }
    return answer;
}

Answer run_engine(const Arguments& arguments) {
    const EngineSetup setup{
        .find_net = [&](const std::string& net,
                        const Rules& rules) { return find_evaluation(net, rules, arguments.foreign()); },
        .net = arguments.net(),
        .level = static_cast<int>(arguments.count("--level", min_level, max_level).value_or(max_level)),
        .seed = static_cast<std::uint64_t>(arguments.count("--seed", 0, INT32_MAX).value_or(1)),
        .tuning = arguments.has("--tuning") ? read_tuning(arguments.text("--tuning")) : Tuning{},
        .lists_parameters = arguments.has("--tuning-options") || always_offers_tuning_options};
    if (arguments.has("--spsa-input")) return spsa_input(arguments, setup.tuning);
    const std::optional<Protocol> protocol = chosen_protocol(arguments);

    std::ios::sync_with_stdio(false);  // Or each letter is read under a lock.
    if (!arguments.has("GAME")) {
        serve(protocol, setup, std::cin, std::cout);
    } else if (!protocol || protocol == arguments.rules().info().protocol) {
        serve(arguments.rules(), setup, std::cin, std::cout);
    } else {
        throw InputError(arguments.text("GAME") + " is not played over " + arguments.text("--protocol"));
    }
    return {};
}

}  // namespace

Command engine_command() {
    return {
        "engine",
        "Be an engine for a GUI, a bot or a match, over UCI, USI or Hub",
        "nihilo engine chess --net best.nnue",
        {{"[GAME]", "", game_option().help + " (default: the client chooses)"},
         net_option(),
         foreign_option(),
         {"--level", "N", "From 1 to 10 (default: 10, full strength)"},
         seed_option(),
         tuning_option(),
         {"--tuning-options", "", "Offer each of the search's numbers as an option, for an outside tuner"},
         {"--spsa-input", "", "Print those options as OpenBench's SPSA reads them, and exit"},
         {"--protocol", "NAME", "uci, usi or hub (default: the game's)"}},
        run_engine,
        false};
}

}  // namespace nihilo

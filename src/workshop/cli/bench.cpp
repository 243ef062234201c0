#include <fmt/format.h>

#include "cli/commands.h"
#include "core/text.h"
#include "players/nets.h"
#include "search/benchmark.h"
#include "system/errors.h"
#include "system/machine.h"

namespace nihilo {
namespace {

void choose_kernels(Evaluation& evaluation, const std::string& name) {
    if (!evaluation.network) throw InputError("--kernels: this evaluation is not a network, so it uses none");
    std::vector<std::string_view> names;
    for (const Kernels* kernels : kernels_for(evaluation.network->architecture.width)) {
        names.emplace_back(kernels->name);
        if (name == kernels->name) evaluation.kernels = kernels;
    }
    if (name == evaluation.kernels->name) return;
    throw InputError(fmt::format("--kernels: {} cannot run this network here; use one of {}", quote(name),
                                 fmt::join(names, ", ")));
}

Answer run_bench(const Arguments& arguments) {
    const Rules& rules = arguments.names_game() ? arguments.rules() : default_game();
    Evaluation evaluation = find_evaluation(arguments.net(), rules);
    if (arguments.has("--kernels")) choose_kernels(evaluation, arguments.text("--kernels"));
    const auto depth = static_cast<int>(arguments.count("--depth", 1, max_depth).value_or(benchmark_depth));

    Engine engine(rules, evaluation, benchmark_table_bytes);
    const Stopwatch stopwatch;
    const std::int64_t nodes = run_benchmark(engine, depth);
    const double seconds = stopwatch.seconds();
    const auto speed = static_cast<std::int64_t>(static_cast<double>(nodes) / seconds);

    Answer answer;
    answer.set("nodes", nodes);
    answer.set("nps", speed);
    answer.set("seconds", seconds);
    answer.set_text("game", rules.info().name);
    if (evaluation.kernels) answer.set_text("kernels", evaluation.kernels->name);
    answer.text = fmt::format("{} nodes {} nps\n", nodes, speed);
    return answer;
}

}  // namespace

Command bench_command() {
    return {"bench",
            "Search fixed positions, and give the node count and the speed",
            "nihilo bench chess",
            {{"[GAME]", "", game_option().help + " (default: that of --net, or the first)"},
             net_option(),
             {"--depth", "N", fmt::format("How deep to search (default: {})", benchmark_depth)},
             {"--kernels", "NAME", "An instruction set, such as scalar or avx2 (default: the fastest)"}},
            run_bench};
}

}  // namespace nihilo

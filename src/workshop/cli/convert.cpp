#include <fmt/format.h>

#include <utility>

#include "cli/commands.h"
#include "cli/convert_network.h"
#include "cli/reading.h"
#include "data/conversion.h"
#include "players/nets.h"
#include "players/rescored_data.h"
#include "system/errors.h"

namespace nihilo {
namespace {

void refuse_data_options(const Arguments& arguments, const Format& format) {
    for (const char* name :
         {"--quiet-only", "--score-view", "--min-rating", "--max-rating", "--rescore", "--nodes"}) {
        if (arguments.has(name))
            throw InputError(fmt::format("{} does not apply to reading {}", name, format.name));
    }
}

void refuse_replacing_input(const Arguments& arguments, const Rules* game) {
    const Path in = arguments.text("IN");
    const Path out = arguments.text("OUT");
    std::vector<Path> inputs{in, arguments.text("--rescore")};
    if (is_folder(in) && std::filesystem::exists(out)) {
        const FolderFiles found = data_files_in(in, arguments.text("--from"), game);
        inputs.insert(inputs.end(), found.files.begin(), found.files.end());
    }
    for (const Path& input : inputs) {
        if (std::error_code absent; !std::filesystem::equivalent(input, out, absent)) continue;
        throw InputError(
            fmt::format("{}: this is {} input, and a conversion may lose some of it; write to another file",
                        out.string(), input == in ? "the" : "an"));
    }
}

/// What the options ask for, as far as it depends on the game.
struct ConversionPlan {
    const Rules* rules = nullptr;
    const Format* to = nullptr;
    std::optional<Evaluation> rescorer;

    void settle(const Arguments& arguments, const Rules& game) {
        if (std::exchange(rules, &game) == &game) return;
        to = &output_format(arguments.text("OUT"), arguments.text("--to"), game, false);
        if (arguments.has("--rescore")) rescorer = find_evaluation(arguments.text("--rescore"), game);
    }
};

Answer data_answer(const OpenedData& source, const Format& to, const ConvertedData& counts) {
    std::vector<std::string> notes = source.file->report().notes();
    if (counts.dropped > 0)
        notes.push_back(fmt::format("--quiet-only left out {} positions.", counts.dropped));
    if (counts.unscored > 0) {
        notes.push_back(fmt::format(
            "{} positions had no score and were given 0, so train on their outcomes only.", counts.unscored));
    }
    const std::string_view game = source.file->rules().info().name;
    Answer answer;
    answer.text = fmt::format("Wrote {} positions of {}{} as {}.\n", counts.positions, game,
                              counts.games > 0 ? fmt::format(" in {} games", counts.games) : "", to.name);
    for (const std::string& note : notes) answer.text += note + "\n";
    answer.set_text("game", game);
    answer.set_text("from", source.format);
    answer.set_text("to", to.name);
    answer.set("notes", notes);
    answer.set("games", counts.games);
    answer.set("positions", counts.positions);
    set_reading_counts(answer, source.file->report());
    answer.set("dropped", counts.dropped);
    answer.set("unscored", counts.unscored);
    return answer;
}

Answer convert_data_file(const Arguments& arguments, const Rules* game) {
    if (arguments.has("--nodes") && !arguments.has("--rescore")) throw InputError("--nodes needs --rescore");
    const std::int64_t nodes = arguments.count("--nodes", 1, 1'000'000'000'000).value_or(0);
    const int threads = arguments.threads();

    // Reading may take hours, and a pipe cannot be read again, so the options are checked before it.
    ConversionPlan plan;
    ReadingOptions options = reading_options(arguments);
    options.check_game = [&](const Rules& rules) { plan.settle(arguments, rules); };
    const OpenedData source = open_input(arguments.text("IN"), arguments.text("--from"), game, options);
    plan.settle(arguments, source.file->rules());

    const std::unique_ptr<DataFile> changed =
        plan.rescorer ? rescored(*source.file, {*plan.rescorer, nodes, threads, options.monitor.stop})
                      : nullptr;
    const Keep keep = arguments.has("--quiet-only") ? Keep::quiet : Keep::all;
    const ConvertedData counts = convert_data(changed ? *changed : *source.file, arguments.text("OUT"),
                                              *plan.to, keep, options.monitor);
    return data_answer(source, *plan.to, counts);
}

Answer run_convert(const Arguments& arguments) {
    if (arguments.text("OUT") == "-")
        throw InputError("- stands only for standard input; name a file to write");
    const Rules* game = arguments.optional_game();
    const Format* network = network_format(arguments.text("IN"), arguments.text("--from"), game);
    refuse_replacing_input(arguments, game);
    check_output(arguments.text("OUT"), arguments.existing());
    check_network_reading_options(arguments, network == nullptr ? Format{.name = "data"} : *network);
    if (network == nullptr) return convert_data_file(arguments, game);
    refuse_data_options(arguments, *network);
    return convert_network_file(arguments, *network, game);
}

}  // namespace

Command convert_command() {
    std::vector<std::string_view> names;
    for (const Format& format : all_formats()) names.push_back(format.name);
    Command command{
        "convert",
        "Write data or a network in another format",
        "nihilo convert selfplay.games positions.bullet --quiet-only",
        {{"IN", "", "The file to read. Data may also be gzip or zstd, a folder, or - for standard input"},
         {"OUT", "", "The file to write"},
         {"--from", "FORMAT", fmt::format("{} (default: by content or extension)", fmt::join(names, ", "))},
         {"--to", "FORMAT", "Likewise (default: by extension)"},
         {"--game", "GAME", "The game, for a file that does not name it"},
         {"--quiet-only", "", "Keep only quiet positions whose score is an evaluation"},
         min_rating_option(),
         max_rating_option(),
         {"--rescore", "NET", "Replace every score by this network's. It may also be default or classical"},
         {"--nodes", "N", "With --rescore, search so many nodes for each (default: the static evaluation)"},
         threads_option(),
         strict_option(),
         score_view_option(),
         force_option()},
        run_convert};
    for (const Option& option : network_reading_options()) command.options.push_back(option);
    return command;
}

}  // namespace nihilo

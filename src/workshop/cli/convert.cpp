#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/convert_network.h"
#include "cli/reading.h"
#include "data/conversion.h"
#include "system/errors.h"

namespace nihilo {
namespace {

void refuse_options(const Arguments& arguments, const std::vector<std::string>& names, const Format& format) {
    for (const std::string& name : names) {
        if (arguments.has(name))
            throw InputError(fmt::format("{} does not apply to reading {}", name, format.name));
    }
}

Answer conversion_answer(const Rules& rules, const Format& from, const Format& to, const std::string& summary,
                         const std::vector<std::string>& notes) {
    Answer answer;
    answer.set_text("game", rules.info().name);
    answer.set_text("from", from.name);
    answer.set_text("to", to.name);
    answer.set("notes", notes);
    answer.text = fmt::format("Wrote {} as {}.\n", summary, to.name);
    for (const std::string& note : notes) answer.text += note + "\n";
    return answer;
}

Answer convert_data_file(const Arguments& arguments, const Format& from, const Rules* game) {
    const ReadingOptions options = reading_options(arguments);
    const std::unique_ptr<DataFile> source = open_data(arguments.text("IN"), from.name, game, options);
    const Rules& rules = source->rules();
    const Format& to = output_format(arguments.text("OUT"), arguments.text("--to"), rules, false);
    const Keep keep = arguments.has("--quiet-only") ? Keep::quiet : Keep::all;
    const ConvertedData counts = convert_data(*source, arguments.text("OUT"), to, keep, options.monitor);

    std::vector<std::string> notes = source->report().notes();
    if (counts.dropped > 0)
        notes.push_back(fmt::format("--quiet-only left out {} positions.", counts.dropped));
    if (counts.unscored > 0) {
        notes.push_back(fmt::format(
            "{} positions had no score and were given 0, so train on their outcomes only.", counts.unscored));
    }
    std::string summary = fmt::format("{} positions of {}", counts.positions, rules.info().name);
    if (counts.games > 0) summary += fmt::format(" in {} games", counts.games);
    Answer answer = conversion_answer(rules, from, to, summary, notes);
    answer.set("games", counts.games);
    answer.set("positions", counts.positions);
    set_reading_counts(answer, source->report());
    answer.set("dropped", counts.dropped);
    answer.set("unscored", counts.unscored);
    return answer;
}

Answer run_convert(const Arguments& arguments) {
    const Rules* game = arguments.optional_game();
    const Format& from = input_format(arguments.text("IN"), arguments.text("--from"), game);
    if (std::error_code absent;
        std::filesystem::equivalent(arguments.text("IN"), arguments.text("OUT"), absent)) {
        throw InputError(arguments.text("OUT") +
                         ": this is the input, and a conversion may lose some of it; "
                         "write to another file");
    }
    check_output(arguments.text("OUT"), arguments.existing());
    check_network_reading_options(arguments, from);
    if (from.content != Content::network) return convert_data_file(arguments, from, game);
    refuse_options(arguments, {"--quiet-only", "--score-view"}, from);
    return convert_network_file(arguments, from, game);
}

}  // namespace

Command convert_command() {
    std::vector<std::string_view> names;
    for (const Format& format : all_formats()) names.push_back(format.name);
    Command command{
        "convert",
        "Write data or a network in another format",
        "nihilo convert selfplay.games positions.bullet --quiet-only",
        {{"IN", "", "The file to read"},
         {"OUT", "", "The file to write"},
         {"--from", "FORMAT", fmt::format("{} (default: by content or extension)", fmt::join(names, ", "))},
         {"--to", "FORMAT", "Likewise (default: by extension)"},
         {"--game", "GAME", "The game, for a file that does not name it"},
         {"--quiet-only", "", "Keep only quiet positions whose score is an evaluation"},
         strict_option(),
         score_view_option(),
         force_option()},
        run_convert};
    for (const Option& option : network_reading_options()) command.options.push_back(option);
    return command;
}

}  // namespace nihilo

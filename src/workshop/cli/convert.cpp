#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/reading.h"
#include "data/conversion.h"
#include "data/foreign_networks.h"
#include "system/errors.h"

namespace nihilo {
namespace {

void refuse_options(const Arguments& arguments, const std::vector<std::string>& names, const Format& format) {
    for (const std::string& name : names) {
        if (arguments.has(name))
            throw InputError(fmt::format("{} does not apply to reading {}", name, format.name));
    }
}

GivenScales given_scales(const Arguments& arguments) {
    const auto scale = [&](const std::string& name) -> std::optional<int> {
        const std::optional<std::int64_t> value = arguments.count(name, 1, 32767);
        return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
    };
    return {scale("--qa"), scale("--qb"), scale("--scale"), scale("--fv-scale")};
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

Answer convert_network_file(const Arguments& arguments, const Format& from, const Rules* game) {
    refuse_options(arguments, {"--quiet-only", "--score-view"}, from);
    const Network network = read_network_as(arguments.text("IN"), from, given_scales(arguments));
    const Rules& rules = *require(find_game(network.game), arguments.text("IN"));
    require(evaluation_by(network, game == nullptr ? rules : *game), arguments.text("IN"));
    const Format& to = output_format(arguments.text("OUT"), arguments.text("--to"), rules, true);
    write_network_as(arguments.text("OUT"), to, network);

    std::vector<std::string> notes;
    if (const std::string scales = unrecorded_scales(from, network); !scales.empty()) {
        notes.push_back(fmt::format("It was read with {}; --help says how to give other scales.", scales));
    }
    if (const std::string scales = unrecorded_scales(to, network); !scales.empty()) {
        notes.push_back(fmt::format("For the same scores, the engine that loads it must use {}.", scales));
    }
    const std::string arch = to_string(network.architecture);
    Answer answer =
        conversion_answer(rules, from, to, fmt::format("a {} network for {}", arch, network.game), notes);
    answer.set_text("arch", arch);
    answer.set("score_scale", network.quantisation.score_scale);
    if (std::holds_alternative<LayeredHead>(network.head))
        answer.set("fv_scale", network.quantisation.output_divisor);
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
    if (from.content != Content::network || from.name == "nnue") {
        refuse_options(arguments, {"--qa", "--qb", "--scale", "--fv-scale"}, from);
    }
    return from.content == Content::network ? convert_network_file(arguments, from, game)
                                            : convert_data_file(arguments, from, game);
}

}  // namespace

Command convert_command() {
    std::vector<std::string_view> names;
    for (const Format& format : all_formats()) names.push_back(format.name);
    return {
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
         force_option(),
         {"--scale", "N", "The score of one logit in the network read (default: 400, for nn.bin 600)"},
         {"--qa", "N", "QA of the quantised.bin read (default: 255)"},
         {"--qb", "N", "QB of the quantised.bin read (default: 64)"},
         {"--fv-scale", "N", "FV_SCALE of the nn.bin read (default: 16)"}},
        run_convert};
}

}  // namespace nihilo

#include "cli/convert_network.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "data/foreign_networks.h"
#include "data/game_list.h"
#include "system/errors.h"

namespace nihilo {
namespace {

std::optional<int> given_number(const Arguments& arguments, const std::string& name, int most = 32767) {
    const std::optional<std::int64_t> value = arguments.count(name, 1, most);
    return value ? std::optional(static_cast<int>(*value)) : std::nullopt;
}

GivenScales given_scales(const Arguments& arguments) {
    return {given_number(arguments, "--qa"), given_number(arguments, "--qb"),
            given_number(arguments, "--scale"), given_number(arguments, "--fv-scale")};
}

GivenLayout given_layout(const Arguments& arguments) {
    GivenLayout layout{.mirrored = arguments.has("--mirrored"),
                       .output_buckets = given_number(arguments, "--output-buckets", max_output_buckets)};
    // So that an array can be pasted from a program's source.
    std::string list = arguments.text("--king-buckets");
    std::ranges::replace_if(
        list, [](char letter) { return std::string_view(",[]{}").find(letter) != std::string_view::npos; },
        ' ');
    for (const std::string_view word : split_words(list)) {
        const std::int64_t bucket = parse_integer(word).value_or(-1);
        if (bucket < 0 || bucket >= max_king_buckets)
            throw InputError(fmt::format("--king-buckets: {} is not a bucket from 0 to 31", quote(word)));
        layout.king_buckets.push_back(static_cast<int>(bucket));
    }
    if (const std::size_t size = layout.king_buckets.size();
        arguments.has("--king-buckets") && size != 32 && size != 64) {
        throw InputError(fmt::format(
            "--king-buckets: expected 32 numbers for a mirrored network, or 64, and found {}", size));
    }
    return layout;
}

/// All that an engine's loader needs besides the scales, in bullet's terms.
void describe_bullet_layout(const Network& network, Answer& answer, std::vector<std::string>& notes) {
    const BulletLayout layout = bullet_layout(network);
    const int buckets = network.architecture.features.king_buckets;
    const int width = network.architecture.width;
    const int outputs = layout.output_buckets;
    notes.push_back(fmt::format(
        "It holds int16 feature weights[{0}][{1}], biases[{1}], output weights[{2}][2][{1}] with the mover's "
        "first, and output biases[{2}].",
        768 * buckets, width, outputs));
    notes.push_back(fmt::format(
        "A piece's row is {}384 * (1 if it is the other side's) + 64 * kind + square, with the kinds in the "
        "order PNBRQK and a1 = 0. Black's perspective flips each square (^ 56).",
        buckets > 1 ? "768 * king bucket + " : ""));
    if (layout.mirrored)
        notes.emplace_back("A perspective whose king is on files e to h also mirrors each square (^ 7).");
    if (buckets > 1) {
        notes.push_back(fmt::format("The king buckets, from a1 along the ranks{}, are {}.",
                                    layout.mirrored ? " of files a to d" : "",
                                    fmt::join(layout.king_buckets, ",")));
    }
    if (outputs > 1) {
        notes.push_back(fmt::format("The output bucket is (pieces - 2) / {}, with the kings counted.",
                                    (32 + outputs - 1) / outputs));
    }
    if (!quantised_bin_describes_itself(network)) {
        notes.emplace_back(
            "The file has no room to note all this, so `convert` needs it as options to read it back.");
    }
    answer.set("width", width);
    answer.set("mirrored", layout.mirrored);
    answer.set("king_buckets",
               std::vector<std::int64_t>(layout.king_buckets.begin(), layout.king_buckets.end()));
    answer.set("output_buckets", outputs);
    answer.set("qa", network.quantisation.activation_one);
    answer.set("qb", network.quantisation.weight_one);
}

}  // namespace

std::vector<Option> network_reading_options() {
    return {{"--scale", "N", "The score of one logit in the network read (default: 400, for nn.bin 600)"},
            {"--qa", "N", "QA of the quantised.bin read (default: 255)"},
            {"--qb", "N", "QB of the quantised.bin read (default: 64)"},
            {"--mirrored", "", "The quantised.bin read mirrors the board by the king's wing"},
            {"--king-buckets", "LIST",
             "Its king buckets, from a1 along the ranks: 32 numbers for files a to d, if it mirrors, or 64"},
            {"--output-buckets", "N", "Its output buckets, by the number of pieces (default: 1)"},
            {"--fv-scale", "N", "FV_SCALE of the nn.bin read (default: 16)"}};
}

void check_network_reading_options(const Arguments& arguments, const Format& from) {
    for (const Option& option : network_reading_options()) {
        const bool for_nn_bin = option.name == "--scale" || option.name == "--fv-scale";
        const bool applies =
            from.name == "nn.bin" ? for_nn_bin : from.name == "quantised.bin" && option.name != "--fv-scale";
        if (arguments.has(option.name) && !applies)
            throw InputError(fmt::format("{} does not apply to reading {}", option.name, from.name));
    }
}

Answer convert_network_file(const Arguments& arguments, const Format& from, const Rules* game) {
    const std::string in = arguments.text("IN");
    const Network network = read_network_as(in, from, given_scales(arguments), given_layout(arguments));
    const Rules& rules = *require(stored_game(network.label()), in);
    require(evaluation_by(network, game == nullptr ? rules : *game), in);
    const Format& to = output_format(arguments.text("OUT"), arguments.text("--to"), rules, true);
    write_network_as(arguments.text("OUT"), to, network);

    Answer answer;
    const std::string arch = to_string(network.architecture);
    answer.set_text("game", rules.info().name);
    answer.set_text("from", from.name);
    answer.set_text("to", to.name);
    answer.set_text("arch", arch);
    answer.set("score_scale", network.quantisation.score_scale);
    if (std::holds_alternative<LayeredHead>(network.head))
        answer.set("fv_scale", network.quantisation.output_divisor);

    std::vector<std::string> notes;
    if (const std::string scales = unrecorded_scales(from, network); !scales.empty()) {
        notes.push_back(fmt::format("It was read with {}; --help says how to give other scales.", scales));
    }
    if (from.name == "quantised.bin" && !bullet_layout(network).mirrored) {
        notes.emplace_back(
            "It was read as not mirrored, which its size cannot show; --mirrored says otherwise.");
    }
    if (const std::string scales = unrecorded_scales(to, network); !scales.empty()) {
        notes.push_back(fmt::format("For the same scores, the engine that loads it must use {}.", scales));
    }
    if (to.name == "quantised.bin") describe_bullet_layout(network, answer, notes);
    if (to.name == "c-header") {
        notes.emplace_back(
            "Define NNUE_IMPLEMENTATION in one file that includes it. Its first comment explains the calls.");
    }
    answer.text = fmt::format("Wrote a {} network for {} as {}.\n", arch, network.game, to.name);
    for (const std::string& note : notes) answer.text += note + "\n";
    answer.set("notes", std::move(notes));
    return answer;
}

}  // namespace nihilo

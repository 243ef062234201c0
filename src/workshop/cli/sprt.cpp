#include "cli/sprt.h"

#include <fmt/core.h>

#include "cli/commands.h"
#include "core/text.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::array<std::string_view, 2> elo_model_names{"normalized", "logistic"};

Answer run_sprt(const Arguments& arguments) {
    PairCounts pairs{};
    std::ranges::transform(comma_separated(arguments, "--pairs", pairs.size()), pairs.begin(),
                           [](const Arguments& part) { return *part.count("--pairs", 0, 1'000'000'000); });
    const Sprt sprt = sprt_between(*arguments.number("--elo0", -max_sprt_elo, max_sprt_elo),
                                   *arguments.number("--elo1", -max_sprt_elo, max_sprt_elo), arguments);
    Answer answer;
    report_elo(answer, pairs);
    report_sprt(answer, pairs, sprt);
    return answer;
}

}  // namespace

std::vector<Option> sprt_options() {
    return {{"--model", "MODEL", "The scale of the test's Elo values: normalized (default) or logistic"},
            {"--alpha", "P", "The chance of accepting a gain of only ELO0 (default: 0.05)"},
            {"--beta", "P", "The chance of rejecting a gain of ELO1 (default: 0.05)"}};
}

Sprt sprt_between(double elo0, double elo1, const Arguments& arguments) {
    if (elo0 >= elo1) throw InputError(fmt::format("elo0 ({}) must be below elo1 ({})", elo0, elo1));
    const std::string model = arguments.text("--model", "normalized");
    const auto found = std::ranges::find(elo_model_names, trim(model));
    if (found == elo_model_names.end())
        throw InputError("--model: " + quote(model) + " is neither normalized nor logistic");
    Sprt sprt{elo0, elo1, static_cast<EloModel>(found - elo_model_names.begin())};
    sprt.alpha = arguments.number("--alpha", 1e-9, 0.49).value_or(sprt.alpha);
    sprt.beta = arguments.number("--beta", 1e-9, 0.49).value_or(sprt.beta);
    return sprt;
}

std::vector<Arguments> comma_separated(const Arguments& arguments, const std::string& name,
                                       std::size_t count) {
    const std::string text = arguments.text(name);
    std::string_view list = trim(text);
    // Other match runners print such lists in brackets.
    if (list.starts_with('[') && list.ends_with(']')) list = list.substr(1, list.size() - 2);
    std::vector<Arguments> parts;
    for (const std::string_view part : split(list, ',')) {
        parts.emplace_back(std::map<std::string, std::vector<std::string>>{{name, {std::string(part)}}});
    }
    if (parts.size() == count) return parts;
    throw InputError(fmt::format("{}: {} is not {} numbers with commas between", name, quote(text), count));
}

void report_elo(Answer& answer, const PairCounts& pairs, std::string_view remark) {
    const EloEstimate estimate = estimate_elo(pairs);
    answer.set("elo", estimate.elo);
    answer.set("elo_error", estimate.error);
    answer.set("normalized_elo", estimate.normalized_elo);
    answer.set("normalized_elo_error", estimate.normalized_error);
    answer.set("superiority", estimate.superiority);
    answer.text +=
        fmt::format("Elo       {:+.1f} +/- {:.1f} (normalized {:+.1f} +/- {:.1f}){}\n", estimate.elo,
                    estimate.error, estimate.normalized_elo, estimate.normalized_error, remark);
}

void report_sprt(Answer& answer, const PairCounts& pairs, const Sprt& sprt) {
    const double ratio = log_likelihood_ratio(pairs, sprt);
    const std::string_view verdict = verdict_text(judge(pairs, sprt));
    answer.set("llr", ratio);
    answer.set_text("verdict", verdict);
    answer.text += fmt::format("SPRT      {}: LLR {:.2f} (limits {:.2f}, {:.2f}) for {} against {} {} Elo\n",
                               verdict, ratio, sprt.reject_from(), sprt.accept_from(), sprt.elo1, sprt.elo0,
                               elo_model_names[static_cast<int>(sprt.model)]);
}

Command sprt_command() {
    Command command{"sprt",
                    "Compute Elo and the verdict of a sequential test (SPRT) from counts of game pairs",
                    "nihilo sprt --pairs 63,479,1004,582,83 --elo0 0 --elo1 5",
                    {{"--pairs", "N,N,N,N,N",
                      "The pentanomial counts: how many pairs scored 0, 0.5, 1, 1.5 and 2 points", true},
                     {"--elo0", "E", "A gain that should be rejected", true},
                     {"--elo1", "E", "A gain that should be accepted", true}},
                    run_sprt};
    std::ranges::copy(sprt_options(), std::back_inserter(command.options));
    return command;
}

}  // namespace nihilo

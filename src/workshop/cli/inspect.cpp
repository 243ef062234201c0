#include <fmt/core.h>

#include "cli/commands.h"
#include "cli/reading.h"
#include "data/conversion.h"
#include "data/foreign_networks.h"
#include "data/game_list.h"
#include "data/network_io.h"
#include "data/score_fit.h"
#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {
namespace {

Answer describe_network(const Network& network) {
    const Lineage& lineage = network.lineage;
    Answer answer;
    answer.set_text("kind", "network");
    answer.set_text("game", network.game);
    answer.set_text("arch", to_string(network.architecture));
    answer.set("inputs", network.inputs);
    answer.set("score_scale", network.quantisation.score_scale);
    answer.set_text("fingerprint", fingerprint_text(fingerprint(network)));
    answer.set_text("origin", to_string(lineage.origin));
    answer.set_text("parent", lineage.parent == 0 ? "" : fingerprint_text(lineage.parent));
    answer.set("generation", lineage.generation);
    answer.set("positions", lineage.positions);
    answer.set("cpu_seconds", static_cast<double>(lineage.cpu_milliseconds) / 1000);
    answer.set_text("recipe", lineage.recipe);
    return answer;
}

/// Reads and replays everything, so it doubles as a check of the file.
Answer describe_data(const DataFile& file, const Monitor& monitor) {
    std::array<std::int64_t, 3> outcomes{};
    std::int64_t lone = 0;
    std::int64_t unscored = 0;
    std::int64_t mates = 0;
    std::int64_t quiet = 0;
    const auto count = [&](const GameRecord& record, std::span<const ReplayedPly> plies) {
        ++(record.lone ? lone : outcomes[static_cast<int>(record.outcome)]);
        for (std::size_t ply = 0; ply < plies.size(); ++ply) {
            const Score score(record.scores[ply]);
            if (!is_evaluation(score)) ++(score == no_score ? unscored : mates);
            if (is_evaluation(score) && plies[ply].quiet) ++quiet;
        }
        return Problem();
    };
    replay_records(file, "inspect", count, monitor);
    Answer answer;
    answer.set_text("kind", "data");
    answer.set_text("game", file.rules().info().name);
    answer.set_text("origin", to_string(file.origin()));
    if (file.seed()) answer.set("seed", *file.seed());
    answer.set("games", file.record_count() - lone);
    answer.set("positions", file.position_count());
    answer.set("lone_positions", lone);
    answer.set("first_wins", outcomes[static_cast<int>(Outcome::first_wins)]);
    answer.set("draws", outcomes[static_cast<int>(Outcome::draw)]);
    answer.set("second_wins", outcomes[static_cast<int>(Outcome::second_wins)]);
    answer.set("unscored", unscored);
    answer.set("mate_scores", mates);
    answer.set("noisy", file.position_count() - unscored - mates - quiet);
    answer.set("trainable", quiet);
    return answer;
}

/// Also sets the figures in the answer.
std::vector<std::string> notes_on_scores(const DataFile& file, StopToken stop, Answer& answer) {
    const ScoreFit fit = fit_scores(file, stop);
    std::vector<std::string> notes;
    if (2 * fit.scored < fit.sampled) {
        notes.push_back(
            fmt::format("Only {:.0f}% of the positions have an evaluation. Training leaves out the others, "
                        "unless it is on "
                        "results alone (--set train.target=outcome).",
                        100 * static_cast<double>(fit.scored) / static_cast<double>(fit.sampled)));
    }
    if (fit.agreement) {
        answer.set("score_agreement", *fit.agreement);
        notes.push_back(
            fmt::format("In decisive games, {:.0f}% of the scores favour the winner.", 100 * *fit.agreement));
    }
    if (fit.scale) {
        answer.set("fitted_scale", *fit.scale);
        notes.push_back(fmt::format("The results fit sigmoid(score / {}) best.", *fit.scale));
    }
    return notes;
}

Answer run_inspect(const Arguments& arguments) {
    const Path path = arguments.text("FILE");
    const Rules* game = arguments.optional_game();
    const auto listed = [](Answer answer, std::string_view format, std::uint64_t bytes,
                           std::string_view rules) {
        answer.set_text("format", format);
        answer.set("bytes", bytes);
        answer.text = answer.listing();
        if (rules.empty()) return answer;
        answer.set_text("rules", rules);
        answer.text +=
            fmt::format("{:<16}{} lines, which `nihilo games` prints, given the file or its game\n", "rules",
                        std::ranges::count(rules, '\n'));
        return answer;
    };
    ReadingOptions options = reading_options(arguments);
    if (const Format* format = network_format(path, arguments.text("--from"), game)) {
        const Network network = read_network_as(path, *format);
        if (!network.definition.empty())
            require(
                evaluation_by(network, game ? *game : *require(stored_game(network.label()), path.string())),
                path.string());
        return listed(describe_network(network), format->name, InputFile(path).size(), network.definition);
    }

    options.may_be_empty = true;
    const auto [data, format, bytes] = open_input(path, arguments.text("--from"), game, options);
    Answer answer =
        listed(describe_data(*data, options.monitor), format, bytes, data->rules().info().definition);

    // What follows is figures in JSON, and sentences in the text.
    set_reading_counts(answer, data->report());
    std::vector<std::string> notes = data->report().notes();
    for (std::string& note : notes_on_scores(*data, options.monitor.stop, answer))
        notes.push_back(std::move(note));
    for (const std::string& note : notes) answer.text += note + "\n";
    answer.set("notes", std::move(notes));
    return answer;
}

}  // namespace

Command inspect_command() {
    return {"inspect",
            "Check a network or a data file, and describe it",
            "nihilo inspect runs/chess/best.nnue",
            {{"FILE", "", "A network or data, in any form that convert reads"},
             {"--from", "FORMAT", "Its format (default: by content or extension)"},
             {"--game", "GAME", "The game, for a file that does not name it"},
             min_rating_option(),
             max_rating_option(),
             strict_option(),
             score_view_option()},
            run_inspect};
}

}  // namespace nihilo

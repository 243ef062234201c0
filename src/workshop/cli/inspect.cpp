#include <fmt/core.h>

#include "cli/commands.h"
#include "data/conversion.h"
#include "data/foreign_networks.h"
#include "data/game_text_file.h"
#include "data/network_io.h"
#include "nnue/network_file.h"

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
Answer describe_data(const DataFile& file) {
    std::array<std::int64_t, 3> outcomes{};
    std::int64_t lone = 0;
    replay_records(file, "inspect", [&](const GameRecord& record, std::span<const ReplayedPly> /*plies*/) {
        ++(record.lone ? lone : outcomes[static_cast<int>(record.outcome)]);
        return Problem();
    });
    Answer answer;
    answer.set_text("kind", "data");
    answer.set_text("game", file.rules().info().name);
    answer.set_text("origin", to_string(file.origin()));
    answer.set("games", file.record_count() - lone);
    if (skipped_games(file) > 0) answer.set("skipped_games", skipped_games(file));
    answer.set("positions", file.position_count());
    answer.set("lone_positions", lone);
    answer.set("first_wins", outcomes[static_cast<int>(Outcome::first_wins)]);
    answer.set("draws", outcomes[static_cast<int>(Outcome::draw)]);
    answer.set("second_wins", outcomes[static_cast<int>(Outcome::second_wins)]);
    return answer;
}

Answer run_inspect(const Arguments& arguments) {
    const InputFile file(arguments.text("FILE"));
    const Rules* game = arguments.optional_game();
    const Format& format = input_format(file.path(), arguments.text("--from"), game);
    Answer answer = format.content == Content::network
                        ? describe_network(read_network_as(file.path(), format))
                        : describe_data(*open_data(file.path(), format.name, game));
    answer.set_text("format", format.name);
    answer.set("bytes", file.size());
    answer.text = answer.listing();
    return answer;
}

}  // namespace

Command inspect_command() {
    return {"inspect",
            "Check a network or a data file, and describe it",
            "nihilo inspect runs/chess/best.nnue",
            {{"FILE", "", "A network or data, in any format that convert reads"},
             {"--from", "FORMAT", "Its format (default: by content or extension)"},
             {"--game", "GAME", "The game, for a file that does not name it"}},
            run_inspect};
}

}  // namespace nihilo

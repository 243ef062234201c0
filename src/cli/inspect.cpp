#include <fmt/core.h>

#include "cli/commands.h"
#include "data/games_file.h"
#include "data/network_io.h"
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
    answer.set_text("fingerprint", fmt::format("{:08x}", fingerprint(network)));
    answer.set_text("origin", to_string(lineage.origin));
    answer.set_text("parent", lineage.parent == 0 ? "" : fmt::format("{:08x}", lineage.parent));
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
    std::vector<GameRecord> records;
    std::vector<ReplayedPly> plies;
    for (const DataFile::Block& block : file.blocks()) {
        file.read(block, records);
        const std::string where = fmt::format("{}: offset {}", file.path().string(), block.offset);
        for (const GameRecord& record : records) {
            require(file.rules().replay({record.start.begin(), record.start.end()}, record.moves, plies),
                    where);
            ++(record.lone ? lone : outcomes[static_cast<int>(record.outcome)]);
        }
    }
    Answer answer;
    answer.set_text("kind", "data");
    answer.set_text("game", file.rules().info().name);
    answer.set_text("origin", to_string(file.origin()));
    answer.set("games", file.record_count() - lone);
    answer.set("positions", file.position_count());
    answer.set("lone_positions", lone);
    answer.set("first_wins", outcomes[static_cast<int>(Outcome::first_wins)]);
    answer.set("draws", outcomes[static_cast<int>(Outcome::draw)]);
    answer.set("second_wins", outcomes[static_cast<int>(Outcome::second_wins)]);
    return answer;
}

Answer run_inspect(const Arguments& arguments) {
    const InputFile file(arguments.text("FILE"));
    const Bytes start = file.read(0, 64);
    if (!looks_like_network(start) && !looks_like_games(start)) {
        throw InputError(file.path().string() +
                         (start.empty() ? ": the file is empty" : ": not a Nihilo network or data file"));
    }
    Answer answer = looks_like_network(start) ? describe_network(read_network(file.path()))
                                              : describe_data(*open_games(file.path()));
    answer.set("bytes", file.size());
    answer.text = answer.listing();
    return answer;
}

}  // namespace

Command inspect_command() {
    return {"inspect",
            "Check a network or a data file, and describe it",
            "nihilo inspect runs/chess/best.nnue",
            {{"FILE", "", "A .nnue or .games file"}},
            run_inspect};
}

}  // namespace nihilo

#include "players/named_player.h"

#include "players/engine_player.h"
#include "players/nets.h"
#include "players/outside_player.h"
#include "system/errors.h"

namespace nihilo {

NamedPlayer find_player(const std::string& text, const Rules& rules, const MoveBudget& typical,
                        Foreign foreign, StopToken stop) {
    if (describes_outside_engine(text)) {
        const OutsideEngine engine = parse_outside_engine(text, rules.info().protocol);
        if (!engine.net_option.empty() || !engine.net_file.empty() || !engine.net_check)
            throw InputError("net-option, net-file and net-check are for the engine that --player names");
        return {introduce(rules, engine, stop), outside_players(rules, engine, stop), Origin::imported,
                engine.protocol};
    }
    const Evaluation evaluation = find_evaluation(text, rules, foreign);
    return {text, engine_players(rules, evaluation, typical, stop), evaluation.origin()};
}

}  // namespace nihilo

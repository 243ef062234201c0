#include "players/named_player.h"

#include "players/engine_player.h"
#include "players/nets.h"
#include "players/outside_player.h"

namespace nihilo {

NamedPlayer find_player(const std::string& text, const Rules& rules, const MoveBudget& typical,
                        Foreign foreign, StopToken stop) {
    if (describes_outside_engine(text)) {
        const OutsideEngine engine = parse_outside_engine(text, rules.info().protocol);
        return {introduce(rules, engine, stop), outside_players(rules, engine, stop), Origin::imported,
                engine.protocol};
    }
    const Evaluation evaluation = find_evaluation(text, rules, foreign);
    return {text, engine_players(rules, evaluation, typical), evaluation.origin()};
}

}  // namespace nihilo

// The input is a line that describes an outside engine, and then all that the engine says. Nothing is
// started.
#include <sstream>

#include "core/text.h"
#include "fuzz/targets.h"
#include "players/dialect.h"
#include "players/engine_options.h"

namespace nihilo::fuzz {
namespace {

class RecordedConversation final : public Conversation {
public:
    explicit RecordedConversation(std::istream& lines) : lines_(lines) {}

    void send(const std::string& /*line*/) override {}

    void ask(const std::string& /*request*/, double /*time_limit*/, const Listener& listen) override {
        for (std::string line; std::getline(lines_, line);) {
            if (!trim(line).empty() && listen(trim(line))) return;
        }
        throw Forfeit(Forfeit::Kind::crash, "it says no more");
    }

private:
    std::istream& lines_;
};

bool hear_an_engine(ByteSpan bytes) try {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    std::istringstream lines(take_rest(input));
    std::string description;
    std::getline(lines, description);
    const OutsideEngine engine = parse_outside_engine(description, game.info().protocol);

    RecordedConversation conversation(lines);
    const auto dialect = engine.protocol == Protocol::hub ? hub_dialect(conversation)
                                                          : uci_dialect(conversation, engine.protocol);
    const MoveBudget budget{.milliseconds = 10};
    const ChosenOptions options = choose_options(engine, dialect->greet(1).options, game.info());
    for (const auto& [name, value] : options.values)
        insist((name + value).find('\n') == std::string::npos, "an option is set by one line");
    const Choice choice = dialect->think(*game.start(), budget, 1).choice;
    insist(choice.nodes >= 0 && choice.depth >= 0, "counts are not negative");
    insist(choice.score == no_score || std::abs(choice.score.value) <= win_in(Ply(0)).value,
           "a score is in range");
    return true;
} catch (const Forfeit&) {
    return false;
}

std::string engine_script(const GameInfo& game) {
    if (game.protocol == Protocol::hub) {
        return "cmd=a,proto=hub,option.book=false\nid name=\"A b\" version=1\nparam name=book type=bool\n"
               "param name=threads type=int min=1 max=16\nparam name=variant type=enum values=\"normal " +
               std::string(game.protocol_variant) +
               "\"\nwait\ninfo depth=3 score=-0.25 nodes=70\ninfo score=99.95\ndone move=32-28\n";
    }
    return "cmd=a\\,b,arg=-q,dir=.,name=c,grace=2s,option.Style=Very solid\nid name A b\n"
           "option name Hash type spin default 16 min 1 max 64\noption name UCI_Chess960 type check\n"
           "option name Style type combo default Risky var Risky var Very solid\n" +
           std::string(protocol_name(game.protocol)) +
           "ok\ninfo depth 3 multipv 1 score cp -25 lowerbound nodes 70\ninfo score mate 3 string x\n"
           "bestmove e2e4 ponder e7e5\n";
}

std::vector<Bytes> engine_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) seeds.push_back(input_for(*game, engine_script(game->info())));
    return seeds;
}

}  // namespace

Target outside_engine_target() {
    return {"outside_engines", hear_an_engine, engine_seeds};
}

}  // namespace nihilo::fuzz

#include "protocols/serve.h"

#include <algorithm>

#include "core/text.h"
#include "data/game_list.h"
#include "players/outside_engine.h"
#include "protocols/dialect.h"
#include "protocols/input_line.h"
#include "system/errors.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

/// The next line that is not blank.
std::optional<InputLine> read_command(std::istream& input) {
    std::optional<InputLine> line = read_input_line(input);
    while (line && line->text.empty() && !line->overlong) line = read_input_line(input);
    return line;
}

std::unique_ptr<EngineDialect> make_dialect(const Connection& connection) {
    const Protocol protocol = connection.session.rules().info().protocol;
    if (protocol == Protocol::hub) return make_hub(connection);
    return protocol == Protocol::usi ? make_usi(connection) : make_uci(connection);
}

/// The names of the built-in games, beginning with the one that the protocol was made for.
std::vector<std::string_view> usual_game_first(Protocol protocol) {
    std::vector<std::string_view> names = game_names();
    std::ranges::stable_partition(names, [&](std::string_view name) {
        const Rules* game = coded_game(name);
        return game && game->info().protocol == protocol &&
               (game->info().protocol_variant.empty() || game->info().protocol_variant == "normal");
    });
    return names;
}

/// For the protocol's usual game, unless the network or the tuning is for another.
Session first_suitable_session(Protocol protocol, EngineSetup setup) {
    setup.game_is_named = false;
    std::string first_refusal;
    for (const std::string_view name : usual_game_first(protocol)) {
        const Result<const Rules*> game = look_up_game(name);
        if (!game || (*game)->info().protocol != protocol) continue;
        try {
            return {**game, setup};
        } catch (const InputError& error) {
            if (first_refusal.empty()) first_refusal = error.what();
        }
        const Rules* own = game_of_network(setup.net);
        if (own && own->info().protocol == protocol) return {*own, setup};
    }
    throw InputError(first_refusal.empty() ? "this build has no game that speaks that protocol"
                                           : first_refusal);
}

/// False after `quit`.
bool deliver(const InputLine& line, const EngineDialect& dialect, Inbox& inbox) {
    const std::vector<std::string_view> words = split_words(line.text);
    const Signal signal = words.empty() ? Signal::none : dialect.signal_of(words);
    // An overlong line's error waits its turn. A signal such as `stop` needs only its first word, so it
    // stands.
    const bool waits = signal == Signal::none || signal == Signal::go;
    if (line.overlong) inbox.push({line.text, waits ? signal : Signal::none, true});
    if (!line.overlong || !waits) inbox.push({line.text, signal});
    return signal != Signal::quit;
}

void converse(Session& session, std::optional<InputLine> line, std::istream& input, std::ostream& output) {
    Inbox inbox;
    const std::unique_ptr<EngineDialect> dialect = make_dialect({session, inbox, output});
    const auto read = [&] {
        while (line && deliver(*line, *dialect, inbox)) line = read_command(input);
    };
    const auto obey = [&] {
        while (const std::optional<Message> message = inbox.take()) dialect->obey(*message);
        dialect->settle();  // So that a script's last option is checked too.
    };
    input.tie(nullptr);  // Or reading would flush the other thread's stream.
    run_threads(2, [&](int thread) {
        // However one thread ends, the other must not wait for it.
        const std::unique_ptr<Inbox, void (*)(Inbox*)> closer(&inbox, [](Inbox* it) { it->close(); });
        thread == 0 ? read() : obey();
    });
}

}  // namespace

void serve(const Rules& rules, const EngineSetup& setup, std::istream& input, std::ostream& output) {
    Session session(rules, setup);
    converse(session, read_command(input), input, output);
}

void serve(std::optional<Protocol> protocol, const EngineSetup& setup, std::istream& input,
           std::ostream& output) {
    const std::optional<InputLine> first = read_command(input);
    if (!first) return;
    const Result<Protocol> greeted = parse_protocol(command_of(first->text));
    Session session = first_suitable_session(protocol.value_or(greeted ? *greeted : Protocol::uci), setup);
    converse(session, first, input, output);
}

}  // namespace nihilo

#include "protocols/serve.h"

#include <algorithm>

#include "core/text.h"
#include "protocols/dialect.h"
#include "system/errors.h"
#include "system/parallel.h"

namespace nihilo {
namespace {

/// The next line that has a word, or nothing at the end.
std::string read_command(std::istream& input) {
    for (std::string line; std::getline(input, line);) {
        if (!split_words(trim(line)).empty()) return std::string(trim(line));
    }
    return "";
}

std::unique_ptr<EngineDialect> make_dialect(const Connection& connection) {
    const Protocol protocol = connection.session.rules().info().protocol;
    if (protocol == Protocol::hub) return make_hub(connection);
    return protocol == Protocol::usi ? make_usi(connection) : make_uci(connection);
}

Session first_suitable_session(Protocol protocol, const EngineSetup& setup) {
    std::vector<const Rules*> games(all_games().begin(), all_games().end());
    std::erase_if(games, [&](const Rules* game) { return game->info().protocol != protocol; });
    std::ranges::stable_partition(games, [](const Rules* game) {
        return game->info().protocol_variant.empty() || game->info().protocol_variant == "normal";
    });
    std::string first_refusal;
    for (const Rules* game : games) {
        try {
            return {*game, setup};
        } catch (const InputError& error) {
            if (first_refusal.empty()) first_refusal = error.what();
        }
    }
    throw InputError(games.empty() ? "this build has no game that speaks that protocol" : first_refusal);
}

void converse(Session& session, std::string command, std::istream& input, std::ostream& output) {
    Inbox inbox;
    const std::unique_ptr<EngineDialect> dialect = make_dialect({session, inbox, output});
    input.tie(nullptr);  // Or reading would flush the other thread's stream.

    const auto read = [&] {
        for (; !command.empty(); command = read_command(input)) {
            const Signal signal = dialect->signal_of(split_words(command));
            inbox.push({command, signal});
            if (signal == Signal::quit) break;
        }
        inbox.close();
    };
    const auto obey = [&] {
        while (const std::optional<Message> message = inbox.take()) dialect->obey(*message);
    };
    run_threads(2, [&](int thread) { thread == 0 ? read() : obey(); });
}

}  // namespace

void serve(const Rules& rules, const EngineSetup& setup, std::istream& input, std::ostream& output) {
    Session session(rules, setup);
    converse(session, read_command(input), input, output);
}

void serve(std::optional<Protocol> protocol, const EngineSetup& setup, std::istream& input,
           std::ostream& output) {
    const std::string first = read_command(input);
    if (first.empty()) return;
    const Protocol greeted = first == "usi" ? Protocol::usi : first == "hub" ? Protocol::hub : Protocol::uci;
    Session session = first_suitable_session(protocol.value_or(greeted), setup);
    converse(session, first, input, output);
}

}  // namespace nihilo

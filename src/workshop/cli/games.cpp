#include <fmt/core.h>

#include <algorithm>

#include "cli/commands.h"
#include "data/game_list.h"
#include "system/errors.h"

namespace nihilo {
namespace {

std::string_view protocol_word(Protocol protocol) {
    return protocol == Protocol::hub ? "hub" : protocol == Protocol::usi ? "usi" : "uci";
}

Answer describe_game(const ListedGame& listed, const Rules& rules, std::size_t name_width) {
    const GameInfo& info = rules.info();
    const Diagram board = rules.start()->diagram();
    Answer answer;
    answer.set_text("name", listed.name);
    answer.set_text("title", info.title);
    answer.set_text("family", info.family);
    answer.set_text("protocol", protocol_word(info.protocol));
    answer.set("files", board.files);
    answer.set("ranks", board.ranks);
    answer.set_text("start", rules.start()->position_text(Notation::plain));
    answer.set_text("file", listed.file);
    answer.text = fmt::format("{:<{}}  {:>2}x{:<2}  {}\n", listed.name, name_width, board.files, board.ranks,
                              listed.file.empty() ? info.title : "from " + listed.file);
    return answer;
}

Answer describe_refusal(const ListedGame& listed, const Error& error, std::size_t name_width) {
    Answer answer;
    answer.set_text("name", listed.name);
    answer.set_text("file", listed.file);
    answer.set_text("error", error.message);
    answer.text = fmt::format("{:<{}}  {}\n", listed.name, name_width, error.message);
    return answer;
}

Answer show_rules(const Rules& rules) {
    const GameInfo& info = rules.info();
    if (info.definition.empty())
        throw InputError(fmt::format("{} is written in C++, so it has no rules file to show", info.name));
    Answer answer;
    answer.set_text("name", info.name);
    answer.set_text("rules", info.definition);
    answer.text = info.definition;
    return answer;
}

Answer run_games(const Arguments& arguments) {
    if (arguments.has("GAME")) return show_rules(arguments.rules());
    const std::vector<ListedGame> listed = listed_games();
    std::size_t width = 0;
    for (const ListedGame& game : listed) width = std::max(width, game.name.size());

    const Monitor monitor = arguments.monitor();
    std::vector<Answer> games;
    std::vector<Answer> refused;
    std::size_t sections = 0;
    for (const ListedGame& game : listed) {
        monitor.stop.check();
        if (!game.file.empty()) ++sections;
        if (const Result<const Rules*> rules = look_up_game(game.name)) {
            games.push_back(describe_game(game, **rules, width));
        } else {
            refused.push_back(describe_refusal(game, rules.error(), width));
        }
    }

    Answer answer;
    answer.add_list("games", std::move(games));
    if (sections > 0) {
        answer.text += fmt::format("\nSections that load: {} of {}.{}\n", sections - refused.size(), sections,
                                   refused.empty() ? "" : " These do not:");
    }
    answer.add_list("refused", std::move(refused));
    return answer;
}

}  // namespace

Command games_command() {
    return {"games",
            "List the games. With --rules, also say which sections load, and why the others do not",
            "nihilo games --rules variants.ini",
            {{"[GAME]", "", "Print the rules file of this game, or of this network or data, instead"}},
            run_games};
}

}  // namespace nihilo

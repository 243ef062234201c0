#include "cli/terms.h"

#include <fmt/core.h>

#include <set>

#include "core/text.h"
#include "players/outside_engine.h"

namespace nihilo {
namespace {

/// The program, and any network that an option names. Other files may be its logs, which change as it plays.
std::vector<Path> files_of(const OutsideEngine& engine) {
    const Path& folder = engine.program.directory;
    std::vector<Path> files;
    if (const std::string& program = engine.program.words[0]; Path(program).has_parent_path())
        files = {folder / program, program};
    for (const auto& [option, value] : engine.options) {
        const std::string name = lower_case(option);
        if (name.starts_with("eval") || name.starts_with("weights")) files.push_back(folder / value);
    }
    return files;
}

/// The game's rules, wherever they came from. Until the game is known, all that they may come from.
void add_rules_terms(Terms& terms, const Arguments& arguments) {
    const Rules* game = arguments.has("GAME") ? &arguments.rules() : arguments.optional_game();
    if (game == nullptr) {
        for (const std::string& file : arguments.list("--rules"))
            terms.push_back({"the digest of the rules", file_digest(file)});
    } else if (const std::string_view text = game->info().definition; !text.empty()) {
        terms.push_back(
            {"the digest of the rules", fmt::format("{:08x}", checksum(Bytes(text.begin(), text.end())))});
    }
    if (!arguments.has("--net") && arguments.net() != "default") add_player_terms(terms, arguments, "GAME");
}

}  // namespace

Terms terms_of(const std::string& command, const Arguments& arguments) {
    const std::set<std::string> left_out{"--out", "--force", "--threads", "--json", "--seed", "--rules"};
    Terms terms{{"the command", command}};
    for (const std::string& name : arguments.names()) {
        if (left_out.contains(name)) continue;
        for (const std::string& value : arguments.list(name)) terms.push_back({name, value});
    }
    add_rules_terms(terms, arguments);
    return terms;
}

void add_player_terms(Terms& terms, const Arguments& arguments, const std::string& name) {
    for (const std::string& text : arguments.list(name)) {
        const std::vector<Path> files =
            describes_outside_engine(text)
                ? files_of(parse_outside_engine(text, arguments.rules().info().protocol))
                : std::vector<Path>{text};
        for (const Path& file : files) {
            if (std::error_code absent; std::filesystem::is_regular_file(file, absent))
                terms.push_back({"the digest of " + file.string(), file_digest(file)});
        }
    }
}

}  // namespace nihilo

#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "cli/given_book.h"
#include "cli/reading.h"
#include "core/text.h"
#include "players/nets.h"
#include "selfplay/openings.h"
#include "system/console.h"
#include "system/errors.h"

namespace nihilo {
namespace {

/// A book's positions are openings already. These few plies only keep two uses of a line apart.
constexpr int plies_after_book = 2;

std::unique_ptr<Board> opening_from_book(const Book& book, const std::string& path, int plies,
                                         Random& random) {
    for (int attempt = 0; attempt < 1000; ++attempt) {
        std::unique_ptr<Board> board = book[random.below(static_cast<std::uint32_t>(book.size()))];
        int left = plies;
        while (left > 0 && !board->verdict().over() && board->play(random.pick(board->legal_moves()))) --left;
        if (!board->verdict().over()) return board;
    }
    throw InputError(fmt::format("{}: its games are over within {} plies", path, plies));
}

/// OpenBench tells its Chess960 books by their names, and does not tell the engine.
const Rules& game_of_book(const Arguments& arguments) {
    if (arguments.has("--game")) return arguments.rules("--game");
    const std::string name = lower_case(Path(arguments.text("--book")).filename().string());
    for (const char* mark : {"frc", "960", "fischer"}) {
        if (name.find(mark) != name.npos) return *require(find_game("chess960"), name);
    }
    return default_game();
}

Answer run_genfens(const Arguments& arguments) {
    const Rules& rules = game_of_book(arguments);
    const std::int64_t count = *arguments.count("COUNT", 0, unlimited);
    const Random seed(arguments.seed());
    const std::string path = arguments.text("--book", "None");
    const Book book = path == "None" ? Book{} : given_book(arguments, rules);
    const int usual_plies = book.empty() ? fitting_plies(rules, OpeningSettings{}.plies) : plies_after_book;
    const auto plies = static_cast<int>(arguments.count("--plies", 0, 100).value_or(usual_plies));

    const Evaluation judge = find_evaluation("classical", rules);
    OpeningGenerator generator(rules, {.plies = plies}, &judge);
    const StopToken stop = console_monitor().stop;
    for (std::int64_t number = 0; number < count && std::cout; ++number) {
        stop.check();
        Random random = seed.fork(number);
        const std::unique_ptr<Board> board =
            book.empty() ? generator.generate(random) : opening_from_book(book, path, plies, random);
        std::cout << "info string genfens " << board->position_text(Notation::plain) << '\n' << std::flush;
    }
    return {};
}

}  // namespace

Command genfens_command() {
    return {"genfens",
            "Print random openings, in the form that OpenBench reads",
            "nihilo genfens 100 --seed 7",
            {{"COUNT", "", "How many"},
             {"--game", "GAME", game_option().help + " (default: the first)"},
             {"--book", "FILE", "Begin from its openings, as in `match` (default: None)"},
             {"--plies", "N", "Random plies to play (default: 8 or 9, and 2 from a book)"},
             strict_option(),
             seed_option()},
            run_genfens,
            false};
}

}  // namespace nihilo

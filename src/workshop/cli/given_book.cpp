#include "cli/given_book.h"

#include <fmt/core.h>

#include "cli/reading.h"

namespace nihilo {

Book given_book(const Arguments& arguments, const Rules& rules, int max_plies) {
    if (!arguments.has("--book")) return {};
    const std::string path = arguments.text("--book");
    const ReadingOptions options = reading_options(arguments);
    Book book = open_book(path, rules, max_plies, options);
    for (const std::string& note : book.report.notes())
        options.monitor.say(fmt::format("{}: {}", path, note));
    return book;
}

}  // namespace nihilo

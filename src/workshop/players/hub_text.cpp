#include "players/hub_text.h"

#include "core/text.h"
#include "data/outside_scores.h"

namespace nihilo {

HubLine::HubLine(std::string_view line) {
    const auto take_until = [&](std::string_view ends) {
        const std::string_view taken = line.substr(0, line.find_first_of(ends));
        line.remove_prefix(taken.size());
        return taken;
    };
    const auto skip = [&](char letter) {
        line = trim(line);
        const bool found = line.starts_with(letter);
        if (found) line.remove_prefix(1);
        return found;
    };
    const auto take_value = [&]() -> Field {
        if (!skip('"')) {
            const std::string_view rest = line;
            return {take_until(" \t"), rest};
        }
        const std::string_view value = take_until("\"");
        unfinished_ = !skip('"');
        return {value, value};
    };
    line = trim(line);
    command_ = take_until(" \t");
    while (!(line = trim(line)).empty()) {
        const std::string_view name = take_until(" \t=");
        fields_.try_emplace(name, skip('=') ? take_value() : Field{});
    }
}

std::string hub_value(const std::string& text) {
    return text.empty() || text.find_first_of(" \t=") != std::string::npos ? '"' + text + '"' : text;
}

double to_hub_score(Score score) {
    constexpr int largest_evaluation = 8800;  // From 89 up, Scan means a win that its database knows.
    const int size = is_mate(score) ? 10'000 - plies_to_mate(score).value
                                    : std::min(magnitude(score).value, largest_evaluation);
    return (score < draw_score ? -size : size) / 100.0;
}

Score from_hub_score(double men) {
    if (std::abs(men) <= 90) return outside_evaluation(men * 100);
    const double plies = std::round(10'000 - 100 * std::abs(men));
    return plies < 1 ? no_score : outside_mate_in_plies(std::copysign(plies, men));
}

}  // namespace nihilo

#include "protocols/universal.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "protocols/board_text.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr auto go_numbers = std::to_array<std::string_view>(
    {"wtime", "btime", "winc", "binc", "byoyomi", "movestogo", "movetime", "depth", "nodes", "mate"});

/// The words before the first `keyword`, and those after it.
std::pair<Words, Words> divide_at(Words words, std::string_view keyword) {
    const auto at = static_cast<std::size_t>(std::ranges::find(words, keyword) - words.begin());
    return {words.first(at), words.subspan(std::min(at + 1, words.size()))};
}

}  // namespace

UniversalDialect::UniversalDialect(const Connection& connection, Vocabulary vocabulary)
    : EngineDialect(connection), vocabulary_(std::move(vocabulary)) {}

Signal UniversalDialect::signal_of(Words words) const {
    if (words[0] == "go") return Signal::go;
    if (words[0] == "isready") return Signal::ping;
    if (words[0] == "stop") return Signal::stop;
    if (words[0] == "ponderhit") return Signal::ponder_hit;
    return words[0] == "quit" ? Signal::quit : Signal::none;
}

bool UniversalDialect::execute(std::string_view command, Words arguments) {
    if (command == vocabulary_.name) {
        greet();
    } else if (command == vocabulary_.name + "newgame") {
        session_.forget_searches();
    } else if (command == "setoption") {
        if (arguments.empty() || arguments[0] != "name") throw InputError("expected name NAME value VALUE");
        const auto [name, value] = divide_at(arguments.subspan(1), "value");
        set_option(options_, text_of(name), text_of(value));
    } else if (command == "position") {
        set_position(arguments);
    } else if (command == "go") {
        go(arguments);
    } else if (command == "d") {
        say(board_text(session_.board()) + session_.board().position_text(Notation::protocol));
    } else {
        return command == "debug" || command == "register";
    }
    return true;
}

void UniversalDialect::greet() {
    say("id name Nihilo " NIHILO_VERSION);
    say(fmt::format("id author {}", engine_author));
    for (const EngineOption& option : options_) {
        const bool number = option.type == EngineOption::Type::number;
        const std::string_view type =
            option.type == EngineOption::Type::flag ? "check" : vocabulary_.file_type;
        say(fmt::format("option name {} type {} default {}{}", option.name, number ? "spin" : type,
                        option.initial,
                        number ? fmt::format(" min {} max {}", option.low, option.high) : ""));
    }
    say(vocabulary_.name + "ok");
}

void UniversalDialect::set_position(Words arguments) {
    const auto [start, moves] = divide_at(arguments, "moves");
    if (text_of(start) == "startpos") return session_.set_position(std::nullopt, moves);
    if (start.empty() || start[0] != vocabulary_.position_format) {
        throw InputError(fmt::format("expected startpos or {} and then moves, not {}",
                                     vocabulary_.position_format, quote(text_of(start))));
    }
    session_.set_position(text_of(start.subspan(1)), moves);
}

SearchRequest UniversalDialect::parse_go(Words arguments) {
    std::map<std::string_view, std::int64_t> numbers;
    std::vector<MoveCode> root_moves;
    std::vector<std::string_view> unknown;
    bool among_moves = false;
    for (std::size_t at = 0; at < arguments.size(); ++at) {
        const std::string_view word = arguments[at];
        if (std::ranges::count(go_numbers, word) > 0) {
            numbers[word] = whole_number(++at < arguments.size() ? arguments[at] : "", word);
        } else if (word == "infinite" || word == "ponder") {
            numbers[word] = 1;
        } else if (among_moves) {
            root_moves.push_back(
                require(session_.board().parse_move(word, Notation::protocol), "searchmoves"));
            continue;
        } else if (word != "searchmoves") {
            unknown.push_back(word);
        }
        among_moves = word == "searchmoves";
    }
    if (!unknown.empty()) {
        // With a limit that is understood, the client is better served by a move than by silence.
        const std::string message = "unknown word " + quote(unknown[0]);
        if (numbers.empty()) throw InputError(message);
        say(error_line("go: " + message));
    }
    SearchRequest request = request_from(numbers);
    request.limits.root_moves = std::move(root_moves);
    return request;
}

SearchRequest UniversalDialect::request_from(const std::map<std::string_view, std::int64_t>& numbers) const {
    const auto number = [&](std::string_view name, std::int64_t otherwise) {
        constexpr std::int64_t huge = unlimited / 4;  // So that sums cannot overflow.
        return numbers.contains(name) ? std::clamp(numbers.at(name), -huge, huge) : otherwise;
    };
    const auto small_number = [&](std::string_view name, int otherwise) {
        return static_cast<int>(std::clamp<std::int64_t>(number(name, otherwise), 0, max_depth));
    };
    SearchRequest request{.infinite = numbers.contains("infinite"), .ponder = numbers.contains("ponder")};
    request.limits.depth = small_number("depth", max_depth);
    request.limits.hard_nodes = number("nodes", unlimited);
    request.limits.hard_milliseconds = std::max<std::int64_t>(number("movetime", unlimited), 0);
    if (numbers.contains("mate")) {
        // Reductions hide a mate until some plies past its length.
        request.mate_in_plies = 2 * std::max(small_number("mate", 0), 1) - 1;
        request.limits.depth = std::min(request.limits.depth, request.mate_in_plies + 12);
    }
    if (numbers.contains("wtime") || numbers.contains("btime") || numbers.contains("byoyomi")) {
        const bool white = (session_.board().mover() == Side::first) == (vocabulary_.first_side == 'w');
        request.clock = Clock{.remaining = number(white ? "wtime" : "btime", 0),
                              .increment = number(white ? "winc" : "binc", 0),
                              .byoyomi = number("byoyomi", 0),
                              .moves_to_go = small_number("movestogo", 0)};
    }
    return request;
}

std::string UniversalDialect::finding_line(const Finding& finding) const {
    std::string score = fmt::format("cp {}", finding.score.value);
    if (is_mate(finding.score)) {
        const int step = vocabulary_.plies_per_mate_step;
        const int steps = (plies_to_mate(finding.score).value + step - 1) / step;
        score = fmt::format("mate {}", finding.score > draw_score ? steps : -steps);
    }
    return fmt::format(
        "info depth {} seldepth {} multipv {} score {} nodes {} nps {} hashfull {} time {} pv {}",
        finding.depth, finding.selective_depth, finding.rank, score, finding.nodes,
        static_cast<std::int64_t>(finding.nodes_per_second()), finding.table_permille,
        static_cast<std::int64_t>(finding.seconds * 1000), fmt::join(finding.moves, " "));
}

void UniversalDialect::say_best_move(std::span<const std::string> line) {
    say("bestmove " + line[0] + (line.size() > 1 ? " ponder " + line[1] : ""));
}

}  // namespace nihilo

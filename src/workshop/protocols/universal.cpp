#include "protocols/universal.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "protocols/board_text.h"
#include "protocols/perft.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr auto clock_numbers =
    std::to_array<std::string_view>({"wtime", "btime", "winc", "binc", "byoyomi", "movestogo"});
constexpr auto limit_numbers = std::to_array<std::string_view>({"movetime", "depth", "nodes", "mate"});

constexpr std::int64_t milliseconds_without_a_limit = 100;

bool takes_a_number(std::string_view word) {
    return std::ranges::count(clock_numbers, word) + std::ranges::count(limit_numbers, word) > 0;
}

bool is_go_keyword(std::string_view word) {
    return takes_a_number(word) || word == "searchmoves" || word == "infinite" || word == "ponder";
}

/// Pondering alone does not, since the search goes on after a ponder hit.
bool sets_an_end(const std::map<std::string_view, std::int64_t>& numbers) {
    return numbers.size() > numbers.count("ponder");
}

/// The words before the first `keyword`, and those after it.
std::pair<Words, Words> divide_at(Words words, std::string_view keyword) {
    const auto at = static_cast<std::size_t>(std::ranges::find(words, keyword) - words.begin());
    return {words.first(at), words.subspan(std::min(at + 1, words.size()))};
}

}  // namespace

UniversalDialect::UniversalDialect(const Connection& connection, Vocabulary vocabulary)
    : EngineDialect(connection), vocabulary_(std::move(vocabulary)) {}

void UniversalDialect::offer(std::vector<EngineOption> options) {
    options_ = std::move(options);
    if (session_.setup().lists_parameters)
        std::ranges::move(parameter_options(session_), std::back_inserter(options_));
}

Signal UniversalDialect::signal_of(Words words) const {
    if (words[0] == "go") return Signal::go;
    if (words[0] == "isready") return Signal::ping;
    if (words[0] == "stop") return Signal::stop;
    if (words[0] == "ponderhit") return Signal::ponder_hit;
    return words[0] == "quit" ? Signal::quit : Signal::none;
}

void UniversalDialect::execute(std::string_view command, std::string_view line) {
    const std::vector<std::string_view> words = split_words(line);
    const Words arguments = Words(words).subspan(1);
    if (command == vocabulary_.name) {
        greet();
    } else if (command == vocabulary_.name + "newgame") {
        session_.forget_searches();
    } else if (command == "setoption") {
        change_option(arguments);
    } else if (command == "position") {
        set_position(arguments);
    } else if (command == "go") {
        !arguments.empty() && arguments[0] == "perft" ? count_moves(arguments.subspan(1)) : go(arguments);
    } else if (command == "d") {
        session_.require_position();
        say(board_text(session_.board()) + session_.board().position_text(Notation::protocol));
    } else if (command != "debug" && command != "register") {
        say_error("", "unknown command " + quote(command));
    }
}

void UniversalDialect::change_option(Words arguments) {
    if (arguments.empty() || arguments[0] != "name") throw InputError("expected name NAME value VALUE");
    const auto [name, value] = divide_at(arguments.subspan(1), "value");
    const EngineOption* option = find_option(options_, text_of(name));
    if (!option) {
        std::vector<std::string_view> names(options_.size());
        std::ranges::transform(options_, names.begin(), &EngineOption::name);
        throw InputError(
            fmt::format("there is no option {}; there are {}", quote(text_of(name)), fmt::join(names, ", ")));
    }
    const int threads_before = session_.setup().threads;
    set_option(*option, text_of(value));
    const int threads = session_.setup().threads;
    if (threads != threads_before && threads > session_.search_threads())
        say_note(fmt::format("the search uses one thread for each core, which makes {}",
                             session_.search_threads()));
}

void UniversalDialect::greet() {
    say("id name Nihilo " NIHILO_VERSION);
    say(fmt::format("id author {}", engine_author));
    for (const EngineOption& option : options_)
        say(fmt::format("option name {} type {}", option.name, type_text(option)));
    say(vocabulary_.name + "ok");
}

std::string UniversalDialect::type_text(const EngineOption& option) const {
    if (option.type == EngineOption::Type::button) return "button";
    if (option.type == EngineOption::Type::flag) return "check default " + option.initial;
    if (option.type == EngineOption::Type::number)
        return fmt::format("spin default {} min {} max {}", option.initial, option.low, option.high);
    if (option.type == EngineOption::Type::choice)
        return fmt::format("combo default {} var {}", option.initial, fmt::join(option.choices(), " var "));
    return fmt::format("{} default {}", vocabulary_.file_type, option.initial);
}

void UniversalDialect::set_position(Words arguments) {
    const auto [start, moves] = divide_at(arguments, "moves");
    if (text_of(start) == "startpos") return session_.set_position(std::nullopt, moves);
    if (start.empty() || start[0] != vocabulary_.position_format) {
        throw InputError(fmt::format("expected startpos or {} and then moves, not {}",
                                     vocabulary_.position_format, quote(text_of(start))));
    }
    const std::string_view position = text_of(start.subspan(1));
    try {
        session_.set_position(position, moves);
    } catch (const InputError& error) {
        throw InputError(error.what() + advice_on(position));
    }
    const std::string note = session_.rules().position_note(position, Notation::protocol);
    if (!note.empty()) say_note(note);
}

void UniversalDialect::count_moves(Words arguments) {
    constexpr int deepest = 32;
    session_.require_position();
    const std::int64_t depth = whole_number(text_of(arguments), "perft");
    if (depth < 1 || depth > deepest)
        throw InputError(fmt::format("perft needs a depth from 1 to {}", deepest));
    const Board& board = session_.board();
    const std::optional<std::uint64_t> total =
        divided_perft(board, static_cast<int>(depth), client_, [&](MoveCode move, std::uint64_t count) {
            say(fmt::format("{}: {}", session_.move_text(board, move), count));
        });
    total ? say(fmt::format("\nNodes searched: {}\n", *total)) : say_note("perft was stopped");
}

SearchRequest UniversalDialect::parse_go(Words arguments) {
    std::map<std::string_view, std::int64_t> numbers;
    std::vector<MoveCode> root_moves;
    std::optional<std::string> first_fault;
    const auto read_moves = [&](Words texts) {
        for (const std::string_view text : texts) {
            const Result<MoveCode> move = session_.parse_move(session_.board(), text);
            if (move) root_moves.push_back(*move);
            if (!move && !first_fault) first_fault = "searchmoves: " + move.error().message;
        }
    };
    // Each keyword owns the words up to the next.
    while (!arguments.empty()) {
        const std::string_view word = arguments[0];
        Words values(arguments.begin() + 1,
                     std::find_if(arguments.begin() + 1, arguments.end(), is_go_keyword));
        arguments = arguments.subspan(1 + values.size());
        try {
            if (!is_go_keyword(word)) throw InputError("unknown word " + quote(word));
            if (word == "searchmoves") {
                if (session_.has_position()) read_moves(values);
                continue;
            }
            const bool has_number = takes_a_number(word);
            numbers[word] = has_number ? whole_number(values.empty() ? "" : values[0], word) : 1;
            values = values.subspan(has_number ? 1 : 0);
            if (!values.empty()) throw InputError("unknown word " + quote(values[0]));
        } catch (const InputError& error) {
            if (!first_fault) first_fault = error.what();
        }
    }
    if (first_fault) say_error("go", *first_fault);
    // The limit may be what was lost, and then no `stop` will come.
    if (first_fault && !sets_an_end(numbers)) numbers["movetime"] = milliseconds_without_a_limit;
    SearchRequest request = request_from(numbers);
    request.limits.root_moves = std::move(root_moves);
    return request;
}

SearchRequest UniversalDialect::request_from(const std::map<std::string_view, std::int64_t>& numbers) const {
    const auto number = [&](std::string_view name, std::int64_t otherwise) {
        return numbers.contains(name) ? numbers.at(name) : otherwise;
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
    if (std::ranges::any_of(clock_numbers, [&](std::string_view name) { return numbers.contains(name); })) {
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
    if (const std::optional<Chances>& chances = finding.chances)
        score += fmt::format(" wdl {} {} {}", chances->win, chances->draw, chances->loss);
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

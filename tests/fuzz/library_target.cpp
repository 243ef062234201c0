// The input is a script of calls to the C interface: on each line, a letter and then its argument.
#include <algorithm>
#include <sstream>

#include "fuzz/targets.h"
#include "nihilo.h"

namespace nihilo::fuzz {
namespace {

nihilo_status search_and_play(nihilo_engine* engine, ByteReader& argument) {
    const nihilo_limits limits{.nodes = std::min<int>(argument.get<std::int8_t>() | 1, 100),
                               .depth = argument.get<std::int8_t>(),
                               .level = argument.get<std::int8_t>()};
    nihilo_result result;
    const nihilo_status status = nihilo_search(engine, &limits, &result);
    if (status != NIHILO_OK) return status;
    insist(*nihilo_line_text(engine, result.line, result.line_length) != '\0', "a search gives a line");
    insist(nihilo_play(engine, result.line[0]) == NIHILO_OK, "a search gives a legal move");
    return status;
}

nihilo_status look(nihilo_engine* engine) {
    int score = 0;
    insist(nihilo_evaluate(engine, &score) == NIHILO_OK, "any position has a score");
    nihilo_read_board(engine);
    const nihilo_move* moves = nullptr;
    const int count = nihilo_legal_moves(engine, &moves);
    insist((count > 0) == (nihilo_verdict(engine, nullptr) == NIHILO_ONGOING), "a game goes on by moves");
    nihilo_move_info info;
    insist(count == 0 || nihilo_describe_move(engine, moves[0], &info) == NIHILO_OK, "a move has a shape");
    return NIHILO_OK;
}

nihilo_status call(nihilo_engine* engine, char letter, const std::string& text) {
    ByteReader argument({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    nihilo_move move = 0;
    nihilo_move_info info;
    switch (letter) {
        case 'p': return nihilo_set_position(engine, text.c_str());
        case 'n': return nihilo_load_network(engine, text.data(), text.size());
        case 'c': return nihilo_play(engine, argument.get<nihilo_move>());
        case 'd': return nihilo_describe_move(engine, argument.get<nihilo_move>(), &info);
        case 'u': return nihilo_undo(engine);
        case 's': return search_and_play(engine, argument);
        case 'm': {
            const nihilo_status status = nihilo_parse_move(engine, text.c_str(), &move);
            return status == NIHILO_OK ? nihilo_play(engine, move) : status;
        }
        case 'r':
            nihilo_reset(engine, argument.get<std::uint64_t>());
            nihilo_set_random_start(engine);
            return NIHILO_OK;
        default: return look(engine);
    }
}

bool run_calls(ByteSpan bytes) {
    ByteReader input(bytes);
    nihilo_engine* created = nullptr;
    insist(nihilo_create(std::string(take_game(input).info().name).c_str(), 4096, &created) == NIHILO_OK,
           "an engine can be made");
    const std::unique_ptr<nihilo_engine, void (*)(nihilo_engine*)> engine(created, nihilo_destroy);
    bool all_done = true;
    std::istringstream lines(take_rest(input));
    for (std::string line; std::getline(lines, line) && !line.empty();) {
        const std::string before = nihilo_position(created);
        if (call(created, line[0], line.substr(1)) == NIHILO_OK) continue;
        insist(*nihilo_last_error(created) != '\0', "a refusal gives its cause");
        insist(nihilo_position(created) == before, "a call that fails changes nothing");
        all_done = false;
    }
    return all_done;
}

std::vector<Bytes> call_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        const auto board = random_game(*game, 8, 16);
        const std::string move = board->move_text(board->legal_moves()[0], Notation::plain);
        seeds.push_back(input_for(*game, "p" + board->position_text(Notation::plain) + "\nm" + move +
                                             "\nl\nu\ns\x30\2\3\nr1\ns\x40\nl"));
    }
    return seeds;
}

}  // namespace

Target library_target() {
    return {"library", run_calls, call_seeds};
}

}  // namespace nihilo::fuzz

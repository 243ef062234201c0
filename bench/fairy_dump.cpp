// Prints seeded random games of a rules file's sections for fairy_cross_check.mjs, in tab-separated fields.
//
//     refused   NAME   MESSAGE
//     game      NAME
//     position  FEN   RESULT   LEGAL MOVES   MOVE PLAYED   ITS SAN   EVERY MOVE'S SAN, on some plies
//     fault     FEN   WHAT does not survive being written and read again
#include <fstream>
#include <iostream>
#include <sstream>

#include "core/text.h"
#include "games/definitions/defined_games.h"
#include "games/fairy/built_in.h"

namespace nihilo {
namespace {

constexpr int plies_between_full_checks = 16;

std::string move_list(const Board& board, const std::vector<MoveCode>& moves, Notation notation) {
    std::string list;
    for (const MoveCode move : moves) list += (list.empty() ? "" : " ") + board.move_text(move, notation);
    return list;
}

void check_reading(const Board& board, const std::string& fen, MoveCode move) {
    const auto insist = [&](bool holds, std::string_view what) {
        if (!holds) std::cout << "fault\t" << fen << '\t' << what << '\n';
    };
    const PackedPosition packed = board.pack();
    const auto unpacked = board.rules().unpack({packed.begin(), packed.end()});
    insist(unpacked && (*unpacked)->hash() == board.hash(),
           "the packed position " + unpacked.error().message);
    const auto parsed = board.rules().parse(fen, Notation::plain);
    insist(parsed && (*parsed)->position_text(Notation::plain) == fen, "the FEN " + parsed.error().message);
    if (move == MoveCode::none) return;
    for (const Notation notation : {Notation::plain, Notation::record}) {
        const Result<MoveCode> read = board.parse_move(board.move_text(move, notation), notation);
        insist(read && *read == move, board.move_text(move, notation));
    }
}

void print_game(const Rules& rules, int plies, Random random) {
    std::cout << "game\t" << rules.info().name << '\n';
    const auto board = rules.start();
    for (int ply = random.between(0, plies_between_full_checks - 1);; ++ply) {
        const Verdict verdict = board->verdict();
        const std::vector<MoveCode> legal = board->legal_moves();
        const bool is_last = verdict.over() || std::ssize(board->moves()) == plies;
        const MoveCode move = is_last ? MoveCode::none : random.pick(legal);
        const std::string fen = board->position_text(Notation::plain);
        const bool in_full = ply % plies_between_full_checks == 0;
        std::cout << "position\t" << fen << '\t'
                  << (verdict.over() ? rules.info().result_texts[static_cast<int>(verdict.outcome)] : "*")
                  << '\t' << move_list(*board, legal, Notation::plain) << '\t'
                  << board->move_text(move, Notation::plain) << '\t'
                  << board->move_text(move, Notation::record) << '\t'
                  << (in_full ? move_list(*board, legal, Notation::record) : "") << '\n';
        check_reading(*board, fen, move);
        if (!board->play(move)) return;
    }
}

/// Without names, it takes every section of the file. `built-in` is the file of the built-in sections.
Problem print_games(int games, int plies, const std::string& file, std::vector<std::string> names) {
    std::ostringstream text;
    if (file == "built-in") {
        text << fairy::built_in_sections();
    } else if (!(text << std::ifstream(file, std::ios::binary).rdbuf())) {
        return Error{"cannot read " + file};
    }
    Rulebook book = built_in_rulebook();
    if (Problem problem = book.read(text.str(), file)) return problem;
    if (names.empty()) names = book.names(book.files() - 1);
    for (const std::string& name : names) {
        const Result<Definition> definition = book.definition(name);
        const Result<OwnedRules> rules = definition ? compile_game(*definition) : definition.error();
        if (!rules) std::cout << "refused\t" << name << '\t' << rules.error().message << '\n';
        for (int game = 0; rules && game < games; ++game) print_game(**rules, plies, Random(game));
    }
    return std::nullopt;
}

}  // namespace
}  // namespace nihilo

int main(int argc, char** argv) {
    const auto games = argc >= 4 ? nihilo::parse_integer(argv[1]) : std::nullopt;
    const auto plies = argc >= 4 ? nihilo::parse_integer(argv[2]) : std::nullopt;
    const nihilo::Problem problem =
        games && plies ? nihilo::print_games(static_cast<int>(*games), static_cast<int>(*plies), argv[3],
                                             {argv + 4, argv + argc})
                       : nihilo::Error{"usage: fairy_dump GAMES PLIES (FILE | built-in) [NAME...]"};
    if (problem) std::cerr << problem->message << '\n';
    return problem ? 2 : 0;
}

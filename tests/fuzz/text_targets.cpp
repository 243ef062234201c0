#include <algorithm>

#include "data/game_text.h"
#include "data/score_views.h"
#include "fuzz/targets.h"
#include "system/errors.h"
#include "system/text_file.h"

namespace nihilo::fuzz {
namespace {

constexpr std::array notations{Notation::plain, Notation::record, Notation::protocol};
constexpr int packed_form = 3;

bool parse_position(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    const int form = input.get<std::uint8_t>() % 4;
    const auto board = require(form == packed_form ? game.unpack(input.take(input.remaining()))
                                                   : game.parse(take_rest(input), notations[form]));
    exercise(*board);
    return true;
}

std::vector<Bytes> position_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        for (const int plies : {0, 20, 90}) {
            const auto board = random_game(*game, 1, plies);
            for (char form = 0; form < packed_form; ++form)
                seeds.push_back(input_for(*game, form + board->position_text(notations[form])));
            const PackedPosition packed = board->pack();
            seeds.push_back(input_for(*game, char{packed_form} + std::string(packed.begin(), packed.end())));
        }
    }
    return seeds;
}

/// The byte after the game picks the position and the notation.
std::unique_ptr<Board> board_for_moves(const Rules& game, std::uint8_t choice) {
    return random_game(game, choice, choice / 3);
}

bool parse_a_move(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    const auto choice = input.get<std::uint8_t>();
    const auto board = board_for_moves(game, choice);
    const MoveCode move = require(board->parse_move(take_rest(input), notations[choice % 3]));
    insist(std::ranges::count(board->legal_moves(), move) == 1, "a move that is read is legal");
    return true;
}

std::vector<Bytes> move_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        for (int choice = 0; choice < 256; choice += 17) {
            const auto board = board_for_moves(*game, static_cast<std::uint8_t>(choice));
            if (board->verdict().over()) continue;
            const std::string text = board->move_text(board->legal_moves().front(), notations[choice % 3]);
            seeds.push_back(input_for(*game, static_cast<char>(choice) + text));
        }
    }
    return seeds;
}

template <RecordFormat Format>
bool parse_games(ByteSpan bytes) {
    ByteReader input(bytes);
    const Rules& game = take_game(input);
    if (game.info().record_format != Format) return false;
    bool faultless = true;
    read_games(decode_text(input.take(input.remaining())), game, [&](const TextGame& read) {
        faultless = faultless && !read.fault;
        if (read.fault) return;
        ScoreViews views;
        views.count(read);
        insist(views.scores_of(read).size() == read.board->moves().size(), "each move has a score");
        const auto again = read_games(write_game(*read.board, {.outcome = read.outcome}), game, "output");
        insist(again.size() == 1 && std::ranges::equal(again[0].board->moves(), read.board->moves()),
               "a game survives its text");
    });
    return faultless;
}

template <RecordFormat Format>
std::vector<Bytes> game_seeds() {
    std::vector<Bytes> seeds;
    for (const Rules* game : all_games()) {
        if (game->info().record_format != Format) continue;
        const GameCaption caption{
            .outcome = Outcome::draw, .reason = "agreed", .notes = {{Score(31), 12}, {loss_in(Ply(4)), 9}}};
        for (const int plies : {4, 30}) {
            const std::string text = write_game(*random_game(*game, 2, plies), caption);
            seeds.push_back(input_for(*game, text));
            seeds.push_back(
                input_for(*game, Format == RecordFormat::csa
                                     ? text + "'summary:toryo\n/\nV2.2\n+7776FU,T1,'* 5 -3334FU\n%KACHI"
                                     : "% a note\n" + text + "\n{[%eval 0.17]} $1 (1. x) ; more\n*"));
        }
    }
    return seeds;
}

bool parse_comment(ByteSpan bytes) {
    const std::string text = decode_text(bytes);
    bool scored = false;
    for (const MoveComment& comment : {read_move_comment(text, Side::second), read_csa_comment(text)}) {
        insist(comment.score == no_score || magnitude(comment.score) <= mate_score, "a score is in range");
        scored = scored || comment.score != no_score;
    }
    insist(!comment_is_off_the_board(text) || termination_is_off_the_board(text), "a tag is read as widely");
    return scored;
}

std::vector<Bytes> comment_seeds() {
    std::vector<Bytes> seeds;
    for (const std::string_view text :
         {"+0.31/12 0.05s, White loses on time", "-M9 12/19 301 244390", "(e2e4 e7e5) +M3/12 3",
          "d=30, n=9, wv=0.35,", "[%clk 0:01:00] [%eval #-2]", "[%eval -32747,21]", "** 30 +7776FU #100"}) {
        seeds.emplace_back(text.begin(), text.end());
    }
    return seeds;
}

}  // namespace

std::vector<Target> text_targets() {
    return {{"positions", parse_position, position_seeds},
            {"moves", parse_a_move, move_seeds},
            {"pgn", parse_games<RecordFormat::pgn>, game_seeds<RecordFormat::pgn>},
            {"pdn", parse_games<RecordFormat::pdn>, game_seeds<RecordFormat::pdn>},
            {"csa", parse_games<RecordFormat::csa>, game_seeds<RecordFormat::csa>},
            {"comments", parse_comment, comment_seeds}};
}

}  // namespace nihilo::fuzz

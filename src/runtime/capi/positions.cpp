// The C interface: positions and moves.
#include "capi/handle.h"

using namespace nihilo;

static_assert(NIHILO_SECOND == index(Side::second));

namespace {

void begin_at(nihilo_engine& engine, std::unique_ptr<Board> board) {
    engine.board = std::move(board);
    engine.judge();
}

int lend_moves(std::span<const MoveCode> codes, std::vector<nihilo_move>& store, const nihilo_move** moves) {
    store.clear();
    for (const MoveCode code : codes) store.push_back(static_cast<nihilo_move>(code));
    *moves = store.data();
    return static_cast<int>(store.size());
}

nihilo_status refuse_move(nihilo_engine& engine, nihilo_move move) {
    return engine.fail(NIHILO_BAD_MOVE, "move code " + std::to_string(move) + " is not legal in " +
                                            engine.board->position_text(Notation::plain));
}

}  // namespace

nihilo_status nihilo_set_position(nihilo_engine* engine, const char* text) {
    if (engine->searching) return engine->refuse_as_busy();
    auto board = text ? engine->rules().parse(text, Notation::plain) : engine->rules().start();
    if (!board) return engine->fail(NIHILO_BAD_POSITION, board.error().message);
    begin_at(*engine, std::move(*board));
    return NIHILO_OK;
}

nihilo_status nihilo_set_random_start(nihilo_engine* engine) {
    if (engine->searching) return engine->refuse_as_busy();
    const nihilo::Rules& rules = engine->rules();
    begin_at(*engine,
             rules.info().plays_from_random_start ? rules.random_start(engine->random) : rules.start());
    return NIHILO_OK;
}

const char* nihilo_position(nihilo_engine* engine) {
    engine->lent.position = engine->board->position_text(Notation::plain);
    return engine->lent.position.c_str();
}

const nihilo_board* nihilo_read_board(nihilo_engine* engine) {
    auto& lent = engine->lent;
    lent.diagram = engine->board->diagram();
    lent.squares.clear();
    for (const Diagram::Cell& cell : lent.diagram.cells) {
        lent.squares.push_back(
            {cell.name.c_str(), cell.piece.c_str(), cell.label.c_str(), static_cast<nihilo_side>(cell.side)});
    }
    lent.held.clear();
    for (const Side side : both_sides) {
        for (const Diagram::Held& held : lent.diagram.hands[index(side)]) {
            lent.held.push_back(
                {held.piece.c_str(), held.label.c_str(), static_cast<nihilo_side>(side), held.count});
        }
    }
    lent.board = {.files = lent.diagram.files,
                  .ranks = lent.diagram.ranks,
                  .chequered = lent.diagram.chequered,
                  .bottom = static_cast<nihilo_side>(lent.diagram.bottom),
                  .squares = lent.squares.data(),
                  .held = lent.held.data(),
                  .held_count = static_cast<int>(lent.held.size())};
    return &lent.board;
}

int nihilo_goal_squares(nihilo_engine* engine, nihilo_side side, const int** squares) {
    const bool second = side == NIHILO_SECOND;
    std::vector<int>& goals = engine->lent.goals[second];
    goals = engine->board->diagram().goals[second];
    *squares = goals.data();
    return static_cast<int>(goals.size());
}

int nihilo_checks_to_win(const nihilo_engine* engine, nihilo_side side) {
    return engine->board->diagram().checks_to_win[side == NIHILO_SECOND];
}

nihilo_side nihilo_mover(const nihilo_engine* engine) {
    return static_cast<nihilo_side>(engine->board->mover());
}

int nihilo_is_forced(const nihilo_engine* engine) {
    return engine->board->forced();
}

nihilo_outcome nihilo_verdict(nihilo_engine* engine, const char** reason) {
    engine->lent.reason = engine->verdict.reason;
    if (reason) *reason = engine->lent.reason.c_str();
    switch (engine->verdict.outcome) {
        case Outcome::first_wins: return NIHILO_FIRST_WINS;
        case Outcome::second_wins: return NIHILO_SECOND_WINS;
        case Outcome::draw: return NIHILO_DRAW;
        default: return NIHILO_ONGOING;
    }
}

int nihilo_legal_moves(nihilo_engine* engine, const nihilo_move** moves) {
    const auto legal = engine->verdict.over() ? std::vector<MoveCode>() : engine->board->legal_moves();
    return lend_moves(legal, engine->lent.legal_moves, moves);
}

int nihilo_played_moves(nihilo_engine* engine, const nihilo_move** moves) {
    return lend_moves(engine->board->moves(), engine->lent.played_moves, moves);
}

nihilo_status nihilo_describe_move(nihilo_engine* engine, nihilo_move move, nihilo_move_info* info) {
    std::string text = engine->board->move_text(MoveCode{move}, Notation::plain);
    if (text.empty()) return refuse_move(*engine, move);
    auto& lent = engine->lent;
    lent.shape = engine->board->shape(MoveCode{move});
    lent.move_text = std::move(text);
    lent.record_text = engine->board->move_text(MoveCode{move}, Notation::record);
    *info = {.text = lent.move_text.c_str(),
             .record_text = lent.record_text.c_str(),
             .path = lent.shape.path.data(),
             .path_length = static_cast<int>(lent.shape.path.size()),
             .captures = lent.shape.captures.data(),
             .capture_count = static_cast<int>(lent.shape.captures.size()),
             .promotion = lent.shape.promotion.c_str(),
             .drop = lent.shape.drop.c_str(),
             .castling = lent.shape.castling.empty() ? nullptr : lent.shape.castling.data()};
    return NIHILO_OK;
}

nihilo_status nihilo_parse_move(nihilo_engine* engine, const char* text, nihilo_move* move) {
    if (!text) return engine->fail(NIHILO_BAD_ARGUMENT, "the move's text is NULL");
    if (engine->verdict.over()) return engine->refuse_finished_game();
    const Result<MoveCode> code = engine->board->parse_typed_move(text);
    if (!code) return engine->fail(NIHILO_BAD_MOVE, code.error().message);
    *move = static_cast<nihilo_move>(*code);
    return NIHILO_OK;
}

const char* nihilo_line_text(nihilo_engine* engine, const nihilo_move* moves, int count) {
    std::string& line = engine->lent.line;
    line.clear();
    const std::unique_ptr<Board> board = engine->board->clone();
    for (int ply = 0; ply < count; ++ply) {
        const std::string text = board->move_text(MoveCode{moves[ply]}, Notation::plain);
        if (!board->play(MoveCode{moves[ply]})) break;
        if (ply > 0) line += ' ';
        line += text;
    }
    return line.c_str();
}

nihilo_status nihilo_play(nihilo_engine* engine, nihilo_move move) {
    if (engine->searching) return engine->refuse_as_busy();
    if (engine->verdict.over()) return engine->refuse_finished_game();
    if (!engine->board->play(MoveCode{move})) return refuse_move(*engine, move);
    engine->judge();
    return NIHILO_OK;
}

nihilo_status nihilo_undo(nihilo_engine* engine) {
    if (engine->searching) return engine->refuse_as_busy();
    if (!engine->board->undo()) return engine->fail(NIHILO_BAD_MOVE, "there is no move to undo");
    engine->judge();
    return NIHILO_OK;
}

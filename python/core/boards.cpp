// Games and boards. Each call holds the interpreter's lock throughout, so threads may share a board.
#include <fmt/core.h>

#include "data/formats.h"
#include "data/game_list.h"
#include "protocols/board_text.h"
#include "task.h"

namespace nihilo::python {
namespace {

py::list list_games() {
    py::list games;
    for (const ListedGame& listed : listed_games()) {
        const Result<const Rules*> rules = look_up_game(listed.name);
        if (!rules) continue;
        const GameInfo& info = (*rules)->info();
        games.append(py::make_tuple(info.name, decoded(info.title), info.family,
                                    py::make_tuple(info.side_names[0], info.side_names[1])));
    }
    return games;
}

/// With what was changed in the position to accept it, if anything.
std::pair<std::unique_ptr<Board>, std::string> parse_board(GameHandle game, const std::string& text) {
    const Rules& rules = game.rules;
    return {require(rules.parse(text, Notation::plain)), rules.position_note(text, Notation::plain)};
}

std::unique_ptr<Board> random_start(GameHandle game, std::uint64_t seed) {
    const Rules& rules = game.rules;
    Random random(seed);
    return rules.info().plays_from_random_start ? rules.random_start(random) : rules.start();
}

std::vector<std::string> legal_moves(const Board& board) {
    std::vector<std::string> texts;
    if (board.verdict().over()) return texts;
    for (const MoveCode move : board.legal_moves()) texts.push_back(board.move_text(move, Notation::plain));
    return texts;
}

/// The position where the game began, and the moves since.
std::pair<std::string, std::vector<std::string>> history(const Board& board) {
    const std::unique_ptr<Board> replay = board.rewound();
    std::string start = replay->position_text(Notation::plain);
    std::vector<std::string> texts;
    for (const MoveCode move : board.moves()) {
        texts.push_back(replay->move_text(move, Notation::plain));
        if (!replay->play(move)) break;
    }
    return {std::move(start), std::move(texts)};
}

/// All of them, or none.
void play_moves(Board& board, const std::vector<std::string>& moves) {
    const std::size_t before = board.moves().size();
    try {
        for (const std::string& text : moves) {
            require_ongoing(board);
            if (!board.play(require(board.parse_typed_move(text)))) throw InputError(text + " is not legal");
        }
    } catch (const InputError&) {
        while (board.moves().size() > before) board.undo();
        throw;
    }
}

std::string undo_move(Board& board) {
    if (board.moves().empty()) throw InputError("there is no move to undo");
    const MoveCode move = board.moves().back();
    board.undo();
    return board.move_text(move, Notation::plain);
}

py::list pieces_on(const Board& board) {
    py::list pieces;
    for (const Diagram::Cell& cell : board.diagram().cells) {
        if (!cell.piece.empty()) pieces.append(py::make_tuple(cell.name, cell.piece, index(cell.side)));
    }
    return pieces;
}

py::dict hand_of(const Board& board, int side) {
    const Diagram diagram = board.diagram();
    py::dict hand;
    for (const Diagram::Held& held : diagram.hands.at(side)) {
        if (held.count > 0) hand[py::str(held.piece)] = held.count;
    }
    return hand;
}

/// The game's own count cannot be stopped, so it is given only the last few plies.
std::uint64_t count_sequences(Board& board, int depth, StopToken stop) {
    if (depth <= 3) return board.perft(depth);
    std::uint64_t count = 0;
    for (const MoveCode move : board.legal_moves()) {
        stop.check();
        if (!board.play(move)) continue;
        count += count_sequences(board, depth - 1, stop);
        board.undo();
    }
    return count;
}

std::unique_ptr<Task> start_perft(const Board& board, int depth) {
    return start_task([copy = std::shared_ptr(board.clone()), depth](const TaskContext& context) {
        return parcel_of(count_sequences(*copy, depth, context.monitor.stop));
    });
}

}  // namespace

void require_ongoing(const Board& board) {
    if (const Verdict verdict = board.verdict(); verdict.over())
        throw InputError(fmt::format("the game is over: {}", verdict.reason));
}

void bind_games(py::module_& module) {
    py::class_<GameHandle>(module, "Game")
        .def("name", [](GameHandle game) { return game.rules.info().name; })
        .def("definition",
             [](GameHandle game) { return py::bytes(std::string(game.rules.info().definition)); });
    module.def("games", list_games);
    module.def("game_named",
               [](const std::string& name) { return GameHandle{*require(look_up_game(name))}; });
    module.def("stored_game", [](const std::string& name, const std::string& definition) {
        return GameHandle{*require(stored_game({name, definition}))};
    });
    module.def("meet_game_of", [](const std::string& path) { game_of_file(path); });
    module.def("add_rules_file", [](const std::string& path) { return add_rules_file(path); });
    module.def("add_rules_text", [](const std::string& text) { return add_rules_text(text, "text"); });
}

void bind_boards(py::module_& module) {
    py::class_<Board>(module, "Board")
        .def("game", [](const Board& board) { return GameHandle{board.rules()}; })
        .def("clone", &Board::clone)
        .def("position", [](const Board& board) { return board.position_text(Notation::plain); })
        .def("mover", [](const Board& board) { return index(board.mover()); })
        .def("key", &Board::hash)
        .def("forced", &Board::forced)
        .def("verdict",
             [](const Board& board) {
                 const Verdict verdict = board.verdict();
                 return std::pair(static_cast<int>(verdict.outcome), verdict.reason);
             })
        .def("legal_moves", legal_moves)
        .def("history", history)
        .def("play", play_moves)
        .def("undo", undo_move)
        .def("record_text",
             [](const Board& board, const std::string& move) {
                 return board.move_text(require(board.parse_typed_move(move)), Notation::record);
             })
        .def("pieces", pieces_on)
        .def("hand", hand_of)
        .def("drawing", [](const Board& board) { return board_text(board); })
        .def("perft", start_perft);
    module.def("start", [](GameHandle game) { return game.rules.start(); });
    module.def("random_start", random_start);
    module.def("parse_board", parse_board);
}

}  // namespace nihilo::python

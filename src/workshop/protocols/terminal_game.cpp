#include "protocols/terminal_game.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "protocols/board_text.h"
#include "protocols/dialect.h"
#include "protocols/input_line.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::string_view terminal_help = R"(Type a move, or one of these:
  moves       list the legal moves
  hint        ask for a good move
  undo        take back your last move
  side NAME   play that side from here on
  level N     set the engine's strength, from 1 to 10
  flip        turn the board round
  fen [TEXT]  show the position as text, or set it
  new         start again
  help        show this list
  quit        leave
)";

class MoveTimer final : public Observer {
public:
    std::int64_t elapsed_milliseconds() override {
        return static_cast<std::int64_t>(watch_.seconds() * 1000);
    }

private:
    Stopwatch watch_;
};

class TerminalGame {
public:
    TerminalGame(const Board& start, const EngineSetup& setup, const TerminalSettings& settings,
                 std::ostream& output)
        : session_(start.rules(), setup), board_(start.clone()), settings_(settings), output_(output) {
        style_.colour = settings.colour;
        seat(settings.person);
    }

    void run(std::istream& input) {
        output_ << fmt::format("{}, level {}. You play {}. Type a move, or help.\n", info().title,
                               session_.setup().level, name_of(settings_.person));
        carry_on();
        while (output_ << "> " << std::flush) {
            const std::optional<InputLine> line = read_input_line(input);
            if (!line) break;
            const std::string command = lower_case(command_of(line->text));
            try {
                if (line->overlong) throw InputError(std::string(overlong_line_error));
                if (command == "quit" || command == "exit" || command == "resign") return;
                const std::string_view argument = trim(std::string_view(line->text).substr(command.size()));
                if (!command.empty() && !execute(command, argument)) play_typed(line->text);
            } catch (const InputError& error) {
                output_ << error.what() << '\n';
            }
        }
        output_ << '\n';
    }

private:
    const GameInfo& info() const { return board_->rules().info(); }
    std::string_view name_of(Side side) const { return info().side_names[index(side)]; }

    bool execute(std::string_view command, std::string_view argument) {
        if (command == "help" || command == "?") {
            output_ << terminal_help;
        } else if (command == "moves") {
            list_moves();
        } else if (command == "hint") {
            require_ongoing();
            output_ << "Try " << describe(search(max_level).best_move()) << ".\n";
        } else if (command == "level") {
            const EngineOption option = session_option("level", Setting::level, session_);
            if (!argument.empty()) set_option(option, argument);
            output_ << "Level " << session_.setup().level << ".\n";
        } else if (command == "fen" && argument.empty()) {
            output_ << board_->position_text(Notation::plain) << '\n';
        } else if (change_board(command, argument)) {
            carry_on();
        } else {
            return false;
        }
        return true;
    }

    bool change_board(std::string_view command, std::string_view argument) {
        if (command == "undo") {
            undo();
        } else if (command == "flip") {
            style_.flipped = !style_.flipped;
        } else if (command == "side") {
            seat(parse_side(board_->rules(), argument));
        } else if (command == "new") {
            board_ = board_->rewound();
            session_.forget_searches();
        } else if (command == "fen") {
            board_ = require(board_->rules().parse(argument, Notation::plain));
            const std::string note = board_->rules().position_note(argument, Notation::plain);
            if (!note.empty()) output_ << "Note: " << note << '\n';
        } else {
            return false;
        }
        return true;
    }

    void seat(Side person) {
        settings_.person = person;
        style_.flipped = person != board_->diagram().bottom;
    }

    void require_ongoing() const {
        if (board_->verdict().over()) throw InputError("The game is over. Type new, undo or quit.");
    }

    void play_typed(std::string_view text) {
        require_ongoing();
        const Result<MoveCode> move = board_->parse_typed_move(text);
        if (!move || !board_->play(*move)) throw InputError(move.error().message + ". Type moves, or help.");
        carry_on();
    }

    void undo() {
        std::unique_ptr<Board> earlier = board_->clone();
        do {
            if (!earlier->undo()) throw InputError("You have no move to take back.");
        } while (earlier->mover() != settings_.person);
        board_ = std::move(earlier);
    }

    void list_moves() {
        std::vector<std::string> moves;
        for (const MoveCode move : board_->legal_moves())
            moves.push_back(board_->move_text(move, Notation::plain));
        std::ranges::sort(moves);
        output_ << fmt::format("{}\n", fmt::join(moves, " "));
    }

    std::string describe(MoveCode move) const {
        const std::string plain = board_->move_text(move, Notation::plain);
        const std::string record = board_->move_text(move, Notation::record);
        return plain == record ? plain : fmt::format("{} ({})", plain, record);
    }

    const SearchResult& search(int level) {
        Limits limits{.hard_milliseconds = settings_.milliseconds};
        if (board_->legal_moves().size() == 1) limits.depth = 1;
        Handicap(session_.rules().info(), strength_of_level(level)).apply(limits);
        MoveTimer timer;
        return session_.engine().search(*board_, limits, &timer);
    }

    /// Lets the engine move if it is its turn, and shows how the game then stands.
    void carry_on() {
        if (!board_->verdict().over() && board_->mover() != settings_.person) {
            const MoveCode move = session_.choose(search(session_.setup().level)).moves[0];
            output_ << fmt::format("{} plays {}.\n", name_of(board_->mover()), describe(move));
            if (!board_->play(move)) throw std::logic_error("the search chose an illegal move");
        }
        output_ << '\n' << board_text(*board_, style_) << '\n' << standing() << '\n';
    }

    std::string standing() const {
        const Verdict verdict = board_->verdict();
        if (!verdict.over()) return fmt::format("{} to move.", name_of(board_->mover()));
        if (verdict.outcome == Outcome::draw) return fmt::format("Draw: {}.", verdict.reason);
        const Side winner = verdict.outcome == Outcome::first_wins ? Side::first : Side::second;
        return fmt::format("{} wins: {}.", name_of(winner), verdict.reason);
    }

    Session session_;
    std::unique_ptr<Board> board_;
    TerminalSettings settings_;
    BoardStyle style_;
    std::ostream& output_;
};

}  // namespace

Side parse_side(const Rules& rules, std::string_view text) {
    const std::string word = lower_case(text);
    const auto& names = rules.info().side_names;
    if (word == "first" || word == "sente" || word == lower_case(names[0])) return Side::first;
    if (word == "second" || word == "gote" || word == lower_case(names[1])) return Side::second;
    throw InputError(fmt::format("{} is not a side; use {}, {}, first or second", quote(text),
                                 lower_case(names[0]), lower_case(names[1])));
}

void play_in_terminal(const Board& start, const EngineSetup& setup, const TerminalSettings& settings,
                      std::istream& input, std::ostream& output) {
    TerminalGame(start, setup, settings, output).run(input);
}

}  // namespace nihilo

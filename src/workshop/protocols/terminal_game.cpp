#include "protocols/terminal_game.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "protocols/board_text.h"
#include "protocols/dialect.h"
#include "protocols/input_line.h"
#include "protocols/saved_game.h"
#include "system/errors.h"
#include "system/letters.h"

namespace nihilo {
namespace {

constexpr std::string_view terminal_help = R"(Type a move, or one of these:
  moves       list the legal moves
  hint        ask for a good move
  undo        take back your last move
  side NAME   play that side from here on
  level N     set the engine's strength, from 1 to 10, such as 3 or 3.5
  elo N       set it by rating, in chess
  save FILE   save the game; add --force to replace another file
  load FILE   go on from a saved game; add N for the file's Nth game
  flip        turn the board round
  fen [TEXT]  show the position as text, or set it
  new         start again
  help        show this list
  quit        leave
)";

/// A name with spaces needs no quotes, but a file manager that pastes one may add them.
Path typed_path(std::string_view text) {
    text = trim(text);
    if (text.size() > 1 && (text[0] == '"' || text[0] == '\'') && text.ends_with(text[0]))
        text = text.substr(1, text.size() - 2);
    if (text.empty()) throw InputError("Name a file.");
    return text;
}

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
        if (settings.strength) set_strength(*settings.strength);
    }

    void run(std::istream& input) {
        output_ << fmt::format("{}, level {}. {}You play {}. Type a move, or help.\n", info().title, level(),
                               rating_sentence(), name_of(settings_.person));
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
            } catch (const std::runtime_error& error) {  // A full disk must not end an unsaved game.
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
            give_hint();
        } else if (command == "level" || command == "elo") {
            if (!argument.empty())
                set_strength(command == "elo" ? parse_rating(info(), argument) : parse_level(argument));
            output_ << trim(fmt::format("Level {}. {}", level(), rating_sentence())) << '\n';
        } else if (command == "save") {
            save(argument);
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
        } else if (command == "load") {
            load(argument);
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

    void set_strength(Strength strength) {
        session_.set_level(max_level);
        session_.most_strength = strength;
    }
    double level() const { return session_.strength().value / 100.0; }
    /// Empty where there is no rating to give.
    std::string rating_sentence() const {
        const int rating = rating_at(info(), session_.strength());
        return rating == 0 ? "" : fmt::format("That is about {} Elo. ", (rating + 25) / 50 * 50);
    }

    void save(std::string_view argument) {
        constexpr std::string_view force = "--force";
        const bool forced = argument.starts_with(force) || argument.ends_with(force);
        if (forced)
            argument = argument.substr(argument.starts_with(force) ? force.size() : 0,
                                       argument.size() - force.size());
        const Path path = typed_path(argument);
        save_game(path, *board_, settings_.person, level(), forced ? Existing::replace : Existing::refuse);
        output_ << "Saved in " << path.string() << ".\n";
    }

    void load(std::string_view argument) {
        const std::size_t space = argument.rfind(' ');
        std::error_code absent;
        const bool is_whole_name =
            space == argument.npos || std::filesystem::exists(typed_path(argument), absent);
        const std::optional<std::int64_t> number =
            is_whole_name ? std::nullopt : parse_integer(argument.substr(space + 1));
        LoadedGame game = load_game(typed_path(number ? argument.substr(0, space) : argument),
                                    board_->rules(), number.value_or(1));
        board_ = std::move(game.board);
        session_.forget_searches();
        seat(game.person);
        output_ << game.note;
    }

    void give_hint() {
        require_ongoing();
        const ScoreScale& scale = session_.scale();
        const Variation& best = search({info(), full_strength}).variations[0];
        output_ << "Try " << describe(best.moves[0]) << ". ";
        if (is_mate(best.score)) {
            output_ << fmt::format("You {} in {}.\n", best.score > draw_score ? "win" : "lose",
                                   (plies_to_mate(best.score).value + 1) / 2);
            return;
        }
        const Chances chances = scale.chances(best.score);
        output_ << fmt::format("Your score is then {:+.2f}: {:.0f}% to win, and {:.0f}% to draw.\n",
                               scale.displayed(best.score).value / 100.0, chances.win / 10.0,
                               chances.draw / 10.0);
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

    const SearchResult& search(const Handicap& handicap, int depth = max_depth) {
        Limits limits{.depth = depth, .hard_milliseconds = settings_.milliseconds};
        handicap.apply(limits);
        MoveTimer timer;
        return session_.engine().search(*board_, limits, &timer);
    }

    /// Lets the engine move if it is its turn, and shows how the game then stands.
    void carry_on() {
        if (!board_->verdict().over() && board_->mover() != settings_.person) {
            const int depth = board_->legal_moves().size() == 1 ? 1 : max_depth;
            const MoveCode move = session_.choose(search(session_.handicap(), depth)).moves[0];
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

Strength parse_level(std::string_view text) {
    const double level = parse_decimal(trim(text)).value_or(0);
    if (level < min_level || level > max_level)
        throw InputError(fmt::format("{} is not a level from {} to {}", quote(text), min_level, max_level));
    return Strength(static_cast<int>(std::lround(level * 100)));
}

Strength parse_rating(const GameInfo& game, std::string_view text) {
    const int lowest = rating_at(game, min_strength);
    const int highest = rating_at(game, strength_of_level(max_level - 1));
    if (lowest == 0) throw InputError(fmt::format("{} has no Elo ratings; give a level", game.title));
    const std::int64_t rating = parse_integer(trim(text)).value_or(0);
    if (rating < lowest || rating > highest)
        throw InputError(fmt::format("{} is not an Elo rating from {} to {}", quote(text), lowest, highest));
    return strength_for_rating(game, static_cast<int>(rating));
}

void play_in_terminal(const Board& start, const EngineSetup& setup, const TerminalSettings& settings,
                      std::istream& input, std::ostream& output) {
    TerminalGame(start, setup, settings, output).run(input);
}

}  // namespace nihilo

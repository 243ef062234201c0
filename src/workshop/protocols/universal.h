// What UCI and USI, its offspring, say alike: the greeting, options, positions, limits and info lines.
#pragma once

#include <map>

#include "protocols/dialect.h"

namespace nihilo {

class UniversalDialect : public EngineDialect {
public:
    Signal signal_of(Words words) const override;

protected:
    struct Vocabulary {
        std::string name;                  ///< Which also begins `...ok` and `...newgame`.
        std::string_view position_format;  ///< The word before a position.
        std::string_view file_type;        ///< Of an option.
        int plies_per_mate_step;
        char first_side;  ///< The letter before `time` and `inc`.
    };

    UniversalDialect(const Connection& connection, Vocabulary vocabulary);

    /// Offers these options, and the search's numbers too if the setup asks for them.
    void offer(std::vector<EngineOption> options);

    virtual void go(Words arguments) = 0;
    /// What to add to the error for a position that was refused.
    virtual std::string advice_on(std::string_view /*position*/) const { return ""; }

    /// What is wrong gets an error line and is left out, since the client still waits for a move.
    SearchRequest parse_go(Words arguments);
    void say_best_move(std::span<const std::string> line);

private:
    void execute(std::string_view command, std::string_view line) override;
    bool sets_option(std::string_view command) const override { return command == "setoption"; }
    bool sets_position(std::string_view command) const override { return command == "position"; }
    std::string pong() const override { return "readyok"; }
    std::string finding_line(const Finding& finding) const override;
    std::string error_line(std::string message) const override { return "info string error: " + message; }
    void say_note(std::string_view text) override { say("info string note: " + std::string(text)); }

    void greet();
    std::string type_text(const EngineOption& option) const;
    void change_option(Words arguments);
    void set_position(Words arguments);
    void count_moves(Words arguments);
    SearchRequest request_from(const std::map<std::string_view, std::int64_t>& numbers) const;

    Vocabulary vocabulary_;
};

}  // namespace nihilo

// What an engine remembers between commands, whatever the protocol: its game, position, network and settings.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>

#include "players/tuning.h"
#include "protocols/game_choice.h"
#include "search/engine.h"
#include "search/levels.h"
#include "search/score_scale.h"
#include "system/machine.h"

namespace nihilo {

/// How an engine begins, before its client sets any option.
struct EngineSetup {
    /// Turns the name of a network into an evaluation for a game, or throws an InputError.
    std::function<Evaluation(const std::string&, const Rules&)> find_net;
    std::string net = "default";
    int level = max_level;
    std::uint64_t seed = 1;
    Tuning tuning;
    bool lists_parameters = false;  ///< Each number of the search is shown as an option.
    int threads = 1;
    int cores = core_count();
    bool game_is_named = true;  ///< By the user. Otherwise a network may bring another.
};

/// What a client should be told when its options take effect. Either may be empty.
struct Settlement {
    std::string error;
    std::string note;
};

/// A change that is refused throws an InputError, and leaves everything as it was. The exceptions are a
/// refused position and a refused game, which leave none: a move from the one before would be a wrong answer.
class Session {
public:
    static constexpr std::int64_t default_table_megabytes = 16;
    static constexpr int max_threads = 1024;

    Session(const Rules& rules, EngineSetup setup);

    const Rules& rules() const { return board_->rules(); }
    bool has_position() const { return has_position_ && !game_fault_; }
    /// Throws an InputError if there is none.
    void require_position() const;
    /// Out of date unless `has_position`.
    const Board& board() const { return *board_; }
    const EngineSetup& setup() const { return setup_; }
    /// Those asked for, but no more than there are cores. Extra ones would find nothing more, and would keep
    /// the thread that watches the clock waiting for its turn.
    int search_threads() const { return std::min(setup_.threads, setup_.cores); }
    /// Allocates it, if that has not been done yet.
    Engine& engine();
    /// Does now what would otherwise delay the first search.
    void get_ready();

    const GameChoice& choice() const { return choice_; }
    /// A change to it waits for `settle`.
    GameChoice& change_choice();
    /// Takes up the chosen game, with the default network if the client's is for another. The last position
    /// is read again by the new rules, which may refuse it.
    Settlement settle();

    /// Moves as the client writes them.
    std::string move_text(const Board& board, MoveCode move) const;
    Result<MoveCode> parse_move(const Board& board, std::string_view text) const;

    /// In the protocol's notation. No position means the start.
    void set_position(std::optional<std::string_view> position, std::span<const std::string_view> moves);
    void forget_position();
    /// A network for another game of the protocol waits for `settle`, since the variant may be named next.
    void set_net(const std::string& net);
    void set_table_megabytes(std::int64_t megabytes);
    void set_threads(int threads);
    const SearchParameters& parameters() const { return parameters_; }
    void set_parameter(const ParameterInfo& parameter, int value);
    void set_level(int level) { setup_.level = level; }
    void set_seed(std::uint64_t seed);
    void forget_searches();

    /// That of the rating, while it applies. Otherwise the lesser of the level and `most_strength`, so that a
    /// client may set either and leave the other at its default.
    Strength strength() const;
    Handicap handicap() const { return {rules().info(), strength()}; }
    /// The variation to play, of a search under that handicap.
    const Variation& choose(const SearchResult& result) { return handicap().choose(result, random_); }
    /// Measures it, if that has not been done since the game or the network changed.
    const ScoreScale& scale();

    int variations = 1;                       ///< How many the client wants to see.
    std::int64_t overhead_milliseconds = 10;  ///< Lost on each move between the engine and the clock.
    Strength most_strength = full_strength;
    int rating = 1500;
    bool plays_at_rating = false;  ///< Only if the first game has ratings. Its scale serves for any other.
    bool shows_chances = false;
    bool shows_raw_scores = false;  ///< The search's own, in place of displayed ones.

private:
    /// As the client wrote it.
    struct PositionText {
        std::optional<std::string> start;
        std::vector<std::string> moves;
    };

    /// Gives the reason, if it falls back on the default network.
    std::string set_game(const Rules& rules);
    void use_evaluation(Evaluation evaluation);
    Problem read_position();
    void allocate(std::int64_t megabytes, int threads);

    EngineSetup setup_;
    const GameInfo* first_game_;
    GameChoice choice_;
    bool is_settled_ = true;
    bool net_waits_ = false;
    Problem game_fault_;
    std::unique_ptr<Board> board_;
    std::optional<PositionText> position_text_ = PositionText{};
    bool has_position_ = true;
    Evaluation evaluation_;
    std::optional<ScoreScale> scale_;
    SearchParameters parameters_;
    Random random_;
    std::int64_t table_megabytes_ = default_table_megabytes;
    std::unique_ptr<Engine> engine_;
};

}  // namespace nihilo

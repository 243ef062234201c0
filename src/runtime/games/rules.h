// Any game behind one interface, for the workshop and the C library. Its calls are virtual, so they are
// made per move or per game, never per node.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/bytes.h"
#include "core/features.h"
#include "core/random.h"
#include "core/result.h"
#include "games/description.h"

namespace nihilo {

class Rules;
struct SearchParameters;

/// Stands for the C++ type behind a game, which many games may share. It needs no RTTI, which apps often turn
/// off.
struct GameType {
    char unused = 0;
};
template <class G>
inline GameType game_type;

/// A game in progress: where it began, and the moves since.
class Board {
public:
    virtual ~Board() = default;

    virtual const Rules& rules() const = 0;
    virtual std::unique_ptr<Board> clone() const = 0;

    virtual Side mover() const = 0;
    virtual std::uint64_t hash() const = 0;
    /// The mover is in check or must capture.
    virtual bool forced() const = 0;
    virtual Verdict verdict() const = 0;
    virtual std::vector<MoveCode> legal_moves() const = 0;

    /// False, with nothing changed, if the move is not legal.
    [[nodiscard]] virtual bool play(MoveCode move) = 0;
    /// False if no move has been played.
    virtual bool undo() = 0;
    virtual std::span<const MoveCode> moves() const = 0;
    /// A board at the position where this one began.
    virtual std::unique_ptr<Board> rewound() const = 0;

    virtual std::string position_text(Notation notation) const = 0;
    virtual Result<MoveCode> parse_move(std::string_view text, Notation notation) const = 0;
    /// In either notation. The error is that of the plain one.
    Result<MoveCode> parse_typed_move(std::string_view text) const {
        Result<MoveCode> plain = parse_move(text, Notation::plain);
        if (plain) return plain;
        Result<MoveCode> recorded = parse_move(text, Notation::record);
        return recorded ? recorded : plain;
    }
    /// Empty if the move is not legal.
    virtual std::string move_text(MoveCode move, Notation notation) const = 0;
    virtual PackedPosition pack() const = 0;
    virtual Diagram diagram() const = 0;
    /// Empty if the move is not legal.
    virtual MoveShape shape(MoveCode move) const = 0;
    virtual Snapshot snapshot() const = 0;

    /// The number of move sequences of that length.
    virtual std::uint64_t perft(int depth) const = 0;
};

/// A position of a replayed game.
struct ReplayedPly {
    Snapshot snapshot;
    bool quiet = false;  ///< It is not forced, and the move played from it is not noisy.
};

class Rules {
public:
    virtual const GameInfo& info() const = 0;
    virtual const GameType& type() const = 0;
    /// What an engine for this game starts with.
    virtual SearchParameters search_parameters() const = 0;

    virtual std::unique_ptr<Board> start() const = 0;
    /// Where a generated opening begins.
    virtual std::unique_ptr<Board> random_start(Random& random) const = 0;
    /// With the pieces in another order, or a `random_start` if the game has no such thing.
    virtual std::unique_ptr<Board> shuffled_start(Random& random) const = 0;
    virtual Result<std::unique_ptr<Board>> parse(std::string_view position, Notation notation) const = 0;
    /// What `parse` changes in the position to accept it, in words for the user. Usually empty.
    virtual std::string position_note(std::string_view position, Notation notation) const = 0;
    virtual Result<std::unique_ptr<Board>> unpack(ByteSpan position) const = 0;

    virtual Result<FeatureMap> feature_map(const FeatureSet& set) const = 0;
    /// Makes the attack facts fit the piece-squares again, after pieces other than kings were taken away, or
    /// any were moved.
    virtual void restate_attacks(Snapshot& position) const = 0;

    /// Replaces `plies` with the position before each move. MoveCode::none, for a position whose move is
    /// not known, may only come last. Attack facts take time, so they are listed only with `attacks`.
    virtual Problem replay(ByteSpan start, std::span<const MoveCode> moves, std::vector<ReplayedPly>& plies,
                           bool attacks = false) const = 0;

protected:
    ~Rules() = default;
};

// These know the built-in games, and then those that were added. A built-in game is either written in C++, or
// is a section of a rules file that is compiled at its first use. The user's own rules files are in the
// workshop's data/game_list.h.

std::vector<std::string_view> game_names();
/// By its name or a common alias.
Result<const Rules*> find_game(std::string_view name);
/// Null unless a game that is written in C++ has exactly that name.
const Rules* coded_game(std::string_view name);
const Rules& default_game();
/// This compiles every game, so it is not for a program's start.
std::span<const Rules* const> all_games();

/// Lists one more game, unless its name is taken. `add_game` in search/add_game.h is the whole step.
Problem list_game(const Rules& rules);

/// Whether a file with this label is for the game's family. Of games from rules files only the rules count,
/// and not the names.
bool suits(GameLabel label, const Rules& rules);
/// For a message about a label that does not suit: "'atomic'", or "other rules under the name 'atomic'".
std::string name_of_other(GameLabel label, const Rules& rules);

/// The built-in games that are written in C++.
std::span<const Rules* const> coded_built_in_games();

}  // namespace nihilo

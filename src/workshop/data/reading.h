// How other programs' files are read, and the account of what was left out of one and why.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "system/monitor.h"

namespace nihilo {

class Rules;
class Spool;

/// Whom a positive score favours. The first side is White in chess, and Black in shogi.
enum class ScoreView : std::uint8_t { mover, first_side };

/// A game is kept if both players' ratings lie within the bounds that are given, ends included.
struct RatingRange {
    std::optional<int> least;
    std::optional<int> most;

    bool is_open() const { return !least && !most; }
    bool holds(int rating) const {
        return rating >= least.value_or(rating) && rating <= most.value_or(rating);
    }
};

struct ReadingOptions {
    /// Refuse the file at its first bad record, which otherwise costs only that record.
    bool strict = false;
    /// Whose view engines' comments take. Without it, the signs of the scores tell.
    std::optional<ScoreView> score_view;
    /// A file whose records are sound but of no use is opened all the same, to be described.
    bool may_be_empty = false;
    /// Such a file may be empty too. Where each game has a file of its own, a bad game must cost only itself,
    /// so one with few records is never refused as a whole.
    bool in_folder = false;
    /// Watches the pass through the file that opens it.
    Monitor monitor;
    RatingRange ratings;
    /// For input that can be read only once. Without it, each such file has its own in the temporary folder.
    std::shared_ptr<Spool> spool;
    /// Called once another tool's file has shown its game, so that a caller can refuse before the long pass.
    std::function<void(const Rules&)> check_game;
};

/// Why a record (a game, a lone position or an opening) is left out.
enum class Skip : std::uint8_t {
    // The record is bad.
    malformed,
    cut_short,
    bad_position,
    illegal_move,
    null_move,
    other_game,
    too_long,
    contradicted_result,
    finished_opening,
    // The record is sound, but it is no training data.
    off_the_board,
    no_result,
    no_moves,
    rating,
    no_rating,
};

inline constexpr std::size_t skip_count = static_cast<std::size_t>(Skip::no_rating) + 1;

constexpr bool is_bad(Skip cause) {
    return cause < Skip::off_the_board;
}

/// In lower case with underscores, as in JSON.
std::string_view to_string(Skip cause);

/// Something that happens many times in a file: how often, and the first few.
struct Occurrences {
    static constexpr std::size_t most_named = 3;

    std::uint64_t count = 0;
    std::vector<std::string> first;  ///< Such as "line 12: 'Ke3' is not a legal move".

    void add(std::string_view place, std::string_view detail);
    /// Takes in those of another file, whose places get its `name`.
    void add(const Occurrences& other, std::string_view name);
};

/// All zero for Nihilo's own files, in which any fault is an error.
struct ReadingReport {
    std::string_view unit = "game";  ///< What the file's records are.
    std::uint64_t kept = 0;
    std::array<Occurrences, skip_count> skips;  ///< By cause.
    Occurrences mended;                         ///< Positions that were read with a change.
    Occurrences unread_comments;                ///< Comments on moves that gave no score, prose included.
    /// Games whose scores take another view than their writer usually does, by that view.
    std::array<std::uint64_t, 2> games_in_unusual_view{};
    std::uint64_t scores_of_unknown_view = 0;  ///< These are left out.
    Occurrences passed_over;                   ///< The files of a folder that are not data.

    const Occurrences& operator[](Skip cause) const { return skips[static_cast<std::size_t>(cause)]; }
    std::uint64_t skipped() const;
    /// Takes in the report of another file in the same folder.
    void add(const ReadingReport& other, std::string_view name);
    /// Sentences for the user, without the file's name. None if everything was read as it stands.
    std::vector<std::string> notes() const;
};

/// Fills in a report during the pass that opens a file, and decides when the whole file is refused.
class ReadingLog {
public:
    /// `unit` is a literal, such as "game".
    ReadingLog(std::string source, std::string_view unit, const ReadingOptions& options);

    void keep() { ++report.kept; }
    /// `place` is such as "line 12". Throws an InputError for a bad record, if reading is strict or if it is
    /// already plain that the file is mostly bad.
    void skip(Skip cause, std::string_view place, std::string_view detail);
    /// Throws an InputError that gives the causes, if nothing was kept or most records are bad.
    void finish() const;

    ReadingReport report;
    std::string_view advice;  ///< A sentence for the end of a refusal, where the fault may be the command's.
    /// The user picked one game out of a collection, so the others are not held against the file.
    bool other_games_are_expected = false;

private:
    [[noreturn]] void refuse(std::string_view why) const;

    std::string source_;
    bool strict_;
    bool may_be_empty_;
    bool in_folder_;
    std::uint64_t bad_ = 0;
};

}  // namespace nihilo

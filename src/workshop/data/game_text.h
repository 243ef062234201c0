// Games as the text that people and other programs exchange: PGN, PDN and CSA.
#pragma once

#include <functional>
#include <optional>

#include "data/move_comments.h"
#include "games/rules.h"

namespace nihilo {

/// A comment's score, before it is known whose view it takes.
struct WrittenScore {
    std::size_t ply = 0;  ///< Of the position that it scores, from 0.
    Side mover;           ///< In that position.
    Side writer;          ///< The side whose move the comment follows.
    ScoreStyle style;
    Score score;
};

struct LineRemark {
    std::int64_t line = 0;
    std::string text;
};

/// Why a game is left out.
struct GameFlaw {
    Skip cause;
    LineRemark remark;
};

/// How a game stands in the text that it was read from, for writing it back.
struct TextLayout {
    std::vector<std::size_t> moves;  ///< The offset of each move that was played.
    std::size_t end = 0;             ///< The offset past the game. The next one's text begins there.
    bool turned = false;             ///< As turned_notation.h describes.
    // PDN may set up a position in mid-game. That is read as two games, and these mark the first and second.
    bool goes_on = false;
    bool is_sequel = false;
};

struct TextGame {
    std::unique_ptr<Board> board;        ///< With the main line played. `rewound` gives its start.
    Outcome outcome = Outcome::ongoing;  ///< As recorded, or else as the rules have it. `ongoing` if unknown.
    std::int64_t line = 0;               ///< Where the game begins, from 1.
    TextLayout layout;

    /// The first fault in its text, position or moves. The board then has only the moves before it.
    std::optional<GameFlaw> fault;
    const Rules* named_rules = nullptr;  ///< If the fault is that its tag names these.
    /// Why its result is no training label. It can still serve as an opening.
    std::optional<GameFlaw> unusable_result;

    std::vector<WrittenScore> written_scores;
    std::vector<LineRemark> unread_comments;
    std::optional<LineRemark> mending;  ///< What was changed in its start position.
    bool by_nihilo = false;             ///< So the view of its scores is known.
    bool was_data = false;  ///< `convert` wrote it, so its result has been a training label before.
};

/// The Event of the games that `convert` writes.
inline constexpr std::string_view converted_event = "Nihilo convert";

using VisitGame = std::function<void(TextGame)>;

/// Which of a text's games are wanted. Any other counts as faulty, and its moves are not read.
struct GameFilter {
    RatingRange ratings;
    bool needs_tag = false;  ///< A game without a Variant tag is of chess, whatever is being read.
};

/// Reads the format that the game's records use, from text that `decode_text` has made uniform. Every game is
/// visited, a faulty one too, and reading goes on with the next.
void read_games(std::string_view text, const Rules& rules, const VisitGame& visit,
                std::int64_t first_line = 1, const GameFilter& filter = {});
/// Here the first fault is an InputError that names `source` and the line.
std::vector<TextGame> read_games(std::string_view text, const Rules& rules, const std::string& source);

struct MoveNote {
    Score score = no_score;  ///< For the mover.
    int depth = 0;
};

enum class Termination : std::uint8_t { by_rule, resignation, adjudication, crash, time_out, illegal_move };

/// What a record says besides the moves. Its texts may hold any characters.
struct GameCaption {
    std::string event = "?";
    std::string date = "????.??.??";
    std::string round = "?";
    std::array<std::string, 2> players{"?", "?"};  ///< By side.
    Outcome outcome = Outcome::ongoing;
    Termination termination = Termination::by_rule;
    Ending ending = Ending::by_rule;  ///< Which rule, for a game that one ended.
    std::string reason;               ///< For people to read.
    std::vector<MoveNote> notes;      ///< For the last moves. Those before them are the opening.
};

/// The board's moves as PGN, PDN 3.0 or CSA 3.0, whichever the game uses.
std::string write_game(const Board& board, const GameCaption& caption);

/// What stands between two games in one file.
std::string_view game_separator(const Rules& rules);

}  // namespace nihilo

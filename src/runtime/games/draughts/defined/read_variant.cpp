#include "games/draughts/defined/read_variant.h"

#include "core/text.h"
#include "games/draughts/position_formats.h"
#include "games/draughts/referee.h"

namespace nihilo::draughts {
namespace {

/// In moves of each side. The counters hold twice as many plies.
constexpr int max_move_rule = 127;

/// Like a chess-like game's, `maxFile` may be a letter.
int read_files(KeyReader& keys) {
    const KeyReader::Found found = keys.find("maxFile");
    const auto letter = found ? place_among("d e f g h i j", found.setting->value) : std::nullopt;
    return letter ? min_board_side + *letter : keys.number("maxFile", 8, min_board_side, max_board_side);
}

void read_board(KeyReader& keys, Variant& variant) {
    const int files = read_files(keys);
    const int ranks = keys.number("maxRank", 8, min_board_side, max_board_side);
    const bool orthogonal = keys.choice("board", "diagonal orthogonal") == 1;
    const bool dark_a1 = keys.flag("darkA1", true);
    const std::string size = std::to_string(files) + "x" + std::to_string(ranks);
    if (orthogonal && files * ranks > max_squares) {
        keys.refuse("maxFile maxRank board", "an orthogonal board has at most " +
                                                 std::to_string(max_squares) + " squares, so not " + size);
    } else if (orthogonal && !dark_a1) {
        keys.refuse("darkA1 board", "an orthogonal board uses every square, so darkA1 must be true");
    } else if (!orthogonal && (files + ranks) % 2 == 1) {
        keys.refuse("maxFile maxRank board", "a diagonal " + size +
                                                 " board differs for the two sides; make "
                                                 "the files and the ranks both even or both odd");
    } else {
        variant.grid = {files, ranks,
                        orthogonal ? Layout::orthogonal
                        : dark_a1  ? Layout::dark_a1
                                   : Layout::light_a1};
    }
}

void read_notation(KeyReader& keys, Variant& variant) {
    variant.black_starts = keys.choice("firstMove", "white black") == 1;
    variant.numbered = keys.choice("notation", "algebraic numeric") == 1;
    variant.first_square =
        static_cast<Corner>(keys.choice("firstSquare", "topLeft topRight bottomLeft bottomRight"));
    variant.capture_sign = "x:-"[keys.choice("captureSign", "x : -")];
}

/// Works from the last criterion to the first, each of which must outweigh all that follow it.
Priority read_priority(KeyReader& keys) {
    struct Criterion {
        Priority weights;
        int bits;  ///< Its part of a route's merit fits so many.
    };
    // By `value` a king is worth just under two men, so that n kings lie between 2n - 1 men and 2n.
    static constexpr std::array<Criterion, 5> criteria{{{{.per_piece = 1}, 6},
                                                        {{.per_king = 1}, 6},
                                                        {{.per_piece = 64, .per_king = 63}, 12},
                                                        {{.by_king = 1}, 1},
                                                        {{.early_kings = 1}, 32}}};
    if (!keys.find("capturePriority")) return most_pieces;
    std::vector<std::string_view> words = keys.list("capturePriority");
    std::reverse(words.begin(), words.end());
    Priority total;
    if (words.size() == 1 && lower_case(words[0]) == "none") return total;
    Bits used = 0;
    int shift = 0;
    for (const std::string_view word : words) {
        const auto place = place_among("pieces kings value byKing earlyKings", word);
        if (!place || (used & bit(*place)) != 0) break;
        used |= bit(*place);
        const auto& [weights, bits] = criteria[*place];
        total.per_piece += weights.per_piece << shift;
        total.per_king += weights.per_king << shift;
        total.by_king += weights.by_king << shift;
        total.early_kings += weights.early_kings << shift;
        shift += bits;
    }
    if (used == 0 || count_bits(used) != std::ssize(words)) {
        keys.refuse("capturePriority",
                    "expected none, or some of pieces, kings, value, byKing and earlyKings, "
                    "each at most once");
    }
    return total;
}

void read_moves(KeyReader& keys, Variant& variant) {
    variant.men_capture_backwards = keys.flag("menCaptureBackward", true);
    variant.men_capture_kings = keys.flag("menCaptureKings", true);
    variant.orthogonal_captures = keys.flag("orthogonalCaptures", false);
    variant.removes_at_once = keys.flag("removeAtOnce", false);
    variant.flying_kings = keys.flag("flyingKings", true);
    variant.kings_turn_back = keys.flag("kingsTurnBack", false);
    variant.landing = static_cast<Landing>(keys.choice("kingLanding", "anywhere behind behindLastKing"));
    variant.crowning = static_cast<Crowning>(keys.choice("crowning", "atEnd inPassing stops"));
    variant.priority = read_priority(keys);
    variant.king_run_limit = keys.number("kingMoveLimit", 0, 0, KingRun::longest);
    variant.route_limit = max_routes;

    if (variant.orthogonal_captures && !variant.grid.diagonal) {
        keys.refuse("orthogonalCaptures board", "orthogonalCaptures adds to those of a diagonal board only");
    }
    if (!variant.flying_kings) variant.landing = Landing::anywhere;
    variant.kings_turn_back &= variant.flying_kings && variant.removes_at_once;
    const bool captures_forward_only = variant.man_capture_count() == 2;
    if (captures_forward_only && variant.crowning == Crowning::stops) variant.crowning = Crowning::at_end;
}

void read_endings(KeyReader& keys, Variant& variant) {
    variant.goal = static_cast<Goal>(keys.choice("goal", "capture giveaway firstKing"));
    variant.reversible_limit = 2 * keys.number("nMoveRule", 25, 1, max_move_rule);
    variant.repetitions = keys.number("nFoldRule", 3, 0, 9);
    if (variant.repetitions == 1) keys.refuse("nFoldRule", "expected 0 for no such rule, or at least 2");
    variant.endings = static_cast<Endings>(keys.choice("endingDraws", "none international russian turkish"));

    std::size_t kings = 0;
    for (const std::string_view word : keys.list("kingsAgainstKing")) {
        const std::int64_t moves = parse_integer(word).value_or(-1);
        if (moves < 0 || moves > max_move_rule || kings == variant.kings_against_king.size()) {
            return keys.refuse("kingsAgainstKing", "expected up to three numbers from 0 to " +
                                                       std::to_string(max_move_rule) +
                                                       ", for 1, 2 and 3 kings");
        }
        variant.kings_against_king[kings++] = 2 * static_cast<int>(moves);
    }
}

/// Of `startFen` and the rows, that of the later section counts.
Result<Position> start_as_given(KeyReader& keys, Variant& variant) {
    const KeyReader::Found fen = keys.find("startFen");
    bool uses_fen = fen && !fen.setting->value.empty();
    for (const KeyReader::Found rows : {keys.find("menRows"), keys.find("emptyRows")}) {
        if (!uses_fen || !rows) continue;
        if (rows.section == fen.section) return Error{"give either startFen or the rows of men"};
        uses_fen = rows.section < fen.section;
    }
    variant.pieces_per_side = max_pieces_per_side;
    if (uses_fen) return read_fen(variant, fen.setting->value);

    const int half = variant.grid.ranks / 2;
    const int empty_rows = keys.number("emptyRows", 0, 0, max_board_side / 2 - 1);
    const int men_rows = keys.number("menRows", std::max(half - 1 - empty_rows, 1), 1, max_board_side / 2);
    if (empty_rows + men_rows > half) {
        return Error{"the rows do not fit twice on " + std::to_string(variant.grid.ranks) + " ranks"};
    }
    return rows_of_men(variant.grid, men_rows, empty_rows);
}

void read_start(KeyReader& keys, Variant& variant) {
    constexpr std::string_view start_keys = "startFen menRows emptyRows";
    const Result<Position> start = accept(variant, start_as_given(keys, variant));
    if (!start) return keys.refuse(start_keys, start.error().message);
    variant.start = *start;
    variant.start.counters = {};
    variant.pieces_per_side = std::max(count_bits(start->sides[0]), count_bits(start->sides[1]));
    if (start->sides[0] == 0 || start->sides[1] == 0) keys.refuse(start_keys, "each side needs a piece");
    if (const Verdict at_start = verdict(variant, {&variant.start, 1}); at_start.over()) {
        keys.refuse(start_keys, "the game is over before its first move: " + std::string(at_start.reason));
    }
}

/// A king is worth a man, and 18 for each move that it has on an empty board. That comes near the usual
/// values: 155 for an English king, 257 for a Russian one and 305 for an International one.
void derive_values(Variant& variant) {
    const Grid& grid = variant.grid;
    int moves = 0;
    for (const Square square : EachSquare{grid.squares}) {
        for (Direction direction = 0; direction < direction_count; ++direction) {
            const int reach = count_bits(grid.ray(square, direction));
            moves += variant.flying_kings ? reach : std::min(reach, 1);
        }
    }
    variant.king_value = variant.man_value + Score(18 * moves / grid.count);
    // Crowning wins, so the search must never prune it as too small a gain.
    if (variant.goal == Goal::first_king) variant.king_value = variant.man_value * max_pieces_per_side;
    if (variant.goal == Goal::giveaway) {
        variant.man_value = -variant.man_value;
        variant.king_value = -variant.king_value;
    }
}

}  // namespace

Variant read_variant(KeyReader& keys) {
    Variant variant;
    read_board(keys, variant);
    read_notation(keys, variant);
    read_moves(keys, variant);
    read_endings(keys, variant);
    if (!keys.problem()) read_start(keys, variant);
    derive_values(variant);
    return variant;
}

}  // namespace nihilo::draughts

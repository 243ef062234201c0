#include <algorithm>

#include "games/fairy/features.h"
#include "games/fairy/symmetry.h"

namespace nihilo::fairy {
namespace {

// A tally that is larger looks no different.
constexpr int most_hand_slots = 10;
constexpr int former_pawn_slots = 4;
constexpr int slots_for_promoted_pieces = 2;  ///< In a hand, where captured pieces stay promoted.

constexpr int no_plane = -1;
using PlanesByCell = std::array<int, 256>;

/// Numbers one side's planes on from `first`, and returns how many there are.
int number_planes(const Tables& tables, Side side, int first, PlanesByCell& planes) {
    const bool origins_matter = tables.marks_former_pawns || tables.spec.demotion;
    std::array<int, max_kinds + 1> by_kind{};
    by_kind.fill(no_plane);
    int next = first;
    for (const Cell mark : {Cell{0}, turned_over}) {
        for (Kind base = 0; base < tables.kinds; ++base) {
            const Cell cell = cell_of(side, base, mark);
            if (!tables.forms[cell] && (mark != 0 || !tables.forms[cell | was_pawn])) continue;
            int& of_kind = by_kind[tables.kind_of(cell)];
            if (of_kind == no_plane || origins_matter) planes[cell] = next++;
            if (of_kind == no_plane) of_kind = planes[cell];
        }
    }
    for (int cell = cell_of(side, 0); cell <= cell_of(side, cell_kind_bits, turned_over); ++cell) {
        if (planes[cell] == no_plane) planes[cell] = by_kind[tables.cells[cell].kind];
    }
    return next - first;
}

int hand_slots(const Tables& tables, Kind kind) {
    const Spec& spec = tables.spec;
    const int whites = spec.start.hands[0][kind];
    const int blacks = spec.start.hands[1][kind];
    if (!spec.captures_to_hand) return std::max(whites, blacks);
    if (kind == spec.king) return 0;
    int slots = whites + blacks;
    for (const Piece& piece : spec.start.board)
        slots += int{piece.kind != no_kind && tables.cells[tables.cell_of(piece)].in_hand == kind};
    const bool in_play = includes(tables.kinds_in_play[0] | tables.kinds_in_play[1], kind);
    return slots + (spec.keeps_promotion_in_hand && in_play ? slots_for_promoted_pieces : 0);
}

int slots_of(const Tables& tables, int tally) {
    const Spec& spec = tables.spec;
    if (tally == checks_tally)
        return spec.check_counting
                   ? std::clamp(std::max(spec.start.checks_to_win[0], spec.start.checks_to_win[1]), 0,
                                max_checks_to_win)
                   : 0;
    if (!tables.has_hands || !spec.drops) return 0;
    if (tally == former_pawns_tally)
        return tables.marks_former_pawns && !tables.pawn_promotions.empty() ? former_pawn_slots : 0;
    return tally < tables.kinds ? std::min(hand_slots(tables, static_cast<Kind>(tally)), most_hand_slots) : 0;
}

/// The input of each piece-square. Without a colour symmetry the inputs are White's planes, Black's planes,
/// White's other inputs, and Black's.
std::vector<std::int16_t> perspective_table(const Tables& tables, Side viewer, Turn turn) {
    const FeatureLayout& layout = tables.layout;
    const bool swaps = viewer == black && layout.second_side;
    const int on_board = (layout.planes[0] + layout.planes[1]) * tables.squares;
    const int in_tallies = layout.used - on_board - int{layout.marks_white};
    const int first_on_board = viewer == black && !swaps ? on_board : 0;
    const int first_in_tallies = layout.second_side ? on_board : 2 * on_board + index(viewer) * in_tallies;

    std::vector<std::int16_t> table(layout.used + tables.squares, FeatureMap::unused);
    const auto seen = [&](int place, int of) { return swaps ? (place + of / 2) % of : place; };
    for (int place = 0; place < on_board; ++place) {
        const int turned = place - place % tables.squares + turn.of(tables.spec, place % tables.squares);
        table[place] = static_cast<std::int16_t>(first_on_board + seen(turned, on_board));
    }
    for (int place = 0; place < in_tallies; ++place)
        table[on_board + place] = static_cast<std::int16_t>(first_in_tallies + seen(place, in_tallies));
    if (layout.marks_white && viewer == white)
        table[layout.used - 1] = static_cast<std::int16_t>(layout.used - 1);
    return table;
}

/// The usual buckets are the ranks from a side's own edge, and the last takes all the rest. So each map
/// refines the one before.
Problem settle_buckets(const Tables& tables, FeatureSet& set) {
    const Spec& spec = tables.spec;
    const bool can_mirror = tables.layout.mirrors && tables.anchor != no_kind;
    const bool suits = set.family == FeatureFamily::psq
                           ? set.king_buckets == 1
                           : set.family == FeatureFamily::psqhm && can_mirror && set.king_buckets >= 1 &&
                                 set.king_buckets <= spec.ranks;
    if (!suits) {
        return Error{can_mirror ? "this game's features are psq, psqhm, and psqhmN with up to " +
                                      std::to_string(spec.ranks) + " king buckets"
                                : "this game's only features are psq"};
    }
    std::vector<std::uint8_t>& map = set.bucket_map;
    if (map.empty()) {
        for (int square = 0; square < tables.squares && set.king_buckets > 1; ++square)
            map.push_back(static_cast<std::uint8_t>(std::min(spec.rank_of(square), set.king_buckets - 1)));
        return std::nullopt;
    }
    bool fits = std::ssize(map) == tables.squares;
    for (int square = 0; fits && square < tables.squares; ++square)
        fits = map[square] < set.king_buckets && map[square] == map[Turn{.files = true}.of(spec, square)];
    if (fits) return std::nullopt;
    return Error{"the king bucket map must give one of the buckets for each of " +
                 std::to_string(tables.squares) + " squares, and be the same on both wings"};
}

}  // namespace

void lay_out_features(Tables& tables) {
    FeatureLayout& layout = tables.layout;
    PlanesByCell planes;
    planes.fill(no_plane);
    layout.planes[0] = number_planes(tables, white, 0, planes);
    layout.planes[1] = number_planes(tables, black, layout.planes[0], planes);
    layout.used = (layout.planes[0] + layout.planes[1]) * tables.squares;

    int hand_slots = 0;
    int other_slots = 0;
    for (const Side side : both_sides) {
        for (int tally = 0; tally <= former_pawns_tally; ++tally) {
            const int count = slots_of(tables, tally);
            layout.slots[index(side)][tally] = {static_cast<PieceSquare>(layout.used), count};
            layout.used += count;
            (tally < max_kinds ? hand_slots : other_slots) += count;
            if (count > 0) layout.tallies.emplace_back(side, tally);
        }
    }
    layout.second_side = colour_symmetry(tables);
    layout.mirrors = has_mirror_symmetry(tables);
    layout.marks_white = layout.second_side && favours_a_side(tables.spec);
    layout.used += int{layout.marks_white};
    layout.most_listed =
        std::min(tables.piece_limit, tables.squares + hand_slots) + other_slots + int{layout.marks_white};
    for (int cell = 0; cell < std::ssize(planes); ++cell) {
        tables.cells[cell].first_piece_square =
            static_cast<PieceSquare>(planes[cell] == no_plane ? layout.used : planes[cell] * tables.squares);
    }
}

Result<FeatureMap> feature_map(const Tables& tables, const FeatureSet& set) {
    const Spec& spec = tables.spec;
    const FeatureLayout& layout = tables.layout;
    const int copies = layout.second_side ? 1 : 2;
    FeatureMap map{.set = set,
                   .buckets = set.king_buckets,
                   .bucket_size = copies * layout.used,
                   .max_pieces = tables.usual_pieces,
                   .max_piece_squares = layout.most_listed};
    if (Problem problem = settle_buckets(tables, map.set)) return *problem;
    for (int plane = 0; plane < copies * (layout.planes[0] + layout.planes[1]); ++plane)
        map.planes.push_back(plane * tables.squares);
    for (int square = 0; square < tables.squares; ++square)
        map.squares.push_back({spec.file_of(square), spec.rank_of(square)});

    const bool mirrors = set.family == FeatureFamily::psqhm;
    for (const Side side : both_sides) {
        const Turn turn = side == white ? Turn{} : layout.second_side.value_or(Turn{.ranks = true});
        const int first_table = static_cast<int>(map.tables.size());
        map.tables.push_back(perspective_table(tables, side, turn));
        if (mirrors) map.tables.push_back(perspective_table(tables, side, {!turn.files, turn.ranks}));
        for (int square = 0; square < tables.squares; ++square) {
            const Square own = turn.of(spec, square);
            const bool on_left_wing = spec.file_of(own) < spec.files / 2;
            map.perspectives[index(side)].push_back(
                {map.set.bucket_map.empty() ? std::uint8_t{0} : map.set.bucket_map[own],
                 static_cast<std::uint16_t>(first_table + int{mirrors && on_left_wing})});
        }
        if (includes(tables.kinds_in_play[0] & tables.kinds_in_play[1], tables.anchor))
            map.king_piece_squares[index(side)] =
                tables.cells[cell_of(side, tables.anchor)].first_piece_square;
    }
    return map;
}

}  // namespace nihilo::fairy

#include "games/fairy/tables.h"

#include <algorithm>
#include <cstddef>

#include "games/fairy/features.h"
#include "games/fairy/judgement.h"

namespace nihilo::fairy {
namespace {

/// A position may hold this many pieces even if the start has fewer.
constexpr int least_piece_limit = 32;

/// Gives the pawn its steps, and clears the rules that cannot apply.
Spec normalised(Spec spec) {
    if (spec.pawn != no_kind) {
        PieceSpec& pawn = spec.pieces[spec.pawn];
        pawn.moves = {{0, 1}};
        pawn.captures = {{-1, 1}, {1, 1}};
        pawn.initial_moves = {{0, 2, Step::Gait::lame}, {0, 3, Step::Gait::lame}};
    }
    if (spec.king != no_kind) spec.pieces[spec.king].promoted = no_kind;
    spec.free_drops = spec.free_drops && spec.drops;
    return spec;
}

/// The squares on which the piece may land, from each square.
BySquare allowed_targets(const Tables& tables, Side side, Kind kind) {
    const Spec& spec = tables.spec;
    const PieceSpec& piece = spec.pieces[kind];
    BySquare targets;
    for (int from = 0; from < tables.squares; ++from) {
        const bool keeps_to_file = spec.relative_rank(side, spec.rank_of(from)) < piece.sideways_rank;
        targets.add(from, piece.region[index(side)] & tables.geometry.board &
                              (keeps_to_file ? tables.geometry.files[spec.file_of(from)] : everywhere));
    }
    return targets;
}

void compile_initial_moves(const Tables& tables, Side side, PieceTables& piece) {
    const Spec& spec = tables.spec;
    const BySquare allowed = allowed_targets(tables, side, piece.kind);
    const bool is_pawn = piece.kind == spec.pawn;
    for (const Step& step : spec.pieces[piece.kind].initial_moves) {
        const SideSpec& rules = spec.of(side);
        const SquareSet origins =
            is_pawn && step.ranks == 3 ? rules.triple_step_region : rules.double_step_region;
        BySquare targets;
        for (const Square from : Each{origins & tables.geometry.board}) targets.add(from, allowed.at(from));
        piece.initial_moves.compile(spec, side, {&step, 1}, targets);
        piece.has_initial_moves = true;
    }
}

/// Some rules ask where a piece could go on an empty board, and take no notice of its region.
void compile_free_moves(const Tables& tables, Side side, PieceTables& piece) {
    const Spec& spec = tables.spec;
    BySquare anywhere;
    for (int from = 0; from < tables.squares; ++from) anywhere.add(from, tables.geometry.board);
    const auto free = std::make_unique<Movement>();
    free->compile(spec, side, spec.pieces[piece.kind].moves, anywhere);
    piece.free_reach = free->reach;
    if (piece.kind == spec.king) return;

    free->compile(spec, side, spec.pieces[piece.kind].initial_moves, anywhere);
    for (int from = 0; from < tables.squares; ++from) {
        piece.passing.add(from, free->reach.at(from) & ~piece.free_reach.at(from));
        if (spec.immobility_illegal && !piece.free_reach.at(from)) piece.stuck |= only(from);
    }
}

void compile_piece(Tables& tables, Side side, Kind kind) {
    const Spec& spec = tables.spec;
    const PieceSpec& given = spec.pieces[kind];
    PieceTables& piece = tables.pieces[2 * kind + index(side)];
    piece.kind = kind;
    piece.captures_as_it_moves = given.moves == given.captures;
    piece.shuns_own_kind = given.shuns_own_kind;
    piece.may_change_kind = kind != spec.king && (tables.promotes_as_pawn(side, kind) ||
                                                  given.promoted != no_kind || spec.demotion);
    piece.resets_clock = includes(spec.of(side).clock_kinds, kind);
    piece.region = given.region[index(side)] & tables.geometry.board;
    piece.drop_squares = piece.region & given.drop_region[index(side)];

    const BySquare targets = allowed_targets(tables, side, kind);
    piece.moves.compile(spec, side, given.moves, targets);
    piece.captures.compile(spec, side, given.captures, targets);
    compile_initial_moves(tables, side, piece);
    compile_free_moves(tables, side, piece);
    for (int from = 0; from < tables.squares; ++from) {
        for (const Square to : Each{piece.captures.reach.at(from)})
            tables.sources[index(side)][to].add(kind, only(from));
    }
    tables.has_unusual_attacks = tables.has_unusual_attacks || piece.captures.unusual;
}

void describe_cells(Tables& tables) {
    const Spec& spec = tables.spec;
    for (const Side side : both_sides) {
        for (Kind kind = 0; kind < tables.kinds; ++kind) {
            const auto describe = [&](Cell mark, Kind moves_as, Kind unpromoted) {
                if (moves_as == no_kind) return;
                const bool reverts = unpromoted != no_kind && !spec.keeps_promotion_in_hand;
                tables.cells[cell_of(side, kind, mark)] = {
                    .kind = moves_as,
                    .in_hand = reverts ? unpromoted : moves_as,
                    .piece = static_cast<std::uint8_t>(2 * moves_as + index(side))};
            };
            describe(0, kind, kind);
            describe(was_pawn, kind, spec.of(side).main_pawn);
            describe(turned_over, spec.pieces[kind].promoted, kind);
        }
    }
}

/// Adds the cell, and all that play can make of it.
void add_form(Tables& tables, Cell cell) {
    const Spec& spec = tables.spec;
    const Side side = side_of(cell);
    const CellFacts facts = tables.cells[cell];
    if (facts.kind == no_kind || tables.forms[cell]) return;
    tables.forms[cell] = true;
    tables.kinds_in_play[index(side)] |= only_kind(facts.kind);

    const bool has_zone = static_cast<bool>(spec.of(side).promotion_region & tables.geometry.board);
    if (has_zone || spec.drops_promoted) add_form(tables, cell_of(side, facts.kind, turned_over));
    if (has_zone && tables.promotes_as_pawn(side, facts.kind)) {
        for (const Kind kind : each_kind(spec.of(side).promotion_choices))
            add_form(tables, tables.cell_of({kind, side, true}));
    }
    if (spec.demotion) add_form(tables, cell_of(side, cell & cell_kind_bits));
    if (spec.captures_to_hand) add_form(tables, cell_of(opponent(side), facts.in_hand));
    if (spec.flips != Enclosing::none) add_form(tables, cell_of(opponent(side), facts.kind));
}

void survey_start(Tables& tables) {
    const Spec& spec = tables.spec;
    int pieces = 0;
    for (const Piece& piece : spec.start.board) {
        if (piece.kind == no_kind) continue;
        add_form(tables, tables.cell_of(piece));
        ++pieces;
    }
    for (const Side side : both_sides) {
        for (Kind kind = 0; kind < tables.kinds; ++kind) {
            const int held = spec.start.hands[index(side)][kind];
            if (held > 0 || spec.free_drops) add_form(tables, cell_of(side, kind));
            pieces += held;
        }
    }
    if (spec.free_drops) pieces = tables.squares;
    tables.usual_pieces = std::clamp(pieces, 1, tables.squares);
    tables.piece_limit = std::clamp(pieces, least_piece_limit, max_pieces);
}

/// The king, or else the first kind of which a side has just one, which it may not lose.
Kind find_anchor(const Tables& tables) {
    const Spec& spec = tables.spec;
    if (includes(tables.kinds_in_play[0] | tables.kinds_in_play[1], spec.king)) return spec.king;
    if (spec.extinction != Value::loss || spec.extinction_count != 0) return no_kind;
    Kinds royal =
        spec.extinction_kinds & ~spec.of(white).promotion_choices & ~spec.of(black).promotion_choices;
    for (const PieceSpec& piece : spec.pieces) royal &= ~only_kind(piece.promoted);
    for (const Kind kind : each_kind(royal)) {
        if (tables.count_at_start(white, kind) == 1 && tables.count_at_start(black, kind) == 1) return kind;
    }
    return no_kind;
}

void list_pawn_promotions(Tables& tables) {
    for (const Square from : Each{tables.geometry.board}) {
        std::array<Kinds, max_squares> choices{};
        for (const Side side : both_sides) {
            for (Kind kind = 0; kind < tables.kinds; ++kind) {
                if (!tables.promotes_as_pawn(side, kind)) continue;
                const SquareSet reach = tables.piece(side, kind).reach(from);
                for (const Square to : Each{reach & tables.spec.of(side).promotion_region})
                    choices[to] |= tables.spec.of(side).promotion_choices;
            }
        }
        for (const Square to : Each{tables.geometry.board}) {
            for (const Kind kind : each_kind(choices[to]))
                tables.pawn_promotions.push_back({from, to, Move::Type::pawn_promotion, kind});
        }
    }
}

/// Those that are enough for either side, by the rule in endings.cpp.
Kinds find_mating_kinds(const Tables& tables) {
    const Spec& spec = tables.spec;
    Kinds for_both = ~Kinds{0};
    for (const Side side : both_sides) {
        Kinds enough = 0;
        for (Kind kind = 0; kind < tables.kinds; ++kind) {
            if (spec.pieces[kind].mating_power == MatingPower::major && tables.can_threaten_king(side, kind))
                enough |= only_kind(kind);
        }
        if ((enough & spec.of(side).promotion_choices) != 0) enough |= spec.of(side).promoting_pawns;
        for_both &= enough;
    }
    return for_both;
}

void note_rules_in_force(Tables& tables) {
    const Spec& spec = tables.spec;
    tables.has_side_effects = spec.explosions || spec.flips != Enclosing::none;
    tables.vets_moves = !spec.checks_allowed || (spec.drops && !spec.drop_checks_allowed) ||
                        spec.pseudo_royal || spec.opposite_coloured != no_kind || spec.mutually_immune != 0;
    tables.has_connections = spec.connect_n > 0 || spec.connect_square > 0 || spec.collinear_n > 0;
    for (const SideSpec& side : spec.sides) {
        tables.has_passes = tables.has_passes || side.may_pass || side.passes_on_stalemate;
        tables.has_flags = tables.has_flags || side.flag_region;
        tables.has_connections = tables.has_connections || side.connect_regions[0];
        tables.castling_can_win = tables.castling_can_win || side.castling_wins[0] || side.castling_wins[1];
    }
    tables.has_finishes = spec.extinction != Value::none || spec.check_counting || spec.full_board_ends ||
                          tables.has_passes || tables.has_flags || tables.has_connections ||
                          tables.castling_can_win;
    tables.material_can_run_out = !spec.captures_to_hand &&
                                  (spec.extinction == Value::none || spec.pseudo_royal) &&
                                  (spec.n_fold_rule == 0 || spec.n_fold == Value::draw);
    tables.clock_limit = 2 * (spec.n_move_rule > 0 ? std::min(spec.n_move_rule, max_counter) : max_counter);
    tables.mating_kinds = find_mating_kinds(tables);
}

}  // namespace

Tables::Tables(Spec rules)
    : spec(normalised(std::move(rules))),
      squares(spec.squares()),
      kinds(static_cast<Kind>(spec.kinds())),
      wide(squares > 64),
      position_bytes(offsetof(Position, by_kind) + kinds * sizeof(SquareSet)),
      has_hands(!spec.free_drops && (spec.drops || spec.captures_to_hand)),
      marks_former_pawns(spec.captures_to_hand && !spec.keeps_promotion_in_hand),
      pieces(2 * kinds),
      piece_keys(pieces.size() * squares),
      geometry(spec) {
    Random random(1);
    for (std::uint64_t& key : piece_keys) key = random.next();
    for (const Side side : both_sides) {
        for (Kind kind = 0; kind < kinds; ++kind) compile_piece(*this, side, kind);
    }
    describe_cells(*this);
    survey_start(*this);
    anchor = find_anchor(*this);
    list_pawn_promotions(*this);
    note_rules_in_force(*this);
    judge_rules(*this);
    lay_out_features(*this);
}

Cell Tables::cell_of(const Piece& piece) const {
    if (piece.origin != no_kind) return fairy::cell_of(piece.side, piece.origin, turned_over);
    return fairy::cell_of(piece.side, piece.kind, piece.promoted && marks_former_pawns ? was_pawn : 0);
}

int Tables::count_at_start(Side side, Kind kind) const {
    const auto matches = [&](const Piece& piece) { return piece.kind == kind && piece.side == side; };
    return static_cast<int>(std::count_if(spec.start.board.begin(), spec.start.board.end(), matches));
}

bool Tables::can_threaten_king(Side side, Kind kind) const {
    const SquareSet kings_region =
        spec.king == no_kind ? geometry.board : piece(opponent(side), spec.king).region;
    const bool would_explode = spec.pseudo_royal && spec.explosions && includes(spec.extinction_kinds, kind);
    return kind != spec.king && !would_explode && (piece(side, kind).region & kings_region);
}

}  // namespace nihilo::fairy

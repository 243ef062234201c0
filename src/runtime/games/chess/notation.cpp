#include "games/chess/notation.h"

#include "core/text.h"
#include "games/chess/moves.h"

namespace nihilo::chess {
namespace {

constexpr std::array<std::string_view, kind_count> kind_names{"pawn", "knight", "bishop",
                                                              "rook", "queen",  "king"};

MoveList all_moves(const Position& position) {
    MoveList moves;
    add_noisy_moves(position, moves);
    add_quiet_moves(position, moves);
    return moves;
}

Square shown_target(Move move, Variant variant) {
    return move.type() == Move::castling && variant == Variant::standard ? move.king_target() : move.to();
}

/// As much of the origin as tells the move from others of the same kind of piece to the same square.
std::string san_origin(const Position& position, Move move) {
    Bits rivals = 0;
    for (const Move other : all_moves(position)) {
        if (other.to() == move.to() && position.kind_on(other.from()) == position.kind_on(move.from())) {
            rivals |= bit(other.from());
        }
    }
    rivals &= ~bit(move.from());
    std::string name = square_name(move.from());
    if (rivals == 0) return "";
    if ((rivals & file_bits(file_of(move.from()))) == 0) return name.substr(0, 1);
    if ((rivals & rank_bits(rank_of(move.from()))) == 0) return name.substr(1);
    return name;
}

/// What a SAN move says, with `no_kind` and every square for what it leaves open.
struct SanPattern {
    Kind kind = no_kind;
    Bits origins = ~Bits{0};
    Square target = Square::none;
    Kind promoted = no_kind;
    int castling_letters = 0;

    bool fits(const Position& position, Move move) const {
        if (move.type() == Move::castling) {
            const bool by_squares = count_bits(origins) == 1 && has(origins, move.from()) &&
                                    (target == move.to() || (target == move.king_target() &&
                                                             !has(king_attacks(move.from()), target)));
            return by_squares || castling_letters == (move.is_short() ? 2 : 3);
        }
        return move.to() == target && has(origins, move.from()) &&
               (kind == no_kind || kind == position.kind_on(move.from())) &&
               promoted == (move.type() == Move::promotion ? move.promoted() : no_kind);
    }
};

std::optional<SanPattern> read_san(std::string_view text) {
    if (text.ends_with("e.p.")) text.remove_suffix(4);
    std::string core;
    for (const char letter : text) {
        if (std::string_view("x:-=+#!?() ").find(letter) == std::string_view::npos) core += letter;
    }
    SanPattern pattern;
    if (core.find_first_not_of("O0o") == std::string::npos) {
        pattern.castling_letters = static_cast<int>(core.size());
        return pattern;
    }
    if (const std::size_t piece = piece_letters.find(core.back()); piece != std::string_view::npos) {
        pattern.promoted = static_cast<Kind>(piece % kind_count);
        core.pop_back();
    }
    if (core.size() < 2) return std::nullopt;
    pattern.target = parse_square(core.substr(core.size() - 2));
    core.resize(core.size() - 2);
    if (const std::size_t piece = core.empty() ? core.npos : piece_letters.find(core[0]);
        piece < kind_count) {
        pattern.kind = static_cast<Kind>(piece);
        core.erase(0, 1);
    } else if (core.size() < 2) {
        pattern.kind = pawn;
        if (core.empty()) pattern.origins = file_bits(file_of(pattern.target));
    }
    for (const char letter : core) {
        const bool is_file = letter >= 'a' && letter <= 'h';
        if (!is_file && (letter < '1' || letter > '8')) return std::nullopt;
        pattern.origins &= is_file ? file_bits(letter - 'a') : rank_bits(letter - '1');
    }
    return pattern;
}

int cell_of(Square square) {
    return index(relative(black, square));
}

}  // namespace

std::string to_uci(Move move, Variant variant) {
    std::string text = square_name(move.from()) + square_name(shown_target(move, variant));
    if (move.type() == Move::promotion) text += piece_letter(black, move.promoted());
    return text;
}

Result<Move> parse_uci(const Position& position, std::string_view text, Variant variant) {
    const std::string lower = lower_case(trim(text));
    for (const Move move : all_moves(position)) {
        if (lower == to_uci(move, variant) || lower == to_uci(move, Variant::chess960)) return move;
    }
    return Error{quote(text) + " is not a legal move"};
}

std::string to_san(const Position& position, Move move) {
    const Kind kind = position.kind_on(move.from());
    const bool captures = position.victim(move) != no_kind;
    std::string text;
    if (move.type() == Move::castling) {
        text = move.is_short() ? "O-O" : "O-O-O";
    } else {
        if (kind != pawn) text = piece_letter(white, kind) + san_origin(position, move);
        if (kind == pawn && captures) text = square_name(move.from()).substr(0, 1);
        text += (captures ? "x" : "") + square_name(move.to());
        if (move.type() == Move::promotion) text += {'=', piece_letter(white, move.promoted())};
    }
    const Position next = after(position, move);
    if (next.checkers != 0) text += has_legal_move(next) ? '+' : '#';
    return text;
}

Result<Move> parse_san(const Position& position, std::string_view text) {
    const std::optional<SanPattern> pattern = read_san(trim(text));
    MoveList fitting;
    for (const Move move : all_moves(position)) {
        if (pattern && pattern->fits(position, move)) fitting.push_back(move);
    }
    if (fitting.empty()) return Error{quote(text) + " is not a legal move"};
    if (fitting.size() == 1) return fitting[0];
    return Error{quote(text) + " is ambiguous: it may be " + to_san(position, fitting[0]) + " or " +
                 to_san(position, fitting[1])};
}

Diagram draw(const Position& position) {
    Diagram diagram;
    diagram.files = diagram.ranks = 8;
    diagram.cells.resize(64);
    for (const Square square : Squares{~Bits{0}}) {
        Diagram::Cell& cell = diagram.cells[cell_of(square)];
        cell.name = square_name(square);
        if (position.kind_on(square) == no_kind) continue;
        cell.side = position.side_on(square);
        cell.piece = kind_names[position.kind_on(square)];
        cell.label = piece_letter(cell.side, position.kind_on(square));
    }
    return diagram;
}

MoveShape shape_of(const Position& position, Move move, Variant variant) {
    MoveShape shape;
    shape.path = {cell_of(move.from()), cell_of(shown_target(move, variant))};
    if (position.victim(move) != no_kind) {
        shape.captures.push_back(cell_of(move.victim_square()));
    }
    if (move.type() == Move::promotion) shape.promotion = kind_names[move.promoted()];
    if (move.type() == Move::castling)
        shape.castling = {cell_of(move.king_target()), cell_of(move.to()), cell_of(move.rook_target())};
    return shape;
}

}  // namespace nihilo::chess

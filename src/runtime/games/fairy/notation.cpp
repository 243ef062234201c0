#include "games/fairy/notation.h"

#include <algorithm>

#include "core/text.h"
#include "games/fairy/fen.h"
#include "games/fairy/moves.h"

namespace nihilo::fairy {
namespace {

using MoveType = Move::Type;

bool is_pass_word(std::string_view text) {
    return text == "pass" || text == "0000" || text == "--" || text == "@@@@";
}

Error not_legal(std::string_view text) {
    return {quote(text) + " is not a legal move"};
}

/// SAN names a piece by its synonym, if it has one.
char san_letter(const Spec& spec, Kind kind) {
    const char synonym = spec.pieces[kind].synonym;
    return synonym != 0 ? static_cast<char>(synonym - 'a' + 'A') : piece_letter(spec, white, kind);
}

/// A position with its legal moves, which SAN needs in order to tell each from the others.
struct SanContext {
    SanContext(const Tables& compiled, const Position& current)
        : tables(compiled), spec(compiled.spec), position(current), setup(setup_of(compiled, current)) {
        add_legal_moves(tables, position, legal);
    }

    const Tables& tables;
    const Spec& spec;
    const Position& position;
    Setup setup;
    MoveList legal;

    Kind mover(Move move) const { return move.is_drop() ? move.kind : setup.board[move.from].kind; }

    /// As much of the origin as tells the move from its like by other pieces of the same kind.
    std::string origin(Move move, bool captures) const {
        std::string name = square_name(spec, move.from);
        if (mover(move) == spec.pawn && captures) return name.substr(0, 1);
        bool any = false;
        bool on_file = false;
        bool on_rank = false;
        for (const Move other : legal) {
            if (other.to != move.to || other.type != move.type || other.from == move.from) continue;
            if (mover(other) != mover(move) ||
                (move.type == MoveType::pawn_promotion && other.kind != move.kind))
                continue;
            any = true;
            on_file = on_file || spec.file_of(other.from) == spec.file_of(move.from);
            on_rank = on_rank || spec.rank_of(other.from) == spec.rank_of(move.from);
        }
        if (!any) return "";
        return !on_file ? name.substr(0, 1) : !on_rank ? name.substr(1) : name;
    }

    /// Whether another move brings the same kind of piece to the square, from the hand or from the same
    /// origin. Fairy-Stockfish writes the two alike. Here the one that turns over is written as in a FEN.
    bool has_twin(Move move) const {
        return std::any_of(legal.begin(), legal.end(), [&](Move other) {
            return other != move && other.to == move.to && other.kind == move.kind &&
                   (move.is_drop() ? other.is_drop() : other.from == move.from && other.changes_kind());
        });
    }

    /// Without the sign for check.
    std::string bare_text(Move move) const {
        if (move.type == MoveType::castling) return move.to > move.from ? "O-O" : "O-O-O";
        const std::string target = square_name(spec, move.to);
        if (move.type == MoveType::promoted_drop && has_twin(move))
            return std::string{'+', piece_letter(spec, white, move.kind_in_hand()), '@'} + target;
        if (move.is_drop()) return std::string{san_letter(spec, move.kind), '@'} + target;

        const bool captures = victim_square(tables, position, move) != no_square;
        std::string text(mover(move) == spec.pawn ? 0 : 1, san_letter(spec, mover(move)));
        text += origin(move, captures) + (captures ? "x" : "") + target;
        if (move.type == MoveType::promotion && has_twin(move))
            return text + "=+" + piece_letter(spec, white, mover(move));
        return move.changes_kind() ? text + '=' + piece_letter(spec, white, move.kind) : text;
    }
};

/// What a SAN move says, with `no_kind` or -1 for what it leaves open.
struct SanPattern {
    Kind kind = no_kind;
    int file = -1;
    int rank = -1;
    bool drops = false;
    Square target = no_square;
    Kind becomes = no_kind;

    bool fits(const SanContext& context, Move move) const {
        const Spec& spec = context.spec;
        if (move.to != target || move.is_drop() != drops || move.type == MoveType::castling) return false;
        const Kind mover = context.mover(move);
        const bool is_pawn = mover == spec.pawn || spec.pieces[mover].letter == 'p';
        if (kind == no_kind ? !is_pawn && (file < 0 || rank < 0) : kind != mover) return false;
        if (drops) return file < 0 && rank < 0;
        const int from_file = kind == no_kind && file < 0 && mover == spec.pawn ? spec.file_of(target) : file;
        return (from_file < 0 || from_file == spec.file_of(move.from)) &&
               (rank < 0 || rank == spec.rank_of(move.from)) &&
               becomes == (move.changes_kind() ? move.kind : no_kind);
    }
};

std::optional<SanPattern> read_pattern(const Spec& spec, std::string_view text) {
    SanPattern pattern;
    std::string core;
    for (const char letter : text) {
        pattern.drops = pattern.drops || letter == '@' || letter == '*';
        if (std::string_view("x:-=()@* ").find(letter) == std::string_view::npos) core += letter;
    }
    // A + before a letter means what that piece turns over to.
    const auto kind_named = [&](char letter, bool has_turned) {
        const Kind kind = kind_of_letter(spec, letter);
        return has_turned && kind != no_kind ? spec.pieces[kind].promoted : kind;
    };
    const std::size_t last_digit = core.find_last_of("0123456789");
    const std::size_t target_at = core.find_last_not_of("0123456789", last_digit);
    if (last_digit == std::string::npos || target_at == std::string::npos) return std::nullopt;

    std::string_view tail = std::string_view(core).substr(target_at);
    pattern.target = take_square(spec, tail);
    if (!tail.empty()) {
        pattern.becomes = kind_named(tail.back(), tail.size() == 2);
        if (pattern.becomes == no_kind || tail.size() != (tail[0] == '+' ? 2U : 1U)) return std::nullopt;
    }

    std::string_view head = std::string_view(core).substr(0, target_at);
    const std::size_t letter_at = head.starts_with('+') ? 1 : 0;
    if (head.size() > letter_at && (pattern.drops || head[letter_at] != to_lower(head[letter_at]))) {
        pattern.kind = kind_named(head[letter_at], letter_at == 1);
        if (pattern.kind == no_kind) return std::nullopt;
        head.remove_prefix(letter_at + 1);
    }
    if (!head.empty() && head[0] >= 'a' && head[0] <= 'z') {
        pattern.file = head[0] - 'a';
        head.remove_prefix(1);
    }
    if (head.empty()) return pattern;
    const std::int64_t rank = parse_integer(head).value_or(0);
    if (rank < 1 || rank > spec.ranks) return std::nullopt;
    pattern.rank = static_cast<int>(rank - 1);
    return pattern;
}

std::string_view without_remarks(std::string_view text) {
    const auto cut_signs = [&] { text = text.substr(0, text.find_last_not_of("+#!? ") + 1); };
    cut_signs();
    if (text.ends_with("e.p.")) text.remove_suffix(4);
    cut_signs();
    return text;
}

/// The wing that O-O or O-O-O names, in any spelling; or -1.
int castling_wing(std::string_view text) {
    if (text.find_first_not_of("O0o-") != std::string_view::npos) return -1;
    const auto letters = std::ssize(text) - std::count(text.begin(), text.end(), '-');
    return letters == 2 ? kingside : letters == 3 ? queenside : -1;
}

}  // namespace

Square shown_target(const Tables& tables, const Position& position, Move move) {
    if (move.type != MoveType::castling || tables.spec.chess960) return move.to;
    const Square target = castling_targets(tables.spec, position.mover, move).king;
    MoveList legal;
    add_legal_moves(tables, position, legal);
    const bool is_also_a_step = std::any_of(legal.begin(), legal.end(), [&](Move other) {
        return other.from == move.from && other.to == target &&
               (other.type == MoveType::plain || other.type == MoveType::pass);
    });
    return is_also_a_step ? move.to : target;
}

std::string to_uci(const Tables& tables, const Position& position, Move move) {
    const Spec& spec = tables.spec;
    const std::string target = square_name(spec, shown_target(tables, position, move));
    if (move.is_drop()) {
        const std::string sign = move.type == MoveType::promoted_drop ? "+" : "";
        return sign + piece_letter(spec, white, move.kind_in_hand()) + '@' + target;
    }
    std::string text = square_name(spec, move.from) + target;
    if (move.type == MoveType::pawn_promotion) text += spec.pieces[move.kind].letter;
    if (move.type == MoveType::promotion) text += '+';
    if (move.type == MoveType::demotion) text += '-';
    return text;
}

Result<Move> parse_uci(const Tables& tables, const Position& position, std::string_view text) {
    std::string wanted = lower_case(trim(text));
    std::replace(wanted.begin(), wanted.end(), '*', '@');
    if (wanted.ends_with('=')) wanted.pop_back();  // Shogi's way to decline a promotion.
    MoveList legal;
    add_legal_moves(tables, position, legal);
    for (const Move move : legal) {
        if (lower_case(to_uci(tables, position, move)) == wanted) return move;
    }
    for (const Move move : legal) {
        if (move.type == MoveType::pass && is_pass_word(wanted)) return move;
        if (move.type != MoveType::castling) continue;
        for (const Square target : {move.to, castling_targets(tables.spec, position.mover, move).king}) {
            if (square_name(tables.spec, move.from) + square_name(tables.spec, target) == wanted) return move;
        }
    }
    return not_legal(text);
}

std::string to_san(const Tables& tables, const Position& position, Move move) {
    std::string text = SanContext(tables, position).bare_text(move);
    const Position next = after(tables, position, move);
    if (next.checkers) text += has_legal_move(tables, next) ? '+' : '#';
    return text;
}

Result<Move> parse_san(const Tables& tables, const Position& position, std::string_view text) {
    const SanContext context(tables, position);
    const std::string_view bare = without_remarks(trim(text));
    const std::optional<SanPattern> pattern = read_pattern(tables.spec, bare);
    std::vector<Move> fitting;
    for (const Move move : context.legal) {
        if (move.type == MoveType::pass && is_pass_word(bare)) return move;
        if (move.type == MoveType::castling &&
            castling_wing(bare) == (move.to > move.from ? kingside : queenside))
            return move;
        if (pattern && pattern->fits(context, move)) fitting.push_back(move);
    }
    if (fitting.empty()) return not_legal(text);
    for (const Move move : fitting) {
        if (fitting.size() == 1 || context.bare_text(move) == bare) return move;
    }
    return Error{quote(text) + " is ambiguous: it may be " + context.bare_text(fitting[0]) + " or " +
                 context.bare_text(fitting[1])};
}

}  // namespace nihilo::fairy

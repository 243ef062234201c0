// The five draughts games. Each joins the same parts, compiled for its own rules (see variant.h).
#pragma once

#include "games/draughts/evaluation.h"
#include "games/draughts/features.h"
#include "games/draughts/info.h"
#include "games/draughts/move_formats.h"
#include "games/draughts/moves.h"
#include "games/draughts/position_formats.h"
#include "games/draughts/referee.h"
#include "games/draughts/search_parameters.h"
#include "games/game.h"

namespace nihilo {
namespace draughts {

template <const Variant& V, const GameInfo& Info>
struct Draughts : Moves<V>, Referee<V>, MoveFormats<V>, Features<V>, Evaluation<V> {
    using Position = draughts::Position;
    using Move = draughts::Move;
    using MoveList = draughts::MoveList;

    static constexpr const GameInfo& info = Info;
    static constexpr SearchTraits traits() {
        return {.piece_to_count = 4 * 64,
                .from_to_count = 64 * 64,
                .captured_count = 4,
                .quiescence_plies = 8,
                .extend_single_reply = true,
                .zugzwang_is_common = true,
                .table_in_quiescence = false};
    }
    static SearchParameters search_parameters() { return draughts::search_parameters; }

    static Side mover(const Position& position) { return position.mover; }

    /// Three words mix faster than keys could be kept up to date, and a move that is never hashed costs
    /// nothing.
    static std::uint64_t hash(const Position& position) {
        const bool other_rules = V.endings == Endings::turkish && position.plays_on_with_one_each;
        return mix(position.sides[0], 0) ^ mix(position.sides[1], 1) ^
               mix(position.all_kings, 2 + index(position.mover)) ^ (other_rules ? scramble(5) : 0);
    }
    static std::uint64_t structure_hash(const Position& position) {
        return mix(position.men(Side::first), 0) ^ mix(position.men(Side::second), 1);
    }

    static Result<Position> parse_position(std::string_view text, Notation notation) {
        return accept(notation == Notation::protocol ? read_hub_position(V, text) : read_fen(V, text));
    }
    static std::string position_text(const Position& position, Notation notation) {
        return notation == Notation::protocol ? write_hub_position(V, position) : write_fen(V, position);
    }
    static PackedPosition pack(const Position& position) { return write_packed(V, position); }
    static Result<Position> unpack(ByteSpan bytes) { return accept(read_packed(V, bytes)); }
    static Diagram diagram(const Position& position) { return draw_diagram(V, position); }

    static bool forced(const Position& position) { return position.must_capture; }
    static bool is_noisy(const Position& position, Move move) {
        return move.captured != 0 || crowns(V, position, move);
    }
    static Score gain(const Position& position, Move move) {
        const Score promotion = crowns(V, position, move) ? V.king_value - man_value : Score();
        return value_on(V, position, move.captured) + promotion;
    }
    /// Recaptures are compulsory and land anywhere, so only the search can settle them.
    static bool see_at_least(const Position& position, Move move, Score threshold) {
        return gain(position, move) >= threshold;
    }
    static int target(Move move) { return index(move.to); }
    static int piece_to(const Position& position, Move move) {
        return plane_of(position.mover, position.is_king(move.from)) * 64 + index(move.to);
    }
    static int captured(const Position& /*position*/, Move move) {
        return std::min(count_bits(move.captured), traits().captured_count - 1);
    }

private:
    static std::uint64_t mix(Bits squares, int role) {
        static constexpr std::array salts{scramble(1), scramble(2), scramble(3), scramble(4)};
        return scramble(squares + salts[role]);
    }
    static Result<Position> accept(const Result<Position>& read) {
        if (!read) return read.error();
        const Position position = Referee<V>::completed(*read);
        if (position.must_capture && Moves<V>::count_moves(position) == MoveList::capacity) {
            return Error{"pieces: the mover has more than " + std::to_string(MoveList::capacity - 1) +
                         " different captures, which is the most that a move list is sure to hold"};
        }
        return position;
    }
};

}  // namespace draughts

struct English : draughts::Draughts<draughts::english, draughts::english_info> {};
struct International : draughts::Draughts<draughts::international, draughts::international_info> {};
struct Brazilian : draughts::Draughts<draughts::brazilian, draughts::brazilian_info> {};
struct Russian : draughts::Draughts<draughts::russian, draughts::russian_info> {};
struct Turkish : draughts::Draughts<draughts::turkish, draughts::turkish_info> {};

}  // namespace nihilo

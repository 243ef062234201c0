// Breakthrough, as an example of adding a game: see docs/adding-a-game.md. Each side has two rows of men
// on a chessboard. A man steps straight or diagonally forward, and captures diagonally. The first to reach
// the far rank wins, and a side with no move loses.
#pragma once

#include "core/bits.h"
#include "core/text.h"
#include "games/game.h"

namespace nihilo {

struct Breakthrough {
    struct Position {
        std::array<Bits, 2> men;  ///< By side. Squares run from a1 = 0 to h8 = 63.
        Side mover;
    };
    struct Move {
        std::uint8_t from;
        std::uint8_t to;
        bool operator==(const Move&) const = default;
    };
    using MoveList = FixedList<Move, 16 * 3>;
    using Line = std::span<const Position>;

    static constexpr auto samples = std::to_array<std::string_view>({
        "bbbbbbbbbbbbbbbb................................wwwwwwwwwwwwwwww w",
        "bbbbbbbbbbb..bbb...bb......................ww...www..wwwwwwwwwww w",
        "bb.bb.bb.b.bb.b...b..b.....b........w.....w..w...w.ww.w.ww.ww.ww b",
        ".bb..bb............b.........b....w.........w............ww..ww. w",
    });
    static constexpr GameInfo info{.name = "breakthrough",
                                   .family = "breakthrough",
                                   .title = "Breakthrough",
                                   .side_names = {"White", "Black"},
                                   .protocol = Protocol::uci,
                                   .protocol_variant = "Breakthrough",
                                   .record_format = RecordFormat::pgn,
                                   .record_variant = "Breakthrough",
                                   .result_texts = {"0-1", "1/2-1/2", "1-0"},
                                   .recipe = "draughts",
                                   .sample_positions = samples};
    static constexpr SearchTraits traits{.arrival_count = 128,
                                         .route_count = 4096,
                                         .victim_count = 2,
                                         .quiescence_plies = 16,
                                         .extend_single_reply = false,
                                         .zugzwang_is_common = false};

    static Bits ours(const Position& p) { return p.men[index(p.mover)]; }
    static Bits theirs(const Position& p) { return p.men[index(opponent(p.mover))]; }
    static bool is_lost(const Position& p) {
        return (theirs(p) & (p.mover == Side::first ? 0xFF : 0xFFULL << 56)) != 0;
    }
    static std::string square_name(int square) { return {char('a' + square % 8), char('1' + square / 8)}; }
    static PieceSquare piece_square(Side side, int square) {
        return static_cast<PieceSquare>(64 * index(side) + square);
    }

    static bool is_legal(const Position& p, int from, int to) {
        const int sideways = to % 8 - from % 8;
        const Bits blockers = sideways == 0 ? ours(p) | theirs(p) : ours(p);
        return to >= 0 && to < 64 && (ours(p) & bit(from)) != 0 && !is_lost(p) && sideways * sideways <= 1 &&
               to / 8 - from / 8 == (p.mover == Side::first ? 1 : -1) && (blockers & bit(to)) == 0;
    }
    static void add_moves(const Position& p, Bits targets, MoveList& moves) {
        for (const int from : EachBit<>{ours(p)}) {
            for (const int step : {7, 8, 9}) {
                const int to = p.mover == Side::first ? from + step : from - step;
                if (is_legal(p, from, to) && (targets & bit(to)) != 0)
                    moves.push_back({std::uint8_t(from), std::uint8_t(to)});
            }
        }
    }
    static Result<Position> checked(const Position& p) {
        if ((p.men[0] & p.men[1]) != 0) return Error{"board: two men share a square"};
        if (count_bits(p.men[0]) > 16 || count_bits(p.men[1]) > 16)
            return Error{"board: a side has over 16 men"};
        return p;
    }

    // Rules
    static Position start() { return {{0xFFFF, 0xFFFFULL << 48}, Side::first}; }
    static Position random_start(Random& /*random*/) { return start(); }
    static Side mover(const Position& p) { return p.mover; }
    static std::uint64_t hash(const Position& p) {
        return scramble(scramble(p.men[0]) ^ p.men[1]) + index(p.mover);
    }
    static void legal_moves(const Position& p, MoveList& moves) { add_moves(p, ~Bits{0}, moves); }
    static Position play(Position p, Move move) {
        p.men[index(p.mover)] ^= bit(move.from) | bit(move.to);
        p.mover = opponent(p.mover);
        p.men[index(p.mover)] &= ~bit(move.to);
        return p;
    }
    static Verdict verdict(Line line) {
        MoveList moves;
        legal_moves(line.back(), moves);
        return moves.empty() ? Verdict{win_for(opponent(line.back().mover)), "breakthrough"} : Verdict{};
    }

    // Notation: 64 letters from a8 to h1, a space, and the mover's letter. Moves read a2a3.
    static std::string position_text(const Position& p, Notation /*notation*/) {
        std::string text(64, '.');
        for (const Side side : both_sides) {
            for (const int square : EachBit<>{p.men[index(side)]}) text[square ^ 56] = "wb"[index(side)];
        }
        return text + ' ' + "wb"[index(p.mover)];
    }
    static Result<Position> parse_position(std::string_view text, Notation /*notation*/) {
        const auto words = split_words(text);
        if (words.size() != 2 || words[0].size() != 64 || words[0].find_first_not_of("wb.") != text.npos) {
            return Error{"board: expected 64 of the letters w, b and ., and then the side to move"};
        }
        if (words[1] != "w" && words[1] != "b") return Error{"side to move: expected w or b"};
        Position p{{}, words[1] == "w" ? Side::first : Side::second};
        for (int cell = 0; cell < 64; ++cell) {
            if (words[0][cell] != '.') p.men[words[0][cell] == 'b' ? 1 : 0] |= bit(cell ^ 56);
        }
        return checked(p);
    }
    static std::string move_text(const Position& /*p*/, Move move, Notation /*notation*/) {
        return square_name(move.from) + square_name(move.to);
    }
    static Result<Move> parse_move(const Position& p, std::string_view text, Notation notation) {
        MoveList moves;
        legal_moves(p, moves);
        for (const Move move : moves) {
            if (move_text(p, move, notation) == trim(text)) return move;
        }
        return Error{quote(text) + " is not a legal move"};
    }
    static PackedPosition pack(const Position& p) {
        PackedPosition bytes;
        bytes.resize(16);
        std::memcpy(bytes.begin(), p.men.data(), 16);
        bytes.push_back(static_cast<std::uint8_t>(p.mover));
        return bytes;
    }
    static Result<Position> unpack(ByteSpan bytes) {
        if (bytes.size() != 17 || bytes[16] > 1) return Error{"not a packed position"};
        return checked({ByteReader(bytes).get<std::array<Bits, 2>>(), both_sides[bytes[16]]});
    }
    static MoveCode encode(const Position& /*p*/, Move move) { return static_cast<MoveCode>(route(move)); }
    static std::optional<Move> decode(const Position& p, MoveCode code) {
        const int from = static_cast<int>(code) % 64;
        const int to = static_cast<int>(code) / 64;
        return is_legal(p, from, to) ? std::optional(Move{std::uint8_t(from), std::uint8_t(to)})
                                     : std::nullopt;
    }
    static Diagram diagram(const Position& p) {
        Diagram picture{.files = 8, .ranks = 8};
        for (const char letter : position_text(p, Notation::plain).substr(0, 64)) {
            const std::string name = square_name(static_cast<int>(picture.cells.size()) ^ 56);
            picture.cells.push_back(letter == '.'
                                        ? Diagram::Cell{name}
                                        : Diagram::Cell{name, "man", {letter}, both_sides[letter == 'b']});
        }
        return picture;
    }
    static MoveShape shape(const Position& p, Move move) {
        return {{move.from ^ 56, move.to ^ 56}, std::vector<int>(victim(p, move), move.to ^ 56)};
    }

    // Features: the viewer's men, then the other side's, seen from the viewer's end.
    static Result<FeatureMap> feature_map(const FeatureSet& set) {
        if (set != FeatureSet{}) return Error{"Breakthrough's features are psq"};
        FeatureMap map{.bucket_size = 128, .max_pieces = 32, .planes = {0, 64}};
        for (int square = 0; square < 64; ++square) map.squares.push_back({square % 8, square / 8});
        for (const Side side : both_sides) {
            map.perspectives[index(side)] = {{.table = static_cast<std::uint16_t>(index(side))}};
            std::vector<std::int16_t>& table = map.tables.emplace_back();
            for (int i = 0; i < 128; ++i) table.push_back(static_cast<std::int16_t>(i ^ (120 * index(side))));
        }
        return map;
    }
    static void list_piece_squares(const Position& p, PieceSquares& piece_squares) {
        for (const Side side : both_sides) {
            for (const int square : EachBit<>{p.men[index(side)]})
                piece_squares.push_back(piece_square(side, square));
        }
    }
    static void list_changes(const Position& p, Move move, Changes& changes) {
        changes.removed.push_back(piece_square(p.mover, move.from));
        changes.added.push_back(piece_square(p.mover, move.to));
        if (is_noisy(p, move)) changes.removed.push_back(piece_square(opponent(p.mover), move.to));
    }
    static KingSquares king_squares(const Position& /*p*/) { return {}; }
    static int piece_count(const Position& p) { return count_bits(p.men[0] | p.men[1]); }
    static Score material(const Position& p) {
        return Score(100 * (count_bits(ours(p)) - count_bits(theirs(p))));
    }

    // Search. Men only go forward, so nothing repeats.
    static bool forced(const Position& /*p*/) { return false; }
    static void noisy_moves(const Position& p, MoveList& moves) { add_moves(p, theirs(p), moves); }
    static void quiet_moves(const Position& p, MoveList& moves) { add_moves(p, ~theirs(p), moves); }
    static bool is_noisy(const Position& p, Move move) { return (theirs(p) & bit(move.to)) != 0; }
    static MoveHandle handle(Move move) { return static_cast<MoveHandle>(route(move)); }
    static std::optional<Move> find_move(const Position& p, MoveHandle handle) {
        return decode(p, static_cast<MoveCode>(handle));
    }
    static Score gain(const Position& p, Move move) { return Score(100 * victim(p, move)); }
    static bool exchange_reaches(const Position& p, Move move, Score threshold) {
        return gain(p, move) >= threshold;
    }
    static int arrival(const Position& p, Move move) { return piece_square(p.mover, move.to); }
    static int route(Move move) { return 64 * move.to + move.from; }
    static int victim(const Position& p, Move move) { return is_noisy(p, move) ? 1 : 0; }
    static std::uint64_t structure_hash(const Position& p) { return piece_count(p); }
    static int lookback(const Position& /*p*/) { return 0; }
    static std::optional<Score> score_by_rule(Line line, Ply ply) {
        return is_lost(line.back()) ? std::optional(loss_in(ply)) : std::nullopt;
    }
    static Score score_without_moves(const Position& /*p*/, Ply ply) { return loss_in(ply); }
};

static_assert(Game<Breakthrough>);

}  // namespace nihilo

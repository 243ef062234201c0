// What a game tells the rest of the program about itself: names, protocol, and how to draw it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/fixed_list.h"
#include "core/game_label.h"
#include "core/side.h"
#include "games/calibration.h"

namespace nihilo {

/// A legal move of a known position, unique among that position's moves and never 0. Data files store
/// it, so a game's coding never changes.
enum class MoveCode : std::uint16_t { none };

/// A position in a game's own compact bytes. Data files store it, so the layout never changes.
using PackedPosition = FixedList<std::uint8_t, 160>;

enum class Notation : std::uint8_t {
    plain,     ///< FEN, PDN FEN or SFEN, with UCI, PDN or USI moves.
    record,    ///< As in saved games: SAN, PDN or CSA.
    protocol,  ///< As between an engine and its GUI. It differs from `plain` for Hub only.
};

enum class Protocol : std::uint8_t { uci, usi, hub };
enum class RecordFormat : std::uint8_t { pgn, pdn, csa };

/// How a match makes its openings, unless told otherwise: random plies, and then the lead that it keeps.
struct MatchOpenings {
    int plies = 8;
    int min_lead = 0;
    int max_lead = 150;
};

/// Only the name is required.
struct GameInfo {
    std::string_view name;           ///< As on the command line.
    std::string_view family = name;  ///< Games of one family share networks. It is the name of one of them.
    std::string_view title = name;
    std::array<std::string_view, 2> side_names{"White", "Black"};
    Protocol protocol = Protocol::uci;
    /// What the protocol calls this game. Empty for UCI's and USI's own.
    std::string_view protocol_variant = name;
    RecordFormat record_format = RecordFormat::pgn;
    std::string_view record_variant = title;  ///< PGN's Variant tag or PDN's GameType tag, or empty.
    std::array<std::string_view, 3> result_texts{"0-1", "1/2-1/2", "1-0"};  ///< In a record, by Outcome.
    std::string_view recipe = "default";                                    ///< The recipe that suits it.
    /// From all phases, for `bench` and the tests. Without any, `bench` takes some from seeded random games.
    std::span<const std::string_view> sample_positions;
    MatchOpenings match_openings;
    bool plays_from_random_start = false;  ///< As Chess960 does. Otherwise those starts are for training.
    /// The rules file that defines the game and needs no other. Empty for a game that is written in C++.
    /// Networks, data and runs carry it.
    std::string_view definition;
    const Calibration* calibration = &default_calibration;

    /// What the networks of its family record.
    constexpr GameLabel label() const { return {family, definition}; }
};

/// A position, for drawing.
struct Diagram {
    struct Cell {
        std::string name;   ///< As in move text. Empty for a square that is never played on.
        std::string piece;  ///< Its kind in lower case, such as "knight". Empty if there is none.
        std::string label;  ///< One or two characters for a terminal, which tell the sides apart.
        Side side = Side::first;
    };
    struct Held {
        std::string piece;
        std::string label;
        int count = 0;
    };

    int files = 0;
    int ranks = 0;
    bool chequered = true;
    Side bottom = Side::first;  ///< The side that is drawn at the bottom.
    std::vector<Cell> cells;    ///< Row by row, from the top left.
    std::array<std::vector<Held>, 2> hands;
    std::array<std::vector<int>, 2> goals;  ///< The cells that each side wins by reaching, in some games.
    std::array<int, 2> checks_to_win{};     ///< What each side still needs, or 0 if checks are not counted.
};

/// A move, for drawing and clicking. Squares are indices into `Diagram::cells`.
struct MoveShape {
    /// The origin, then each landing square. A drop has only its target, and a pass has nothing.
    std::vector<int> path;
    std::vector<int> captures;  ///< In the order taken.
    std::string promotion;      ///< The kind of piece that the mover becomes, or empty.
    std::string drop;           ///< The kind of piece dropped, or empty.
    std::vector<int> castling;  ///< Where the king lands, and the rook's origin and target; or empty.
};

}  // namespace nihilo

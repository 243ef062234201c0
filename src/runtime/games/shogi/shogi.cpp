#include "games/shogi/shogi.h"

#include "core/text.h"
#include "games/shogi/csa.h"
#include "games/shogi/names.h"
#include "games/shogi/sfen.h"

namespace nihilo {
namespace {

constexpr std::array<std::string_view, 6> shogi_samples{
    "lnsgkgsnl/1r5b1/ppppppppp/9/9/9/PPPPPPPPP/1B5R1/LNSGKGSNL b - 1",
    "ln1g1k1nl/1r4gb1/p2p1sspp/2p1ppp2/1p7/2PPP1P2/PPS1GP1PP/1BG2S1R1/LN1K3NL b - 25",
    "ln1g3nl/1ks1gr3/1ppp1sbpp/p3ppp2/7P1/P1P1P1P2/1P1PSP2P/1BK1GS1R1/LN1G3NL w - 30",
    "lr5nl/3g1kg2/2n1ppsp1/p1pps1p1p/1p5P1/P1PPSPP1P/1PS1P1N2/2GK1G3/LN5RL b Bb 41",
    "l6nl/5+P1gk/2np1S3/p1p4Pp/3P2Sp1/1PPb2P1P/P5GS1/R8/LN4bKL w RGgsn5p 80",
    "l2+R4l/1K+P2+B3/2+P1G2p1/p3S3p/2p6/P4s2P/4+p1+n2/5g1k1/L3+r3L b BGS2N5Pgsn4p 151",
};

constexpr Calibration shogi_calibration{.skills = {100, 208, 365, 568, 721, 806, 892, 987, 1100},
                                        .draw_percent = 2,
                                        .classical_scale = 600,
                                        .lead_percent = 165};

}  // namespace

constexpr GameInfo Shogi::info{
    .name = "shogi",
    .family = "shogi",
    .title = "Shogi",
    .side_names = shogi::side_names,
    .protocol = Protocol::usi,
    .protocol_variant = "",
    .record_format = RecordFormat::csa,
    .record_variant = "",
    .recipe = "shogi",
    .sample_positions = shogi_samples,
    .calibration = &shogi_calibration,
};

Result<Shogi::Position> Shogi::parse_position(std::string_view text, Notation notation) {
    return notation == Notation::record ? shogi::parse_csa(text) : shogi::parse_sfen(text);
}

std::string Shogi::position_text(const Position& position, Notation notation) {
    return notation == Notation::record ? shogi::csa_text(position) : shogi::sfen_text(position);
}

Result<Shogi::Move> Shogi::parse_move(const Position& position, std::string_view text, Notation notation) {
    text = trim(text);
    const bool csa = notation == Notation::record;
    const auto move = csa ? shogi::read_csa_move(position, text) : shogi::read_usi_move(text);
    if (!move) {
        return Error{quote(text) + " is not a move; moves look like " +
                     (csa ? "+7776FU or -0055KA" : "7g7f, 8h2b+ or P*5e")};
    }
    if (!shogi::is_legal(position, *move) || (csa && shogi::csa_text(position, *move) != text)) {
        return Error{quote(text) + " is not legal in " + shogi::sfen_text(position)};
    }
    return *move;
}

std::string Shogi::move_text(const Position& position, Move move, Notation notation) {
    return notation == Notation::record ? shogi::csa_text(position, move) : shogi::usi_text(move);
}

}  // namespace nihilo

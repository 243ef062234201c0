#include "games/chess/chess.h"

namespace nihilo::chess {
namespace {

constexpr auto standard_samples = std::to_array<std::string_view>({
    "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1",
    "r1bqk2r/pp2bppp/2nppn2/8/3NP3/2N1B3/PPP1BPPP/R2QK2R w KQkq - 2 8",
    "r1bq1rk1/pp1nbppp/2p2n2/3p2B1/3P4/2NBP3/PPQ1NPPP/R3K2R b KQ - 5 9",
    "r2q1rk1/1b2bppp/p1np1n2/1p2p3/3PP3/1B3N1P/PP1N1PP1/R1BQR1K1 b - - 0 14",
    "2kr3r/ppqn1pp1/2pbpn1p/7P/3P4/3Q1NN1/PPPB1PP1/2KR3R w - - 5 15",
    "2r2rk1/1p1q1pbp/p2p2p1/3Pp3/1P6/P2QBP2/6PP/2R2RK1 w - - 1 21",
    "3r2k1/p4ppp/1p2pn2/8/2PN4/1P4P1/P4P1P/4R1K1 w - - 0 26",
    "6k1/1q3pp1/4p2p/p2pP3/P2P2Q1/6PP/5PK1/8 b - - 3 36",
    "8/5pk1/r5p1/P6p/7P/6P1/5PK1/R7 w - - 4 42",
    "8/2k2p2/2p1b1p1/p1P1P2p/P2K1P1P/3B2P1/8/8 b - - 6 48",
});

constexpr auto chess960_samples = std::to_array<std::string_view>({
    "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1",
    "nrkbbqrn/pppppppp/8/8/8/8/PPPPPPPP/NRKBBQRN w GBgb - 0 1",
    "1rk1bqr1/ppp2ppp/1n1p1bn1/4p3/4P3/1N1P1BN1/PPP2PPP/1RK1BQR1 w GBgb - 2 6",
    "2kr2r1/pp3ppp/1np3n1/4p3/4P3/1NP3N1/PP3PPP/1RK3R1 w GB - 0 16",
});

constexpr Calibration chess_calibration{.skills = {100, 236, 380, 529, 636, 738, 868, 1055, 1180},
                                        .ratings = {500, 950, 1400, 1620, 1820, 1960, 2120, 2400, 2850},
                                        .draw_percent = 50,
                                        .classical_scale = 300,
                                        .lead_percent = 250};

}  // namespace

constexpr GameInfo standard_info{.name = "chess",
                                 .family = "chess",
                                 .title = "Chess",
                                 .side_names = {"White", "Black"},
                                 .protocol = Protocol::uci,
                                 .protocol_variant = "",
                                 .record_format = RecordFormat::pgn,
                                 .record_variant = "",
                                 .result_texts = {"0-1", "1/2-1/2", "1-0"},
                                 .recipe = "default",
                                 .sample_positions = standard_samples,
                                 .calibration = &chess_calibration};

constexpr GameInfo chess960_info = [] {
    GameInfo info = standard_info;
    info.name = "chess960";
    info.title = info.protocol_variant = info.record_variant = "Chess960";
    info.sample_positions = chess960_samples;
    info.plays_from_random_start = true;
    return info;
}();

}  // namespace nihilo::chess

#include "games/calibration.h"

namespace nihilo {
namespace {

constexpr Calibration chess_calibration{.skills = {100, 236, 380, 529, 636, 738, 868, 1055, 1180},
                                        .ratings = {500, 950, 1350, 1600, 1780, 1880, 1980, 2080, 2600},
                                        .draw_percent = 50,
                                        .classical_scale = 300,
                                        .lead_percent = 250};
constexpr Calibration draughts_calibration{.skills = {100, 200, 290, 395, 510, 602, 707, 835, 1000},
                                           .draw_percent = 80,
                                           .classical_scale = 80,
                                           .lead_percent = 200};
constexpr Calibration shogi_calibration{.skills = {100, 208, 365, 568, 721, 806, 892, 987, 1100},
                                        .draw_percent = 2,
                                        .classical_scale = 600,
                                        .lead_percent = 165};
constexpr Calibration default_calibration;

}  // namespace

const Calibration& calibration_of(const GameInfo& game) {
    if (game.family == "chess") return chess_calibration;
    if (game.family == "shogi") return shogi_calibration;
    // Each kind of draughts has networks of its own, and so is a family, but they all save games as PDN.
    return game.record_format == RecordFormat::pdn ? draughts_calibration : default_calibration;
}

}  // namespace nihilo

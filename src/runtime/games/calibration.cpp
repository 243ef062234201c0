#include "games/calibration.h"

namespace nihilo {
namespace {

constexpr Calibration chess_calibration{.ratings = {600, 900, 1200, 1500, 1800, 2100, 2400, 2700, 3000},
                                        .draw_percent = 50};
constexpr Calibration draughts_calibration{.draw_percent = 80, .classical_scale = 70};
constexpr Calibration shogi_calibration{.draw_percent = 2};
constexpr Calibration default_calibration;

}  // namespace

const Calibration& calibration_of(const GameInfo& game) {
    if (game.family == "chess") return chess_calibration;
    if (game.family == "shogi") return shogi_calibration;
    return game.record_format == RecordFormat::pdn ? draughts_calibration : default_calibration;
}

}  // namespace nihilo

// Every tuned number of the search. Margins are in score units, where a pawn or a man is about 100, and
// depths are in plies.
#pragma once

#include <array>
#include <cstdint>

#include "core/score.h"

namespace nihilo::tuning {

// Aspiration windows
inline constexpr int aspiration_depth = 5;
inline constexpr Score aspiration_window{20};

// Pruning a whole node
inline constexpr int reverse_futility_depth = 8;
inline constexpr Score reverse_futility_margin{75};  ///< Per ply.
inline constexpr int razoring_depth = 3;
inline constexpr Score razoring_margin{260};  ///< Per ply.
inline constexpr int null_move_depth = 3;
inline constexpr int null_move_reduction = 4;
inline constexpr Score null_move_surplus_per_ply{200};
inline constexpr int unguided_reduction_depth = 4;  ///< From here, a node without a table move loses a ply.

// Where zugzwang is common, a shallow search stands in for the null move.
inline constexpr int probe_cut_depth = 3;
inline constexpr Score probe_cut_margin{12};  ///< Per ply.
inline constexpr int probe_cut_depth_percent = 40;

// Pruning single moves
inline constexpr int late_move_base = 3;
inline constexpr int futility_depth = 8;
inline constexpr Score futility_base{110};
inline constexpr Score futility_margin{100};  ///< Per ply.
inline constexpr int history_pruning_depth = 4;
inline constexpr int history_pruning_margin = -3000;  ///< Per ply.
inline constexpr Score quiet_exchange_margin{-25};    ///< Per ply squared.
inline constexpr Score noisy_exchange_margin{-95};    ///< Per ply.
inline constexpr Score sure_stand_pat{50};            ///< So far above beta, the table is not asked.
inline constexpr Score quiescence_margin{160};
inline constexpr Score quiescence_exchange{-20};

// Singular extensions
inline constexpr int singular_depth = 6;
inline constexpr Score singular_margin{1};  ///< Per ply.
inline constexpr Score double_extension_margin{18};

// Late move reductions, in 1024ths of a ply
inline constexpr int reduction_unit = 1024;
inline constexpr int quiet_reduction_base = 820;
inline constexpr int quiet_reduction_slope = 215;  ///< Times log2(depth) times log2(move number).
inline constexpr int noisy_reduction_base = 0;
inline constexpr int noisy_reduction_slope = 150;
inline constexpr int reduction_at_cut_node = 1300;
inline constexpr int reduction_when_not_improving = 600;
inline constexpr int relief_on_principal_line = 1100;
inline constexpr int relief_when_forcing = 900;
inline constexpr int history_per_reduction_unit = 9;
inline constexpr Score deeper_search_margin{50};

// Histories
inline constexpr int history_limit = 16384;
inline constexpr int history_bonus_per_ply = 260;
inline constexpr int history_bonus_offset = -160;
inline constexpr int history_bonus_limit = 2200;
inline constexpr int gain_weight = 16;  ///< History points per score unit won, in ordering captures.
inline constexpr int correction_limit = 1024;
inline constexpr int correction_per_score_unit = 20;

// Time
inline constexpr int moves_to_plan_for = 22;
inline constexpr int soft_share_percent = 70;
inline constexpr int longest_think_in_shares = 4;
/// The soft limit in percent is this, less the percentage of nodes that the best move took, times 1.4.
inline constexpr int effort_base_percent = 215;
inline constexpr std::array percent_by_stable_iterations{160, 125, 105, 95, 88};

/// 32 * log2(n), by repeated squaring.
inline constexpr auto logarithms = [] {
    std::array<std::uint8_t, 64> table{};
    for (std::uint64_t n = 1; n < table.size(); ++n) {
        std::uint64_t power = n << 16;
        int exponent = 0;
        for (int step = 0; step <= 5; ++step) {
            for (; power >= 2 << 16; power /= 2) ++exponent;
            table[n] = static_cast<std::uint8_t>(exponent);
            power = power * power >> 16;
            exponent *= 2;
        }
    }
    return table;
}();

}  // namespace nihilo::tuning

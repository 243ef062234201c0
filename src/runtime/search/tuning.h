// The tuned numbers of the search. Margins are scores, depths are in plies, and reductions that are summed
// are in `reduction_unit`s.
#pragma once

#include <array>
#include <cstdint>

#include "games/game.h"

namespace nihilo::tuning {

inline constexpr int reduction_unit = 1024;  ///< A ply, where reductions are summed.
inline constexpr int history_limit = 16384;
inline constexpr int correction_limit = 1024;

/// What may differ between kinds of game. Each set was fitted by SPSA, in games of some thousand nodes a
/// move: the defaults on chess, and the other two on shogi and International draughts.
struct Values {
    // Aspiration windows
    int aspiration_depth = 5;
    Score aspiration_window{16};

    // Changing a node's depth
    int unguided_reduction_depth = 4;  ///< From here, a node without a table move loses a ply.
    int regret_reduction = 3;          ///< A move reduced so much that then looks good gets a ply back.
    Score harmless_loss{143};          ///< A reduced move that loses this much loses another ply.

    // Pruning a whole node
    int reverse_futility_depth = 8;
    Score reverse_futility_base{26};
    Score reverse_futility_margin{86};  ///< Per ply.
    Score improving_allowance{41};
    int razoring_depth = 3;
    Score razoring_margin{242};  ///< Per ply.
    int null_move_depth = 3;
    Score null_move_margin{40};
    int null_move_reduction = 3953;
    int null_move_slope = 300;
    Score null_move_surplus_per_ply{137};
    int null_move_surplus_plies = 3;
    int capture_cut_depth = 5;
    int capture_cut_reduction = 3;  ///< In plies.
    Score capture_cut_margin{136};

    // Where zugzwang is common, a shallow search stands in for the null move.
    int probe_cut_depth = 3;
    Score probe_cut_base{0};
    Score probe_cut_margin{12};  ///< Per ply.
    int probe_cut_depth_percent = 40;

    // Pruning single moves
    int late_move_base = 440;  ///< In hundredths of a move.
    int late_move_slope = 76;  ///< Per ply squared.
    int futility_depth = 8;
    Score futility_base{104};
    Score futility_margin{101};  ///< Per ply.
    int history_per_futility_unit = 250;
    int history_pruning_depth = 4;
    int history_pruning_margin = -2077;  ///< Per ply.
    Score quiet_exchange_margin{-19};    ///< Per ply squared.
    Score noisy_exchange_margin{-85};    ///< Per ply.
    Score sure_stand_pat{36};            ///< So far above beta, the table is not asked.
    Score quiescence_margin{122};
    Score quiescence_exchange{26};
    int quiescence_moves = 3;

    // Singular extensions
    int singular_depth = 6;
    int singular_entry_shortfall = 3;
    int singular_margin = 10;  ///< In sixteenths of a score unit, per ply.
    Score double_extension_margin{30};

    // Late move reductions
    int quiet_reduction_base = 1148;
    int quiet_reduction_slope = 199;  ///< Times log2(depth) times log2(move number).
    int noisy_reduction_base = 28;
    int noisy_reduction_slope = 150;
    int reduction_at_cut_node = 1164;
    int reduction_when_not_improving = 1110;
    int reduction_after_noisy_table_move = 811;
    int reduction_when_often_refuted = 539;
    int often_refuted = 2;  ///< More cutoffs than this at the next ply.
    int relief_on_principal_line = 1031;
    int relief_when_forcing = 1203;
    int relief_per_correction_unit = 9;
    int relief_by_history = 146;  ///< Per 1,024 points.
    Score deeper_search_margin{45};
    Score shallower_search_margin{8};

    // Ordering, in history points
    int history_bonus_per_ply = 315;
    int history_bonus_offset = -120;
    int history_malus_per_ply = 377;
    int history_malus_offset = -120;
    int history_bonus_limit = 2200;
    int unrefuted_bonus_per_ply = 102;
    int gain_weight = 14;  ///< Per score unit won, in ordering captures.
    int escape_bonus = 8794;
    int check_bonus = 5568;

    // Correcting the evaluation: 1,024ths of a score unit for each point in the table
    int structure_correction = 59;
    int pieces_correction = 77;
    int move_correction = 49;
    int correction_rate = 42;  ///< Points for an error of 256 at a depth of one.
};

inline constexpr Values usual;

inline constexpr Values with_drops{
    .aspiration_window = Score(24),
    .harmless_loss = Score(118),
    .reverse_futility_base = Score(-3),
    .reverse_futility_margin = Score(69),
    .improving_allowance = Score(67),
    .razoring_margin = Score(60),
    .null_move_margin = Score(44),
    .null_move_reduction = 3862,
    .null_move_surplus_per_ply = Score(195),
    .capture_cut_margin = Score(125),
    .late_move_base = 449,
    .late_move_slope = 228,
    .futility_base = Score(93),
    .futility_margin = Score(62),
    .history_pruning_margin = -1637,
    .quiet_exchange_margin = Score(-33),
    .noisy_exchange_margin = Score(-209),
    .sure_stand_pat = Score(28),
    .quiescence_margin = Score(183),
    .quiescence_exchange = Score(31),
    .singular_depth = 5,
    .singular_margin = 11,
    .double_extension_margin = Score(48),
    .quiet_reduction_base = 1180,
    .quiet_reduction_slope = 207,
    .noisy_reduction_base = 86,
    .reduction_at_cut_node = 1444,
    .reduction_when_not_improving = 1422,
    .reduction_after_noisy_table_move = 585,
    .reduction_when_often_refuted = 623,
    .relief_on_principal_line = 854,
    .relief_when_forcing = 967,
    .relief_by_history = 144,
    .deeper_search_margin = Score(25),
    .history_bonus_per_ply = 419,
    .history_malus_per_ply = 356,
    .unrefuted_bonus_per_ply = 77,
    .gain_weight = 15,
    .structure_correction = 68,
    .move_correction = 36,
    .correction_rate = 32,
};

inline constexpr Values with_zugzwang{
    .aspiration_window = Score(18),
    .harmless_loss = Score(140),
    .reverse_futility_base = Score(22),
    .reverse_futility_margin = Score(54),
    .improving_allowance = Score(58),
    .razoring_margin = Score(271),
    .probe_cut_base = Score(-22),
    .probe_cut_margin = Score(17),
    .probe_cut_depth_percent = 41,
    .singular_depth = 9,
    .singular_margin = 15,
    .double_extension_margin = Score(15),
    .quiet_reduction_base = 463,
    .quiet_reduction_slope = 185,
    .noisy_reduction_base = -99,
    .reduction_at_cut_node = 1089,
    .reduction_when_not_improving = 760,
    .reduction_after_noisy_table_move = 700,
    .reduction_when_often_refuted = 940,
    .relief_on_principal_line = 1432,
    .relief_when_forcing = 867,
    .relief_per_correction_unit = 12,
    .relief_by_history = 61,
    .deeper_search_margin = Score(36),
    .history_bonus_per_ply = 270,
    .history_malus_per_ply = 238,
    .unrefuted_bonus_per_ply = 135,
    .gain_weight = 16,
    .structure_correction = 111,
    .move_correction = 71,
    .correction_rate = 64,
};

template <Game G>
inline constexpr const Values& of = G::traits.zugzwang_is_common ? with_zugzwang
                                    : G::traits.has_drops        ? with_drops
                                                                 : usual;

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

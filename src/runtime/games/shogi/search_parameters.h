// Where the search's numbers for shogi differ from the defaults. They were fitted by SPSA, on shogi
// games of some thousand nodes a move.
#pragma once

#include "games/search_parameters.h"

namespace nihilo::shogi {

inline constexpr SearchParameters search_parameters{
    .aspiration_window = Score(24),
    .hindsight_reduction_loss = Score(118),
    .reverse_futility_base = Score(-3),
    .reverse_futility_per_ply = Score(69),
    .reverse_futility_improving = Score(67),
    .reverse_futility_quiet_move = Score(0),
    .razoring_per_ply = Score(60),
    .null_move_margin = Score(44),
    .null_move_reduction_base = 3862,
    .null_move_surplus_per_ply = Score(195),
    .probcut_margin = Score(125),
    .late_move_base = 449,
    .late_move_per_ply_squared = 228,
    .futility_base = Score(93),
    .futility_per_ply = Score(62),
    .history_pruning_per_ply = -1637,
    .quiet_see_per_ply_squared = Score(-33),
    .noisy_see_per_ply = Score(-209),
    .stand_pat_margin = Score(28),
    .delta_pruning_margin = Score(183),
    .quiescence_see = Score(31),
    .recapture_see = Score(5000),
    .singular_depth = 5,
    .singular_margin = 11,
    .double_extension_margin = Score(48),
    .lmr_quiet_base = 1180,
    .lmr_quiet_slope = 207,
    .lmr_noisy_base = 86,
    .lmr_more_at_cut_node = 1444,
    .lmr_more_if_not_improving = 1422,
    .lmr_more_if_table_move_noisy = 585,
    .lmr_more_after_many_cutoffs = 623,
    .lmr_less_on_pv = 854,
    .lmr_less_if_forcing = 967,
    .lmr_less_by_history = 144,
    .deeper_research_margin = Score(25),
    .history_bonus_per_ply = 419,
    .history_malus_per_ply = 356,
    .fail_low_bonus_per_ply = 77,
    .evaluation_gain_bonus = 0,
    .capture_gain_weight = 15,
    .structure_correction_weight = 68,
    .continuation_correction_weight = 36,
    .correction_rate = 32,
};

}  // namespace nihilo::shogi

// Where the search's numbers for draughts differ from the defaults. They were fitted by SPSA, on
// International draughts games of some thousand nodes a move.
#pragma once

#include "games/search_parameters.h"

namespace nihilo::draughts {

inline constexpr SearchParameters search_parameters{
    .aspiration_window = Score(18),
    .hindsight_reduction_loss = Score(140),
    .reverse_futility_base = Score(22),
    .reverse_futility_per_ply = Score(54),
    .reverse_futility_improving = Score(58),
    .reverse_futility_quiet_move = Score(0),
    .razoring_per_ply = Score(271),
    .full_probcut_base = Score(-22),
    .full_probcut_per_ply = Score(17),
    .full_probcut_depth_percent = 41,
    .delta_pruning_margin = Score(122),
    .recapture_see = Score(5000),
    .singular_depth = 9,
    .singular_margin = 15,
    .double_extension_margin = Score(15),
    .lmr_quiet_base = 463,
    .lmr_quiet_slope = 185,
    .lmr_noisy_base = -99,
    .lmr_more_at_cut_node = 1089,
    .lmr_more_if_not_improving = 760,
    .lmr_more_if_table_move_noisy = 700,
    .lmr_more_after_many_cutoffs = 940,
    .lmr_less_on_pv = 1432,
    .lmr_less_if_forcing = 867,
    .lmr_less_per_correction = 12,
    .lmr_less_by_history = 61,
    .deeper_research_margin = Score(36),
    .history_bonus_per_ply = 270,
    .history_malus_per_ply = 238,
    .fail_low_bonus_per_ply = 135,
    .evaluation_gain_bonus = 0,
    .capture_gain_weight = 16,
    .structure_correction_weight = 111,
    .continuation_correction_weight = 71,
    .correction_rate = 64,
};

}  // namespace nihilo::draughts

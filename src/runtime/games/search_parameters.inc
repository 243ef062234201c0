// Every tunable number of the search, each declared once:
//
//     NIHILO_PARAMETER(type, name, default, least, most, step)
//
// NIHILO_CLOCK_PARAMETER is the same, for a number that matters only in games on a clock.
// The step is a change that a tuner can just notice. The defaults were tested on chess, and serve any game that
// brings no numbers of its own. Depths are in plies. A Reduction is in 1,024ths of a ply.

// Aspiration windows
NIHILO_PARAMETER(int, aspiration_depth, 5, 2, 10, 1)
NIHILO_PARAMETER(Score, aspiration_window, 22, 4, 100, 3)
NIHILO_PARAMETER(int, aspiration_score_divisor, 32, 8, 256, 6)  // A large score widens the window.

// Internal iterative reduction (IIR), and hindsight on a late move reduction
NIHILO_PARAMETER(int, iir_depth, 4, 2, 12, 1)
NIHILO_PARAMETER(int, hindsight_extension_plies, 3, 1, 8, 1)  // Reduced so much, a gain earns a ply back.
NIHILO_PARAMETER(Score, hindsight_reduction_loss, 143, 0, 400, 20)  // Such a loss costs another ply.

// Reverse futility pruning (RFP) and razoring
NIHILO_PARAMETER(int, reverse_futility_depth, 8, 0, 20, 1)
NIHILO_PARAMETER(Score, reverse_futility_base, 26, -100, 200, 12)
NIHILO_PARAMETER(Score, reverse_futility_per_ply, 74, 10, 250, 8)
NIHILO_PARAMETER(Score, reverse_futility_improving, 41, 0, 200, 12)
NIHILO_PARAMETER(Score, reverse_futility_quiet_move, 120, 0, 400, 20)  // Per ply, with a quiet TT move.
NIHILO_PARAMETER(int, razoring_depth, 3, 0, 10, 1)
NIHILO_PARAMETER(Score, razoring_per_ply, 242, 20, 600, 30)

// Null move pruning (NMP)
NIHILO_PARAMETER(int, null_move_depth, 3, 1, 8, 1)
NIHILO_PARAMETER(Score, null_move_margin, 40, -50, 250, 15)
NIHILO_PARAMETER(Reduction, null_move_reduction_base, 3953, 1024, 8192, 400)
NIHILO_PARAMETER(Reduction, null_move_reduction_per_ply, 300, 0, 600, 40)
NIHILO_PARAMETER(Score, null_move_surplus_per_ply, 137, 30, 500, 25)  // So far above beta, a ply less.
NIHILO_PARAMETER(int, null_move_surplus_plies, 3, 0, 8, 1)

// ProbCut on captures, in games with a null move
NIHILO_PARAMETER(int, probcut_depth, 5, 3, 12, 1)
NIHILO_PARAMETER(int, probcut_reduction, 3, 1, 6, 1)
NIHILO_PARAMETER(Score, probcut_margin, 136, 30, 400, 20)

// ProbCut on all moves, in games without one
NIHILO_PARAMETER(int, full_probcut_depth, 3, 2, 12, 1)
NIHILO_PARAMETER(Score, full_probcut_base, 0, -60, 200, 10)
NIHILO_PARAMETER(Score, full_probcut_per_ply, 12, 2, 80, 3)
NIHILO_PARAMETER(int, full_probcut_depth_percent, 40, 10, 80, 5)

// Late move pruning (LMP), in hundredths of a move
NIHILO_PARAMETER(int, late_move_base, 440, 100, 1500, 60)
NIHILO_PARAMETER(int, late_move_per_ply_squared, 76, 20, 500, 15)

// Futility pruning, history pruning, and pruning by static exchange evaluation (SEE)
NIHILO_PARAMETER(int, futility_depth, 8, 0, 20, 1)
NIHILO_PARAMETER(Score, futility_base, 104, 0, 400, 20)
NIHILO_PARAMETER(Score, futility_per_ply, 101, 10, 300, 12)
NIHILO_PARAMETER(int, futility_history_divisor, 250, 50, 1000, 40)
NIHILO_PARAMETER(int, history_pruning_depth, 4, 0, 12, 1)
NIHILO_PARAMETER(int, history_pruning_per_ply, -2077, -8000, -200, 350)
NIHILO_PARAMETER(Score, quiet_see_per_ply_squared, -19, -120, -2, 5)
NIHILO_PARAMETER(Score, noisy_see_per_ply, -85, -400, -10, 15)

// The quiescence search
NIHILO_PARAMETER(Score, stand_pat_margin, 36, 0, 300, 12)  // So far above beta, the table is not probed.
NIHILO_PARAMETER(Score, delta_pruning_margin, 220, 0, 500, 25)
NIHILO_PARAMETER(Score, quiescence_see, 26, -200, 100, 25)
NIHILO_PARAMETER(Score, recapture_see, 0, -300, 5000, 40)  // A recapture that nets this is never pruned.
NIHILO_PARAMETER(int, quiescence_moves, 3, 1, 16, 1)

// Singular extensions
NIHILO_PARAMETER(int, singular_depth, 6, 3, 14, 1)
NIHILO_PARAMETER(int, singular_entry_shortfall, 3, 1, 6, 1)  // How much shallower the table's entry may be.
NIHILO_PARAMETER(int, singular_margin, 10, 2, 64, 2)         // In sixteenths of a score unit, per ply.
NIHILO_PARAMETER(Score, double_extension_margin, 30, 4, 150, 6)

// Late move reductions (LMR). A slope is multiplied by log2(depth) and by log2(the move's number).
NIHILO_PARAMETER(Reduction, lmr_quiet_base, 1148, -1024, 3072, 150)
NIHILO_PARAMETER(Reduction, lmr_quiet_slope, 225, 40, 500, 20)
NIHILO_PARAMETER(Reduction, lmr_noisy_base, 28, -1536, 2048, 200)
NIHILO_PARAMETER(Reduction, lmr_noisy_slope, 150, 20, 500, 25)
NIHILO_PARAMETER(Reduction, lmr_more_at_cut_node, 1164, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_if_not_improving, 1110, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_if_table_move_noisy, 811, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_after_many_cutoffs, 539, 0, 3072, 200)
NIHILO_PARAMETER(int, lmr_many_cutoffs, 2, 0, 8, 1)  // More than this at the next ply are many.
NIHILO_PARAMETER(Reduction, lmr_less_on_pv, 1031, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_less_if_forcing, 1203, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_less_per_correction, 9, 0, 40, 2)  // For each score unit of correction.
NIHILO_PARAMETER(Reduction, lmr_less_by_history, 105, 0, 400, 20)  // For each 1,024 points of history.
NIHILO_PARAMETER(Score, deeper_research_margin, 45, 0, 200, 10)
NIHILO_PARAMETER(Score, shallower_research_margin, 8, -20, 60, 4)

// Move ordering, in history points
NIHILO_PARAMETER(int, history_bonus_per_ply, 380, 40, 800, 40)
NIHILO_PARAMETER(int, history_bonus_offset, -120, -500, 500, 50)
NIHILO_PARAMETER(int, history_malus_per_ply, 377, 40, 800, 40)
NIHILO_PARAMETER(int, history_malus_offset, -120, -500, 500, 50)
NIHILO_PARAMETER(int, history_bonus_limit, 2200, 500, 5000, 250)
NIHILO_PARAMETER(int, fail_low_bonus_per_ply, 102, 0, 400, 25)
NIHILO_PARAMETER(int, evaluation_gain_bonus, 8, 0, 30, 2)  // For each score unit that a quiet move gains.
NIHILO_PARAMETER(Score, evaluation_gain_offset, 10, -80, 80, 10)
NIHILO_PARAMETER(Score, evaluation_gain_limit, 100, 20, 400, 20)
NIHILO_PARAMETER(int, capture_gain_weight, 14, 1, 40, 2)  // For each score unit that a capture wins.
NIHILO_PARAMETER(int, escape_bonus, 8794, 0, 16000, 1200)
NIHILO_PARAMETER(int, check_bonus, 5568, 0, 16000, 1200)

// Correction history. A weight is in 1,024ths of a score unit for each point in its table.
NIHILO_PARAMETER(int, structure_correction_weight, 44, 0, 250, 12)
NIHILO_PARAMETER(int, pieces_correction_weight, 58, 0, 250, 12)
NIHILO_PARAMETER(int, continuation_correction_weight, 37, 0, 250, 12)
NIHILO_PARAMETER(int, correction_rate, 42, 4, 160, 7)  // Points for an error of 256 at a depth of one.

// Time management. A share is the clock divided by the moves to plan for, plus most of the increment.
NIHILO_CLOCK_PARAMETER(int, time_moves_to_plan_for, 22, 8, 60, 2)
NIHILO_CLOCK_PARAMETER(int, time_soft_percent, 70, 20, 120, 6)  // Of a share.
NIHILO_CLOCK_PARAMETER(int, time_hard_shares, 4, 1, 8, 1)
// The soft limit is then scaled by a percentage that falls as the best move takes more of the nodes,
NIHILO_CLOCK_PARAMETER(int, time_effort_base, 215, 180, 320, 12)
NIHILO_CLOCK_PARAMETER(int, time_effort_slope, 140, 0, 170, 12)
// and by one for how many iterations in a row have kept that move.
NIHILO_CLOCK_PARAMETER(int, time_stable_0, 160, 80, 300, 15)
NIHILO_CLOCK_PARAMETER(int, time_stable_1, 125, 60, 250, 10)
NIHILO_CLOCK_PARAMETER(int, time_stable_2, 105, 50, 200, 8)
NIHILO_CLOCK_PARAMETER(int, time_stable_3, 95, 40, 200, 8)
NIHILO_CLOCK_PARAMETER(int, time_stable_4, 88, 30, 200, 8)

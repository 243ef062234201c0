// Every tunable number of the search, each declared once:
//
//     NIHILO_PARAMETER(type, name, default, least, most, step)
//
// NIHILO_CLOCK_PARAMETER is the same, for a number that matters only in games on a clock.
// The step is a change that a tuner can just notice. Depths are in plies. A Reduction is in 1,024ths of a ply.
// The defaults come from `nihilo tune chess --nodes 16k`, but for the clock's, and serve any game that brings
// no numbers of its own.

// Aspiration windows
NIHILO_PARAMETER(int, aspiration_depth, 5, 2, 10, 1)
NIHILO_PARAMETER(Score, aspiration_window, 19, 4, 100, 3)
NIHILO_PARAMETER(int, aspiration_score_divisor, 35, 8, 256, 6)  // A large score widens the window.

// Internal iterative reduction (IIR), and hindsight on a late move reduction
NIHILO_PARAMETER(int, iir_depth, 4, 2, 12, 1)
NIHILO_PARAMETER(int, hindsight_extension_plies, 3, 1, 8, 1)  // Reduced so much, a gain earns a ply back.
NIHILO_PARAMETER(Score, hindsight_reduction_loss, 182, 0, 400, 20)  // Such a loss costs another ply.

// Reverse futility pruning (RFP) and razoring
NIHILO_PARAMETER(int, reverse_futility_depth, 8, 0, 20, 1)
NIHILO_PARAMETER(Score, reverse_futility_base, -16, -100, 200, 12)
NIHILO_PARAMETER(Score, reverse_futility_per_ply, 77, 10, 250, 8)
NIHILO_PARAMETER(Score, reverse_futility_improving, 31, 0, 200, 12)
NIHILO_PARAMETER(int, reverse_futility_doubt, 32, 0, 160, 8)  // In 64ths of the correction.
NIHILO_PARAMETER(Score, reverse_futility_quiet_move, 136, 0, 400, 20)  // Per ply, with a quiet TT move.
NIHILO_PARAMETER(int, razoring_depth, 2, 0, 10, 1)
NIHILO_PARAMETER(Score, razoring_per_ply, 315, 20, 600, 30)

// Null move pruning (NMP)
NIHILO_PARAMETER(int, null_move_depth, 3, 1, 8, 1)
NIHILO_PARAMETER(Score, null_move_margin, 65, -50, 250, 15)
NIHILO_PARAMETER(Reduction, null_move_reduction_base, 4115, 1024, 8192, 400)
NIHILO_PARAMETER(Reduction, null_move_reduction_per_ply, 350, 0, 600, 40)
NIHILO_PARAMETER(Score, null_move_surplus_per_ply, 121, 30, 500, 25)  // So far above beta, a ply less.
NIHILO_PARAMETER(int, null_move_surplus_plies, 3, 0, 8, 1)

// ProbCut on captures, in games with a null move
NIHILO_PARAMETER(int, probcut_depth, 5, 3, 12, 1)
NIHILO_PARAMETER(int, probcut_reduction, 3, 1, 6, 1)
NIHILO_PARAMETER(Score, probcut_margin, 162, 30, 400, 20)

// ProbCut on all moves, in games without one
NIHILO_PARAMETER(int, full_probcut_depth, 3, 2, 12, 1)
NIHILO_PARAMETER(Score, full_probcut_base, 0, -60, 200, 10)
NIHILO_PARAMETER(Score, full_probcut_per_ply, 12, 2, 80, 3)
NIHILO_PARAMETER(int, full_probcut_depth_percent, 40, 10, 80, 5)

// Late move pruning (LMP), in hundredths of a move
NIHILO_PARAMETER(int, late_move_base, 438, 100, 1500, 60)
NIHILO_PARAMETER(int, late_move_per_ply_squared, 80, 20, 500, 15)

// Futility pruning, history pruning, and pruning by static exchange evaluation (SEE)
NIHILO_PARAMETER(int, futility_depth, 8, 0, 20, 1)
NIHILO_PARAMETER(Score, futility_base, 80, 0, 400, 20)
NIHILO_PARAMETER(Score, futility_per_ply, 117, 10, 300, 12)
NIHILO_PARAMETER(int, futility_by_history, 20, 0, 80, 3)  // Score units for each 4,096 points.
NIHILO_PARAMETER(Score, bad_capture_futility_per_ply, 122, 20, 600, 15)
NIHILO_PARAMETER(Reduction, pruning_by_history, 146, 0, 400, 20)  // Depth for each 1,024 points of history.
NIHILO_PARAMETER(int, history_pruning_depth, 4, 0, 12, 1)
NIHILO_PARAMETER(int, history_pruning_per_ply, -1991, -8000, -200, 350)
NIHILO_PARAMETER(int, continuation_pruning_depth, 0, 0, 12, 1)
NIHILO_PARAMETER(int, continuation_pruning_history, -300, -4000, 500, 120)
NIHILO_PARAMETER(Score, check_see_per_ply, 0, -900, 0, 40)
NIHILO_PARAMETER(Score, quiet_see_per_ply_squared, -28, -120, -2, 5)
NIHILO_PARAMETER(Score, noisy_see_per_ply, -62, -400, -10, 15)
NIHILO_PARAMETER(int, noisy_see_by_history, 16, 0, 80, 4)  // For each 1,024 points.

// The quiescence search
NIHILO_PARAMETER(Score, stand_pat_margin, 32, 0, 300, 12)  // So far above beta, the table is not probed.
NIHILO_PARAMETER(Score, delta_pruning_margin, 229, 0, 500, 25)
NIHILO_PARAMETER(Score, quiescence_see, -19, -200, 100, 25)
NIHILO_PARAMETER(Score, quiescence_see_margin, 177, 0, 600, 25)  // Further below alpha, it must net more.
NIHILO_PARAMETER(Score, recapture_see, 1, -300, 5000, 40)  // A recapture that nets this is never pruned.
NIHILO_PARAMETER(int, quiescence_moves, 2, 1, 16, 1)
NIHILO_PARAMETER(int, quiet_table_move_plies, 4, 0, 12, 1)  // So far in, a quiet TT move is still tried.
NIHILO_PARAMETER(int, quiescence_bonus, 113, 0, 600, 30)  // Capture history for a cutoff.

// Check extensions and singular extensions
NIHILO_PARAMETER(int, check_extension_depth, 0, 0, 30, 2)
NIHILO_PARAMETER(int, singular_depth, 5, 3, 14, 1)
NIHILO_PARAMETER(int, singular_entry_shortfall, 2, 1, 6, 1)  // How much shallower the table's entry may be.
NIHILO_PARAMETER(int, singular_margin, 11, 2, 64, 2)         // In sixteenths of a score unit, per ply.
NIHILO_PARAMETER(Score, double_extension_margin, 30, 4, 150, 6)

// Late move reductions (LMR). A slope is multiplied by log2(depth) and by log2(the move's number).
NIHILO_PARAMETER(Reduction, lmr_quiet_base, 1342, -1024, 3072, 150)
NIHILO_PARAMETER(Reduction, lmr_quiet_slope, 229, 40, 500, 20)
NIHILO_PARAMETER(Reduction, lmr_noisy_base, 392, -1536, 2048, 200)
NIHILO_PARAMETER(Reduction, lmr_noisy_slope, 179, 20, 500, 25)
NIHILO_PARAMETER(Reduction, lmr_more_at_cut_node, 1128, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_if_not_improving, 1170, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_if_table_move_noisy, 879, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_more_after_many_cutoffs, 388, 0, 3072, 200)
NIHILO_PARAMETER(int, lmr_many_cutoffs, 2, 0, 8, 1)  // More than this at the next ply are many.
NIHILO_PARAMETER(Reduction, lmr_less_on_pv, 1344, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_less_if_was_pv, 733, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_less_if_forcing, 1167, 0, 3072, 200)
NIHILO_PARAMETER(Reduction, lmr_less_per_correction, 11, 0, 40, 2)  // For each score unit of correction.
NIHILO_PARAMETER(Reduction, lmr_less_by_history, 83, 0, 400, 20)  // For each 1,024 points of history.
NIHILO_PARAMETER(Score, deeper_research_margin, 57, 0, 200, 10)
NIHILO_PARAMETER(Score, shallower_research_margin, 10, -20, 60, 4)

// Move ordering, in history points
NIHILO_PARAMETER(int, history_bonus_per_ply, 430, 40, 800, 40)
NIHILO_PARAMETER(int, history_bonus_offset, -55, -500, 500, 50)
NIHILO_PARAMETER(int, history_malus_per_ply, 455, 40, 800, 40)
NIHILO_PARAMETER(int, history_malus_offset, -106, -500, 500, 50)
NIHILO_PARAMETER(int, history_bonus_limit, 2140, 500, 5000, 250)
NIHILO_PARAMETER(int, easy_cutoff_depth, 2, 0, 8, 1)
NIHILO_PARAMETER(int, fail_low_bonus_per_ply, 126, 0, 400, 25)
NIHILO_PARAMETER(int, evaluation_gain_bonus, 5, 0, 30, 2)  // For each score unit that a quiet move gains.
NIHILO_PARAMETER(Score, evaluation_gain_offset, 5, -80, 80, 10)
NIHILO_PARAMETER(Score, evaluation_gain_limit, 112, 20, 400, 20)
NIHILO_PARAMETER(int, capture_gain_weight, 17, 1, 40, 2)  // For each score unit that a capture wins.
NIHILO_PARAMETER(int, good_capture_leeway, 21, 0, 80, 4)  // Score units for each 1,024 points.
NIHILO_PARAMETER(int, escape_bonus, 9083, 0, 16000, 1200)
NIHILO_PARAMETER(int, check_bonus, 7752, 0, 16000, 1200)

// Correction history. A weight is in 1,024ths of a score unit for each point in its table.
NIHILO_PARAMETER(int, structure_correction_weight, 54, 0, 250, 12)
NIHILO_PARAMETER(int, pieces_correction_weight, 73, 0, 250, 12)
NIHILO_PARAMETER(int, continuation_correction_weight, 48, 0, 250, 12)
NIHILO_PARAMETER(int, correction_rate, 51, 4, 160, 7)  // Points for an error of 256 at a depth of one.

// The evaluation fades over the last plies before a draw by counting, in 8,192ths a ply.
NIHILO_PARAMETER(int, fading_plies, 99, 0, 100, 8)
NIHILO_PARAMETER(int, fading_per_ply, 38, 0, 80, 6)

// Time management. A share is the clock divided by the moves to plan for, plus most of the increment.
NIHILO_CLOCK_PARAMETER(int, time_moves_to_plan_for, 22, 8, 60, 2)
NIHILO_CLOCK_PARAMETER(int, time_soft_percent, 70, 20, 120, 6)  // Of a share.
NIHILO_CLOCK_PARAMETER(int, time_hard_shares, 4, 1, 8, 1)
// The soft limit is then scaled by a percentage that falls as the best move takes more of the nodes,
NIHILO_CLOCK_PARAMETER(int, time_effort_base, 215, 180, 320, 12)
NIHILO_CLOCK_PARAMETER(int, time_effort_slope, 140, 0, 170, 12)
// by one that rises as the score falls below its recent average, in hundredths for each score unit,
NIHILO_CLOCK_PARAMETER(int, time_per_score_drop, 100, 0, 400, 25)
NIHILO_CLOCK_PARAMETER(Score, time_score_drop_limit, 50, 0, 200, 10)
// and by one for how many iterations in a row have kept that move.
NIHILO_CLOCK_PARAMETER(int, time_stable_0, 160, 80, 300, 15)
NIHILO_CLOCK_PARAMETER(int, time_stable_1, 125, 60, 250, 10)
NIHILO_CLOCK_PARAMETER(int, time_stable_2, 105, 50, 200, 8)
NIHILO_CLOCK_PARAMETER(int, time_stable_3, 95, 40, 200, 8)
NIHILO_CLOCK_PARAMETER(int, time_stable_4, 88, 30, 200, 8)

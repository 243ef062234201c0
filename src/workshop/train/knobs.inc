// The knobs of training. Each row is a field of TrainSettings, and the key SECTION.NAME of a recipe.
// system/knob.h explains the columns, and docs/training.md the methods.
//
// KNOB(section, type, name, default, values, affects, help)

// The optimiser, AdamW.
KNOB(train, int, batch, 2048, Count(1, 1 << 20), results,
     "The positions in one step of the optimiser.")
KNOB(train, double, rate, 0.004, Number(1e-9, 1), results,
     "The learning rate at the start of the schedule.")
KNOB(train, double, final_rate_share, 0.05, Number(0, 1), results,
     "Where a falling schedule ends, as a share of rate.")
KNOB(train, RateSchedule, schedule, RateSchedule::cosine, Choice({"constant", "linear", "cosine"}), results,
     "How the rate falls during each round, or during all the epochs of `nihilo train`.")
KNOB(train, double, square_share, 0.15, Number(0, 10), results,
     "The share of the rate for a piece's weights on one square. With the next two at 0, 1 is plain AdamW.")
KNOB(train, double, line_share, 0.2, Number(0, 10), results,
     "The share for a step that moves that piece's weights on a whole file, or a whole rank, together.")
KNOB(train, double, piece_share, 0.6, Number(0, 10), results,
     "The share for a step that moves that piece's weights on all squares together.")
KNOB(train, double, weight_decay, 0.01, Number(0, 1), results,
     "Each step shrinks the weights by this times the rate.")
KNOB(train, double, off_board_share, 1, Number(0, 10), results,
     "The share of the rate for inputs that have no square, such as pieces in hand and attack inputs.")
KNOB(train, double, smoothing, 0, Number(0, 100), results,
     "Each step draws a piece's weights towards those on the squares around, by this times the rate.", 0)
KNOB(train, double, bucket_decay, 0, Number(0, 100), results,
     "Each step draws a king bucket's weights towards those that all buckets share, by this times the rate.", 0)
KNOB(train, double, beta1, 0.9, Number(0, 0.9999), results,
     "How much of its running mean of the gradients Adam keeps at each step.")
KNOB(train, double, beta2, 0.999, Number(0, 0.99999), results,
     "How much of its running mean of the squared gradients Adam keeps at each step.")
KNOB(train, Loss, loss, Loss::squared, Choice({"squared", "cross_entropy"}), results,
     "How the error between the network's chance to win and the target is measured.")

// The machine. A fit on another number of threads only rounds differently.
KNOB(train, int, threads, 0, Count(0, 1024), nothing,
     "The threads that share each batch. 0 is as many of --threads as get at least 256 positions each.")

// The targets: the chance to win that the network should give each position.
KNOB(train, TargetKind, target, TargetKind::td, Choice({"outcome", "score", "blend", "td"}), samples,
     "What to learn: the game's result, the search's score, a blend of the two, or TD(lambda).")
KNOB(train, double, lambda, 0.9, Number(0, 1), samples,
     "How far ahead td looks: 0 is the position's own score, and 1 is the game's result.")
KNOB(train, double, slip, 0.05, Number(0, 1), samples,
     "In td, a fall in the mover's chance of more than this is blamed on the move, not the position.")
KNOB(train, double, slip_weight, 0.5, Number(0, 1), samples,
     "The share of the fall beyond slip that still counts against earlier positions.", 1)
KNOB(train, double, outcome_weight, 0.25, Number(0, 1), results,
     "The result's share of a blend at the start of the schedule.")
KNOB(train, double, final_outcome_weight, 0.25, Number(0, 1), results,
     "The result's share of a blend at the end of the schedule.")
KNOB(network, int, score_scale, 300, Count(50, 2000), samples,
     "The unit of scores: the chance to win is sigmoid(score / score_scale).")

// The positions that are trained on.
KNOB(train, int, first_ply, 0, Count(0, max_game_plies), samples,
     "Leaves out each game's positions before this ply, counted from the end of its opening.")
KNOB(train, bool, skip_noisy, true, Flag(), samples,
     "Leaves out positions in check, and those whose best move is a capture or a promotion.")
KNOB(train, double, validation_share, 0.01, Number(0, 0.5), samples,
     "The share of games that are held out of training, to measure the loss on.")
KNOB(train, std::uint64_t, pool, 1 << 19, Count(1, 1 << 30), results,
     "The positions that are shuffled together, as far as memory allows. At least 64 batches are.", 1 << 19)
KNOB(train, std::uint64_t, memory, 128 << 20, Size(), results,
     "The most memory for positions that wait to be shuffled and trained on.")

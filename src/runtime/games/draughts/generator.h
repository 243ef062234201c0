// The functions that a search spends its time in. Each variant names the set that serves it, so that all
// draughts games can share one search. A move that captures nothing is called a step.
#pragma once

#include <optional>

#include "core/score.h"
#include "games/draughts/position.h"

namespace nihilo::draughts {

struct Variant;

struct Generator {
    using AddSteps = void (*)(const Variant&, const Position&, MoveList&);

    bool (*can_capture)(const Variant&, const Position&, Side);
    /// False if a piece has more routes than the variant's limit, so that some were not tried.
    bool (*add_captures)(const Variant&, const Position&, MoveList&);

    // These five are for positions without a capture.
    AddSteps add_steps;
    AddSteps add_crowning_steps;
    AddSteps add_quiet_steps;
    int (*count_steps)(const Variant&, const Position&);
    /// The code is `from * 64 + to`. Any number from 0 up is safe.
    std::optional<Move> (*find_step)(const Variant&, const Position&, int code);

    Position (*play)(const Variant&, const Position&, Move);
    Score (*classical)(const Variant&, const Position&);
};

/// For any variant. Its `classical` is material.
extern const Generator general_generator;

// Each of these is compiled for its own rules.
extern const Generator english_generator;
extern const Generator international_generator;
extern const Generator brazilian_generator;
extern const Generator russian_generator;
extern const Generator turkish_generator;

}  // namespace nihilo::draughts

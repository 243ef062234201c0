// Searches every position of some games, on all threads. Each search begins with an empty table, so under a
// limit in nodes or depth the appraisals depend on neither the number of threads nor any stops.
#pragma once

#include <map>

#include "analysis/judgement.h"
#include "data/game_document.h"
#include "search/evaluation.h"
#include "search/limits.h"
#include "system/journal.h"

namespace nihilo {

struct AnalysisSettings {
    Limits limits;                                   ///< For each position.
    std::map<const Rules*, Evaluation> evaluations;  ///< For the rules of every readable game.
    int threads = 1;
    Monitor monitor;
};

class Analysis {
public:
    /// Reads what the journal holds already. The games must outlive it.
    Analysis(std::span<const GameDocument> games, Journal& journal);

    /// Searches what is left, and saves each appraisal in the journal. Throws Interrupted if a stop is
    /// requested.
    void run(const AnalysisSettings& settings);
    bool is_finished() const { return appraisals_.size() == first_positions_.back(); }

    /// One for the position before each move, and one for the last. None for a game that is not readable, or
    /// whose analysis is not complete.
    std::span<const Appraisal> appraisals(std::size_t game) const;

private:
    std::span<const GameDocument> games_;
    Journal& journal_;
    /// All positions are numbered in one row. These are each game's first number, and then their count.
    std::vector<std::size_t> first_positions_{0};
    std::vector<Appraisal> appraisals_;
};

}  // namespace nihilo

// `log.jsonl`: what a run has done, one JSON object a line. It is also the run's whole state: work counts
// once its line is written, and resuming means reading the log.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace nihilo {

inline constexpr int run_format_version = 1;

struct StartEntry {
    int format = run_format_version;
    std::string game;
    std::uint64_t seed = 0;
    std::string start;  ///< "random", "classical", "material", or a network's fingerprint.
    std::string recipe;
    std::map<std::string, std::string> knobs;
    int stage = 0;               ///< How many of the recipe's steps the starting network had already taken.
    std::uint32_t defaults = 0;  ///< The checksum of the built-in recipes that it began under, if known.
};

inline bool is_hand_written(const std::string& start) {
    return start == "classical" || start == "material";
}

struct RoundEntry {
    int round = 0;  ///< From 1, through the whole run.
    int generation = 0;
    std::int64_t nodes = 0;  ///< The soft limit per move, or 0 at a fixed depth.
    std::uint64_t games = 0;
    std::uint64_t positions = 0;
    std::uint64_t draws = 0;
    std::uint64_t samples = 0;
    double loss = 0;
    std::vector<std::string> files;  ///< In the folder's `data`.
    double selfplay_seconds = 0;
    double train_seconds = 0;
    double seconds = 0;  ///< This and the next are the run's totals so far.
    double cpu_seconds = 0;
};

/// A gate's games so far, from the candidate's side.
struct GateTally {
    int round = 0;  ///< The last one before the gate.
    std::array<std::int64_t, 5> pairs{};
    std::int64_t wins = 0;
    std::int64_t draws = 0;
    std::int64_t losses = 0;
    std::vector<std::array<double, 2>> llr_path;  ///< Pairs played, and the log-likelihood ratio then.
};

struct GateEntry {
    int generation = 0;
    std::string arch;
    double validation_loss = 0;  ///< 0 if no game was held out.
    GateTally tally;
    double elo1 = 0;  ///< The test is of 0 against this, in logistic Elo.
    double llr = 0;
    double elo = 0;  ///< Against the champion.
    double elo_error = 0;
    std::string verdict;    ///< "accept", "reject" or "continue".
    bool reverted = false;  ///< After a clear loss, the learner went back to the champion.
    int stage = 0;          ///< How many of the recipe's steps are taken after this gate.
    double gate_seconds = 0;
    double seconds = 0;
    double cpu_seconds = 0;

    bool promoted() const { return verdict == "accept"; }
    /// What came of it, for people.
    std::string_view summary() const {
        if (reverted) return "lost, back to the champion";
        return promoted() ? "promoted" : verdict == "reject" ? "rejected" : "undecided";
    }
};

struct RunLog {
    StartEntry start;
    std::vector<RoundEntry> rounds;
    std::vector<GateEntry> gates;

    int generation() const { return static_cast<int>(gates.size()) + 1; }
    int stage() const { return gates.empty() ? start.stage : gates.back().stage; }
    bool ends_with_gate() const {
        return !gates.empty() && gates.back().tally.round == static_cast<int>(rounds.size());
    }
    /// Null while the start is still the champion.
    const GateEntry* champion() const;
    // Both are 0 for the start.
    int champion_generation() const { return champion() ? champion()->generation : 0; }
    int champion_round() const { return champion() ? champion()->tally.round : 0; }
    /// The round whose optimiser state the learner has now. 0 is the start.
    int learner_round() const;
    /// Of this generation and later ones.
    std::uint64_t positions(int from_generation = 0) const;
    std::uint64_t games(int from_generation = 0) const;
    double seconds() const;
    double cpu_seconds() const;
    void drop_last_entry();
};

std::string to_json_lines(const RunLog& log);
/// A last line that is cut short is dropped. Other faults are InputErrors that name `file` and the line.
RunLog parse_log(std::string_view text, const std::string& file);

std::string to_json_text(const GateTally& tally);
/// An empty tally if the text is damaged.
GateTally parse_gate_tally(std::string_view text);

}  // namespace nihilo

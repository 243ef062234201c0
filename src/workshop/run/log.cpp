#include "run/log.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <nlohmann/json.hpp>

#include "system/errors.h"
#include "system/text_file.h"

/// A value that is missing is written as null.
template <class Value>
struct nlohmann::adl_serializer<std::optional<Value>> {
    static void to_json(json& out, const std::optional<Value>& value) { out = value ? json(*value) : json(); }
    static void from_json(const json& in, std::optional<Value>& value) {
        value = in.is_null() ? std::nullopt : std::optional(in.get<Value>());
    }
};

template <>
struct nlohmann::adl_serializer<nihilo::Yardstick> {
    static void to_json(json& out, nihilo::Yardstick yardstick) { out = nihilo::to_string(yardstick); }
    static void from_json(const json& in, nihilo::Yardstick& yardstick) {
        for (const nihilo::Yardstick known : nihilo::all_yardsticks) {
            yardstick = known;
            if (in.get<std::string>() == nihilo::to_string(known)) return;
        }
        throw nihilo::InputError("unknown opponent " + in.dump());
    }
};

template <>
struct nlohmann::adl_serializer<nihilo::SprtVerdict> {
    static void to_json(json& out, nihilo::SprtVerdict verdict) { out = nihilo::verdict_text(verdict); }
    static void from_json(const json& in, nihilo::SprtVerdict& verdict) {
        using enum nihilo::SprtVerdict;
        for (const nihilo::SprtVerdict known : {accept, reject, undecided}) {
            verdict = known;
            if (in.get<std::string>() == nihilo::verdict_text(known)) return;
        }
        throw nihilo::InputError("unknown verdict " + in.dump());
    }
};

template <>
struct nlohmann::adl_serializer<nihilo::Outcome> {
    static void to_json(json& out, nihilo::Outcome outcome) { out = nihilo::outcome_word(outcome); }
    static void from_json(const json& in, nihilo::Outcome& outcome) {
        using enum nihilo::Outcome;
        for (const nihilo::Outcome known : {second_wins, draw, first_wins}) {
            outcome = known;
            if (in.get<std::string>() == nihilo::outcome_word(known)) return;
        }
        throw nihilo::InputError("unknown outcome " + in.dump());
    }
};

namespace nihilo {

// NOLINTBEGIN(modernize-type-traits)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Handover, name, option, file)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CpuUse, all, shared)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Solution, outcome, positions, line)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StartEntry, format, game, seed, start, recipe, knobs, stage, defaults,
                                   engine, book, rules, solution)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RoundEntry, round, generation, nodes, games, positions, draws,
                                   first_side_wins, samples, loss, diverged, files, selfplay_seconds,
                                   train_seconds, seconds, cpu_seconds, overlapped, refit, selfplay_cpu,
                                   train_cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Tally, round, pairs, wins, draws, losses, llr_path)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(GateEntry, generation, arch, fingerprint, validation_loss, tally, elo1,
                                   llr, elo, elo_error, verdict, reverted, stage, gate_seconds, seconds,
                                   cpu_seconds, match_cpu)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(YardstickEntry, generation, opponent, fingerprint, tally, elo, elo_error,
                                   match_seconds, seconds, cpu_seconds, match_cpu)
// NOLINTEND(modernize-type-traits)

namespace {

using nlohmann::json;

json parse_shallow(std::string_view text) {
    return json::parse(text, [](int depth, json::parse_event_t /*event*/, const json& /*parsed*/) {
        if (depth > 8) throw InputError("it is nested more than 8 deep");
        return true;
    });
}

std::string log_line(std::string_view event, json entry) {
    entry["event"] = event;
    return entry.dump(-1, ' ', false, json::error_handler_t::replace) + "\n";
}

/// Keys that older logs lack are added with `emplace`.
void add_entry(json entry, bool first, RunLog& log) {
    const std::string event = entry.at("event");
    if (first != (event == "start")) throw InputError("the log must begin with its one start event");
    if (event == "start") {
        if (entry.at("format") != run_format_version) {
            throw InputError(fmt::format("the run has format version {}, and this release reads {}",
                                         entry.at("format").dump(), run_format_version));
        }
        entry.emplace("defaults", 0);
        entry.emplace("engine", nullptr);
        entry.emplace("book", 0);
        entry.emplace("rules", "");
        entry.emplace("solution", nullptr);
        log.start = entry;
        if (log.start.engine && Path(log.start.engine->file).has_parent_path())
            throw InputError("the engine's network lies outside the run's folder");
    } else if (event == "round") {
        entry.emplace("diverged", false);
        entry.emplace("first_side_wins", 0);
        entry.emplace("overlapped", false);
        entry.emplace("refit", false);
        for (const char* key : {"selfplay_cpu", "train_cpu"}) entry.emplace(key, CpuUse());
        const RoundEntry round = entry;
        if (round.round != std::ssize(log.rounds) + 1 || round.generation != log.generation() ||
            round.games == 0) {
            throw InputError("the round does not follow from the lines before it");
        }
        for (const std::string& name : round.files) {  // They are deleted in time, so they must be ours.
            if (Path(name).has_parent_path()) throw InputError("a data file lies outside the run's folder");
        }
        log.rounds.push_back(round);
    } else if (event == "gate") {
        entry.emplace("fingerprint", "");
        entry.emplace("match_cpu", CpuUse());
        const GateEntry gate = entry;
        if (gate.generation != log.generation() || gate.tally.round != std::ssize(log.rounds) ||
            log.games(gate.generation) == 0) {
            throw InputError("the gate does not follow from the lines before it");
        }
        log.gates.push_back(gate);
    } else if (event == "yardstick") {
        entry.emplace("match_cpu", CpuUse());
        const YardstickEntry match = entry;
        if (match.generation < 0 || match.generation >= log.generation() || log.gates.empty() ||
            match.tally.round != std::ssize(log.rounds)) {
            throw InputError("the yardstick match does not follow from the lines before it");
        }
        log.yardsticks.push_back(match);
    } else {
        throw InputError("unknown event " + json(event).dump());
    }
}

bool ends_with_yardstick(const RunLog& log) {
    return !log.yardsticks.empty() && log.yardsticks.back().tally.round == std::ssize(log.rounds);
}

/// A gate may come before or after the yardstick matches of its round, so the later time is the run's.
double latest_of(const RunLog& log, double RoundEntry::* round, double GateEntry::* gate,
                 double YardstickEntry::* match) {
    const double learned = log.ends_with_gate() ? log.gates.back().*gate
                           : log.rounds.empty() ? 0
                                                : log.rounds.back().*round;
    return ends_with_yardstick(log) ? std::max(learned, log.yardsticks.back().*match) : learned;
}

std::uint64_t total_of(const RunLog& log, int from_generation, std::uint64_t RoundEntry::* field) {
    std::uint64_t total = 0;
    for (const RoundEntry& round : log.rounds)
        total += round.generation >= from_generation ? round.*field : 0;
    return total;
}

}  // namespace

StartKind start_kind(std::string_view start) {
    if (start == "random") return StartKind::random;
    return start == "classical" || start == "material" ? StartKind::hand_written : StartKind::network;
}

std::string_view outcome_word(Outcome outcome) {
    constexpr std::array<std::string_view, 3> words{"second_wins", "draw", "first_wins"};
    return words.at(static_cast<int>(outcome));
}

std::string_view to_string(Yardstick yardstick) {
    constexpr std::array<std::string_view, all_yardsticks.size()> names{"material", "classical", "shipped"};
    return names[static_cast<int>(yardstick)];
}

void Tally::add(int first, int second) {
    for (const int earned : {first, second}) ++(earned == 2 ? wins : earned == 1 ? draws : losses);
    ++pairs.at(first + second);
}

const RoundEntry& RunLog::last_usual_round() const {
    // The first round is never a refit, so it is not looked at.
    return *std::find_if_not(rounds.rbegin(), rounds.rend() - 1, std::mem_fn(&RoundEntry::refit));
}

int RunLog::diverged_rounds_in_a_row() const {
    const auto sound = std::find_if_not(rounds.rbegin(), rounds.rend(), std::mem_fn(&RoundEntry::diverged));
    return static_cast<int>(sound - rounds.rbegin());
}

const GateEntry* RunLog::champion() const {
    const auto last = std::find_if(gates.rbegin(), gates.rend(), std::mem_fn(&GateEntry::promoted));
    return last == gates.rend() ? nullptr : &*last;
}

int RunLog::final_generation() const {
    return champion() || start.kind() == StartKind::network ? champion_generation() : generation() - 1;
}

const YardstickEntry* RunLog::yardstick(int generation, Yardstick opponent) const {
    const auto last = std::find_if(yardsticks.rbegin(), yardsticks.rend(), [&](const YardstickEntry& match) {
        return match.generation == generation && match.opponent == opponent;
    });
    return last == yardsticks.rend() ? nullptr : &*last;
}

int RunLog::learner_round() const {
    if (!ends_with_gate() || !gates.back().reverted) return static_cast<int>(rounds.size());
    return champion_round();
}

std::uint64_t RunLog::positions(int from_generation) const {
    return total_of(*this, from_generation, &RoundEntry::positions);
}

std::uint64_t RunLog::games(int from_generation) const {
    return total_of(*this, from_generation, &RoundEntry::games);
}

double RunLog::seconds() const {
    return latest_of(*this, &RoundEntry::seconds, &GateEntry::seconds, &YardstickEntry::seconds);
}

double RunLog::cpu_seconds() const {
    return latest_of(*this, &RoundEntry::cpu_seconds, &GateEntry::cpu_seconds, &YardstickEntry::cpu_seconds);
}

void RunLog::drop_last_entry() {
    while (ends_with_yardstick(*this)) yardsticks.pop_back();
    if (ends_with_gate()) {
        gates.pop_back();
    } else {
        rounds.pop_back();
    }
}

std::string to_json_lines(const RunLog& log) {
    std::string text = log_line("start", log.start);
    auto gate = log.gates.begin();
    auto match = log.yardsticks.begin();
    for (const RoundEntry& round : log.rounds) {
        text += log_line("round", round);
        if (gate != log.gates.end() && gate->tally.round == round.round) text += log_line("gate", *gate++);
        while (match != log.yardsticks.end() && match->tally.round == round.round)
            text += log_line("yardstick", *match++);
    }
    return text;
}

RunLog parse_log(std::string_view text, const std::string& file) {
    const std::vector<TextLine> lines = content_lines(text);
    if (lines.empty()) throw InputError(file + ": the log is empty");
    RunLog log;
    for (const TextLine& line : lines) {
        const bool first = &line == &lines.front();
        if (!first && &line == &lines.back() && !json::accept(line.text)) break;
        try {
            add_entry(parse_shallow(line.text), first, log);
        } catch (const std::exception& error) {
            throw InputError(fmt::format("{}: line {}: {}", file, line.number, error.what()));
        }
    }
    return log;
}

}  // namespace nihilo

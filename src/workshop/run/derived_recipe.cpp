#include "run/derived_recipe.h"

#include <algorithm>
#include <utility>

#include "nnue/architecture.h"
#include "selfplay/openings.h"

namespace nihilo {
namespace {

/// A network with more weights than this is slow to learn, and its file can pass 300 KB...
constexpr int weights_of_a_small_network = 230'000;
/// ...so it waits for this many positions, which is about twice what two cores play in ten minutes.
constexpr std::int64_t positions_for_a_large_network = 60'000'000;

const std::string arch_key = "network.arch";

Architecture architecture_in(const Knobs& knobs) {
    return require(parse_architecture(knobs.read(arch_key, knob::Text())));
}

/// Mirrored inputs learn both wings from every position. A game offers them if its rules are symmetrical.
void mirror_if_possible(Knobs& knobs, const Rules& rules) {
    if (!knobs.has(arch_key)) return;
    Architecture mirrored = architecture_in(knobs);
    mirrored.features.family = FeatureFamily::psqhm;
    if (rules.feature_map(mirrored.features)) knobs.values.at(arch_key).value = to_string(mirrored);
}

bool asks_for_a_large_network(const Knobs& step, const Rules& rules) {
    if (!step.has(arch_key)) return false;
    const Architecture shape = architecture_in(step);
    return require(rules.feature_map(shape.features)).inputs() * shape.width > weights_of_a_small_network;
}

/// A large network becomes a step of its own, after those that do not have to wait for it.
void put_off_large_networks(Recipe& recipe, const Rules& rules) {
    const Knob enough{knob::Count::write(positions_for_a_large_network), "the game's rules", SetBy::program};
    std::vector<Knobs> steps;
    std::vector<Knobs> waiting;
    for (Knobs& step : recipe.steps) {
        if (!step.has("at_positions"))
            std::ranges::move(std::exchange(waiting, {}), std::back_inserter(steps));
        if (asks_for_a_large_network(step, rules)) {
            Knobs& later = waiting.emplace_back();
            later.values.insert(step.values.extract(arch_key));
            later.values.emplace("from_positions", enough);
            if (step.has("at_positions")) later.values.emplace("at_positions", enough);
        }
        if (!std::ranges::all_of(step.values, [](const auto& entry) { return is_condition(entry.first); }))
            steps.push_back(std::move(step));
    }
    std::ranges::move(waiting, std::back_inserter(steps));
    recipe.steps = std::move(steps);
}

}  // namespace

bool has_drops(const Rules& rules) {
    Random random(1);
    for (int game = 0; game < 8; ++game) {
        const std::unique_ptr<Board> board = rules.start();
        while (board->moves().size() < 100 && !board->verdict().over()) {
            const MoveCode move = random.pick(board->legal_moves());
            if (!board->shape(move).drop.empty()) return true;
            if (!board->play(move)) break;
        }
    }
    return false;
}

void suit_to_rules(Recipe& recipe, const Rules& rules) {
    for (const std::string key : {"selfplay.random_plies", "gate.random_plies"}) {
        const auto usual = static_cast<int>(recipe.knobs.read(key, knob::Count(0, 200)));
        recipe.knobs.values.at(key).value = knob::Count::write(fitting_plies(rules, usual));
    }
    // The draughts recipe has been measured with its own inputs.
    if (rules.info().recipe == "default") {
        mirror_if_possible(recipe.knobs, rules);
        for (Knobs& step : recipe.steps) mirror_if_possible(step, rules);
    }
    put_off_large_networks(recipe, rules);
}

}  // namespace nihilo

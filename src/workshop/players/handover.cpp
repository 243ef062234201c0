#include "players/handover.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "data/foreign_networks.h"
#include "data/network_io.h"
#include "data/outside_scores.h"
#include "nnue/network_file.h"
#include "players/engine_options.h"
#include "players/engine_player.h"
#include "players/outside_player.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr std::array usual_network_options{"evalfile", "evaldir", "nnuefile", "evalnet", "weightsfile"};

constexpr int trial_positions = 200;
/// Two searches of one ply differ a little, in their quiescence searches. Unrelated scores give about 0.
constexpr double least_correlation = 0.5;

std::string network_option_among(const std::vector<DeclaredOption>& declared) {
    for (const char* usual : usual_network_options) {
        for (const DeclaredOption& option : declared) {
            if (plain_option_name(option.name) == usual) return option.name;
        }
    }
    throw InputError("it declares no option for a network, such as EvalFile; name one with net-option=NAME");
}

/// Nihilo reads its own format. Other engines read the one that is usual for their game, if there is one.
std::string usual_network_file(const Rules& rules, const Greeting& greeting) {
    if (greeting.name.starts_with("Nihilo")) return "network.nnue";
    for (const Format& format : all_formats()) {
        if (format.content == Content::network && suits({format.usual_game, ""}, rules))
            return std::string(format.name);
    }
    return "network.nnue";
}

const Format& exported_format(const Rules& rules, const Path& file) {
    return output_format(file.filename(), "", rules, true);
}

class HandedPlayer final : public Player {
public:
    /// The engine reports `scale` where the network's own score is 1.
    HandedPlayer(std::unique_ptr<Player> engine, std::string name, double scale, StopToken stop)
        : engine_(std::move(engine)), name_(std::move(name)), scale_(scale), stop_(stop) {}

    void begin_game() override {
        try {
            engine_->begin_game();
        } catch (const Forfeit& forfeit) {
            fail(forfeit);
        }
    }

    Choice choose(const Board& board, const MoveBudget& budget) override {
        try {
            Choice choice = engine_->choose(board, budget);
            if (is_evaluation(choice.score)) choice.score = outside_evaluation(choice.score.value / scale_);
            return choice;
        } catch (const Forfeit& forfeit) {
            fail(forfeit);
        }
    }

    void end_game(Outcome outcome, Side side) override { engine_->end_game(outcome, side); }

private:
    [[noreturn]] void fail(const Forfeit& forfeit) const {
        stop_.check();
        throw EngineFailure(fmt::format("{} failed: {}", name_, forfeit.what()));
    }

    std::unique_ptr<Player> engine_;
    std::string name_;
    double scale_;
    StopToken stop_;
};

/// Sums over pairs of scores: ours, and the engine's.
class ScorePairs {
public:
    void add(double ours, double theirs) {
        count_ += 1;
        ours_ += ours;
        theirs_ += theirs;
        our_squares_ += ours * ours;
        their_squares_ += theirs * theirs;
        products_ += ours * theirs;
    }
    double count() const { return count_; }
    double correlation() const {
        if (count_ == 0) return 0;
        const double spreads = our_spread() * their_spread();
        return spreads > 0 ? (products_ - ours_ * theirs_ / count_) / spreads : 0;
    }
    double ratio_of_spreads() const { return their_spread() / our_spread(); }

private:
    double our_spread() const { return std::sqrt(our_squares_ - ours_ * ours_ / count_); }
    double their_spread() const { return std::sqrt(their_squares_ - theirs_ * theirs_ / count_); }

    double count_ = 0;
    double ours_ = 0;
    double theirs_ = 0;
    double our_squares_ = 0;
    double their_squares_ = 0;
    double products_ = 0;
};

/// Up to 30 random plies from the start, with a choice of moves.
std::unique_ptr<Board> trial_position(const Rules& rules, Random& random) {
    std::unique_ptr<Board> board = rules.random_start(random);
    for (int plies = random.between(10, 30); plies > 0 && !board->verdict().over(); --plies) {
        if (!board->play(random.pick(board->legal_moves()))) break;
    }
    const auto has_choice = [&] { return !board->verdict().over() && board->legal_moves().size() > 1; };
    while (!has_choice() && board->undo()) {
    }
    return board;
}

/// The scores of searches of one ply with the same network, by Nihilo and by the engine.
ScorePairs compare_scores(const Rules& rules, const Network& network, Player& theirs) {
    const MoveBudget one_ply{.depth = 1};
    const std::unique_ptr<Player> ours =
        engine_players(rules, require(evaluation_by(network, rules, Foreign::allow)), one_ply)();
    ScorePairs pairs;
    Random random(1);
    theirs.begin_game();
    for (int trial = 0; trial < trial_positions; ++trial) {
        const std::unique_ptr<Board> board = trial_position(rules, random);
        ours->begin_game();
        const Score our_score = ours->choose(*board, one_ply).score;
        const Score their_score = theirs.choose(*board, one_ply).score;
        if (is_evaluation(our_score) && is_evaluation(their_score))
            pairs.add(our_score.value, their_score.value);
    }
    return pairs;
}

PlayerFactory unscaled_players(const Rules& rules, OutsideEngine engine, const Handover& handover,
                               const Network& network, const Path& folder, StopToken stop) {
    // The engine may run in another folder than this process.
    const Path file =
        std::filesystem::absolute(folder) / fingerprint_text(fingerprint(network)) / handover.file;
    export_network(rules, network, file);
    const bool wants_folder = lower_case(handover.option).ends_with("dir");
    engine.options.emplace_back(handover.option, (wants_folder ? file.parent_path() : file).string());
    return outside_players(rules, engine, stop);
}

}  // namespace

Handover plan_handover(const Rules& rules, const OutsideEngine& engine, StopToken stop) {
    const Greeting greeting = greeting_of(engine, stop);
    const std::string name = name_of(engine, greeting);
    try {
        Handover handover{
            name, engine.net_option.empty() ? network_option_among(greeting.options) : engine.net_option,
            engine.net_file.empty() ? usual_network_file(rules, greeting) : engine.net_file};
        exported_format(rules, handover.file);
        for (const auto& [option, value] : engine.options) {
            if (lower_case(option) == lower_case(handover.option))
                throw InputError(
                    fmt::format("leave out option.{}, which is set to each network in turn", option));
        }
        return handover;
    } catch (const InputError& error) {
        throw InputError(name + ": " + error.what());
    }
}

int usual_score_scale(const Rules& rules, const Handover& handover) {
    return exported_format(rules, handover.file).name == "quantised.bin" ? Quantisation{}.score_scale : 0;
}

void try_handover(const Rules& rules, const OutsideEngine& engine, const Handover& handover,
                  const Architecture& architecture, const Path& folder, StopToken stop) {
    const FeatureMap map = require(rules.feature_map(architecture.features));
    Architecture shape = architecture;
    shape.features = map.set;
    const Network network = random_network(rules.info().label(), shape, map.inputs(), Random(1));
    const PlayerFactory players = unscaled_players(rules, engine, handover, network, folder, stop);

    const std::string handed = fmt::format("a {} network as {} through its option {}",
                                           to_string(architecture), handover.file, handover.option);
    ScorePairs pairs;
    try {
        HandedPlayer theirs(players(), handover.name, 1, stop);
        if (!engine.net_check) return;
        pairs = compare_scores(rules, network, theirs);
    } catch (const Interrupted&) {
        throw;
    } catch (const std::runtime_error& error) {
        throw InputError(fmt::format("{}. It had been given {}", error.what(), handed));
    }
    if (pairs.count() < trial_positions / 4.0) {
        throw InputError(
            fmt::format("{} reports no scores at depth 1, so nothing shows that it reads {}. To trust it, "
                        "add net-check=false",
                        handover.name, handed));
    }
    if (pairs.correlation() < least_correlation) {
        throw InputError(fmt::format(
            "{} was given {}, but its scores do not follow that network's (their correlation is {:.2f}). It "
            "ignores the option, or expects another architecture or format (see network.arch, net-option= "
            "and net-file=)",
            handover.name, handed, pairs.correlation()));
    }
}

void export_network(const Rules& rules, const Network& network, const Path& file) {
    write_network_as(file, exported_format(rules, file), network);
}

PlayerFactory players_with(const Rules& rules, const OutsideEngine& engine, const Handover& handover,
                           const Network& network, const Path& folder, StopToken stop) {
    const PlayerFactory players = unscaled_players(rules, engine, handover, network, folder, stop);
    double scale = 1;
    if (engine.net_check) {
        HandedPlayer theirs(players(), handover.name, 1, stop);
        // An untrained network's scores may be too near zero to compare. They mean nothing anyway.
        const ScorePairs pairs = compare_scores(rules, network, theirs);
        if (pairs.correlation() >= least_correlation) scale = pairs.ratio_of_spreads();
    }
    return [=] { return std::make_unique<HandedPlayer>(players(), handover.name, scale, stop); };
}

}  // namespace nihilo

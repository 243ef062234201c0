#include "cli/training_data.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <utility>

#include "cli/reading.h"
#include "data/formats.h"
#include "data/game_list.h"
#include "data/games_file.h"
#include "data/overlap.h"
#include "data/score_fit.h"
#include "system/errors.h"
#include "train/digest.h"

namespace nihilo {
namespace {

struct LeftOutWords {
    Use use;
    std::string_view key;
    std::string_view cause;
};

constexpr std::array<LeftOutWords, use_count - 1> left_out_words{{
    {Use::unscored, "left_out_unscored", "without a score"},
    {Use::decided, "left_out_decided", "scored as won or lost"},
    {Use::early, "left_out_early", "before train.first_ply"},
    {Use::noisy, "left_out_noisy", "noisy (in check, or about to capture or promote)"},
    {Use::held_out, "left_out_held_out", "held out for validation"},
}};

/// Chance alone gives a half.
constexpr double least_trusted_agreement = 0.55;

/// The option's value for one of `files`, if it is given.
std::optional<double> value_for_file(const Arguments& arguments, const std::string& option, std::size_t file,
                                     double low, double high) {
    const std::vector<std::string> values = arguments.list(option);
    if (values.empty()) return std::nullopt;
    if (values.size() != arguments.list("FILE").size()) throw InputError(option + ": give one for each file");
    const std::map<std::string, std::vector<std::string>> alone{{option, {values[file]}}};
    return Arguments(alone).number(option, low, high);
}

std::string agreement_text(double agreement) {
    return fmt::format("scores favour the winner in {:.0f}% of the positions of decisive games{}",
                       100 * agreement,
                       agreement < least_trusted_agreement ? ", so they say little about the results" : "");
}

/// A pipe has no file to take a digest of.
std::string digest_of_records(const DataFile& file, StopToken stop) {
    Digest digest;
    std::vector<GameRecord> records;
    for (const DataFile::Block& block : file.blocks()) {
        stop.check();
        file.read(block, records);
        Bytes bytes;
        for (const GameRecord& record : records) put_record(record, bytes);
        digest.add_all(bytes);
    }
    return fmt::format("records {:016x}", digest.value());
}

}  // namespace

TrainingData::TrainingData(const Arguments& arguments, Monitor monitor)
    : monitor_(std::move(monitor)), format_(arguments.text("--from")), game_(arguments.optional_game()) {
    ReadingOptions options = reading_options(arguments);
    options.monitor = monitor_;
    const std::vector<std::string> paths = arguments.list("FILE");
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const double weight = value_for_file(arguments, "--weight", i, 1e-6, 1e6).value_or(1);
        const auto scale =
            static_cast<int>(value_for_file(arguments, "--score-scale", i, 1, 32767).value_or(0));
        options.in_folder = is_folder(paths[i]);
        for (const Path& path : files_for(paths[i])) open_file(path, options, weight, scale);
    }
}

std::vector<Path> TrainingData::files_for(const Path& given) {
    if (!is_folder(given)) return {given};
    FolderFiles found = data_files_in(given, format_, game_);
    for (const std::string& sentence : ReadingReport{.passed_over = found.passed_over}.notes())
        note(fmt::format("{}: {}", given.string(), sentence));
    return std::move(found.files);
}

void TrainingData::open_file(const Path& path, const ReadingOptions& options, double weight,
                             int score_scale) {
    monitor_.stop.check();
    std::string digest = is_pipe(path) ? "" : file_digest(path);
    if (repeats_a_file(path, digest)) return;
    std::unique_ptr<DataFile> file = open_data(path, format_, game_, options);
    if (!make_room_for(*file)) return;
    if (digest.empty()) digest = digest_of_records(*file, monitor_.stop);
    terms_.push_back({"the digest of " + path.string(), digest});
    add_file(std::move(file), weight, score_scale);
}

bool TrainingData::repeats_a_file(const Path& path, const std::string& digest) {
    for (std::size_t i = 0; i < files_.size(); ++i) {
        if (terms_[i].value != digest || !identical_files(files_[i]->path(), path, monitor_.stop)) continue;
        note(fmt::format("{} is identical to {}, so it is taken once.", path.string(),
                         files_[i]->path().string()));
        ++duplicates_;
        return true;
    }
    return false;
}

bool TrainingData::make_room_for(const DataFile& file) {
    std::optional<GameRecord> first = first_record(file);
    for (std::ptrdiff_t i = 0; first && i < std::ssize(files_); ++i) {
        const DataFile& earlier = *files_[i];
        if (&earlier.rules() != &file.rules() || !first_records_[i] ||
            !same_record(*first_records_[i], *first))
            continue;
        if (begins_with(earlier, file, monitor_.stop)) {
            note_overlap(earlier, file);
            return false;
        }
        if (begins_with(file, earlier, monitor_.stop)) {
            note_overlap(file, earlier);
            const auto erase_from = [i](auto&... lists) { (lists.erase(lists.begin() + i), ...); };
            erase_from(weighted_, terms_, first_records_, files_);
            break;
        }
    }
    first_records_.push_back(std::move(first));
    return true;
}

void TrainingData::note_overlap(const DataFile& whole, const DataFile& part) {
    note(fmt::format("All of {} is also in {}, so it is taken once.", part.path().string(),
                     whole.path().string()));
    ++duplicates_;
}

void TrainingData::add_file(std::unique_ptr<DataFile> opened, double weight, int score_scale) {
    const DataFile& file = *files_.emplace_back(std::move(opened));
    const std::string name = file.path().string();
    if (!suits(file.rules().info().label(), rules())) {
        throw InputError(fmt::format("{} holds {}, but {} holds {}", name, name_beside(file.rules(), rules()),
                                     files_.front()->path().string(), rules().info().name));
    }
    for (const std::string& sentence : file.report().notes()) note(fmt::format("{}: {}", name, sentence));
    if (score_scale == 0 && file.origin() == Origin::imported) score_scale = fitted_scale(file);
    weighted_.push_back({&file, weight, score_scale});
}

/// 0 if there is none.
int TrainingData::fitted_scale(const DataFile& file) {
    const ScoreFit fit = fit_scores(file, monitor_.stop);
    if (fit.scored == 0) return 0;
    note(fmt::format("{}: {}{}.", file.path().string(),
                     fit.scale
                         ? fmt::format("its score scale is {}, fitted to its results", *fit.scale)
                         : "its results are too few or too unlike its scores to fit a score scale, so it "
                           "gets network.score_scale unless you give --score-scale",
                     fit.agreement ? "; its " + agreement_text(*fit.agreement) : ""));
    return fit.scale.value_or(0);
}

Lineage TrainingData::lineage() const {
    Lineage lineage;
    for (const auto& file : files_) {
        lineage.origin = std::max(lineage.origin, file->origin());
        lineage.positions += file->position_count();
    }
    return lineage;
}

bool TrainingData::has_lone_positions() const {
    return std::ranges::any_of(
        files_, [](const auto& file) { return std::ranges::any_of(file->blocks(), &DataFile::Block::lone); });
}

std::uint64_t TrainingData::survey(const TrainSettings& settings) {
    survey_ = survey_data(weighted_, settings, monitor_.stop);
    usual_score_scale_ = settings.score_scale;
    std::vector<std::string> causes;
    for (const LeftOutWords& words : left_out_words) {
        if (survey_[words.use] > 0) causes.push_back(fmt::format("{} {}", survey_[words.use], words.cause));
    }
    note(fmt::format("Training on {}{} of {} positions.{}", survey_.estimated ? "about " : "",
                     survey_[Use::trained], survey_.stored,
                     causes.empty() ? "" : fmt::format(" Left out: {}.", fmt::join(causes, "; "))));
    if (survey_[Use::unscored] > survey_[Use::trained]) {
        note("To learn from the results of games without scores, add --set train.target=outcome.");
    }
    if (survey_.agreement) note(fmt::format("The {}.", agreement_text(*survey_.agreement)));
    return survey_[Use::trained];
}

void TrainingData::note(std::string sentence) {
    monitor_.say(sentence);
    notes_.push_back(std::move(sentence));
}

void TrainingData::add_to(Answer& answer) const {
    answer.set("stored_positions", survey_.stored);
    answer.set("trainable_positions", survey_[Use::trained]);
    for (const LeftOutWords& words : left_out_words) answer.set(std::string(words.key), survey_[words.use]);
    if (survey_.agreement) answer.set("score_agreement", *survey_.agreement);

    std::vector<std::string> names;
    std::vector<std::int64_t> scales;
    std::uint64_t skipped = 0;
    for (const WeightedData& item : weighted_) {
        names.push_back(item.file->path().string());
        scales.push_back(item.score_scale == 0 ? usual_score_scale_ : item.score_scale);
        skipped += item.file->report().skipped();
    }
    answer.set("files", std::move(names));
    answer.set("score_scales", std::move(scales));
    answer.set("duplicate_files", duplicates_);
    answer.set("skipped_games", skipped);
    answer.set("notes", notes_);
}

}  // namespace nihilo

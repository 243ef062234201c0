// The files that `train` is given, and its account of what it makes of them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "system/journal.h"
#include "train/survey.h"

namespace nihilo {

class TrainingData {
public:
    /// Opens the files, drops those that another one holds, and fits the score scale of each imported one.
    /// A folder stands for its files, which all take its weight.
    TrainingData(const Arguments& arguments, Monitor monitor);

    const Rules& rules() const { return files_.front()->rules(); }
    std::span<const WeightedData> weighted() const { return weighted_; }
    /// The origin and the number of positions.
    Lineage lineage() const;
    bool has_lone_positions() const;
    /// The files' content, so that a changed file does not carry on in the old one's place.
    const Terms& terms() const { return terms_; }

    /// Says which positions these settings leave out, and returns how many they train on.
    std::uint64_t survey(const TrainSettings& settings);
    /// Says it now, and keeps it for the answer.
    void note(std::string sentence);
    void add_to(Answer& answer) const;

private:
    std::vector<Path> files_for(const Path& given);
    void open_file(const Path& path, const ReadingOptions& options, double weight, int score_scale);
    bool repeats_a_file(const Path& path, const std::string& digest);
    /// Of two files with the same beginning, only the longer stays. False if that is not `file`.
    bool make_room_for(const DataFile& file);
    void note_overlap(const DataFile& whole, const DataFile& part);
    void add_file(std::unique_ptr<DataFile> file, double weight, int score_scale);
    int fitted_scale(const DataFile& file);

    Monitor monitor_;
    std::string format_;  ///< Empty if each file is to tell its own.
    const Rules* game_;   ///< Likewise null.
    std::vector<std::unique_ptr<DataFile>> files_;
    std::vector<WeightedData> weighted_;
    Terms terms_;                                           ///< One for each of `files_`.
    std::vector<std::optional<GameRecord>> first_records_;  ///< Likewise.
    int duplicates_ = 0;
    DataSurvey survey_;
    int usual_score_scale_ = 0;
    std::vector<std::string> notes_;
};

}  // namespace nihilo

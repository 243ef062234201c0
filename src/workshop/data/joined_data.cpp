#include "data/joined_data.h"

#include <fmt/core.h>

#include <algorithm>

#include "data/folders.h"
#include "data/game_list.h"

namespace nihilo {
namespace {

class JoinedData final : public DataFile {
public:
    JoinedData(Path folder, std::vector<std::unique_ptr<DataFile>> files, const Rules* game,
               const Occurrences& passed_over)
        : path_(std::move(folder)), files_(std::move(files)), rules_(&files_.front()->rules()) {
        report_.passed_over = passed_over;
        for (const std::unique_ptr<DataFile>& file : files_) {
            if (&file->rules() != rules_) rules_ = &common_game(*file, game);
            origin_ = std::max(origin_, file->origin());
            report_.add(file->report(), name_in(path_, file->path()));
            first_blocks_.push_back(blocks_.size());
            blocks_.insert(blocks_.end(), file->blocks().begin(), file->blocks().end());
        }
        for (std::size_t number = 0; number < blocks_.size(); ++number) blocks_[number].offset = number;
    }

    const Path& path() const override { return path_; }
    const Rules& rules() const override { return *rules_; }
    Origin origin() const override { return origin_; }
    std::span<const Block> blocks() const override { return blocks_; }
    const ReadingReport& report() const override { return report_; }

    void read(const Block& block, std::vector<GameRecord>& records) const override {
        const auto first = std::ranges::upper_bound(first_blocks_, block.offset) - 1;
        const DataFile& file = *files_[first - first_blocks_.begin()];
        file.read(file.blocks()[block.offset - *first], records);
    }

private:
    const Rules& common_game(const DataFile& other, const Rules* chosen) const {
        if (chosen != nullptr) return *chosen;
        const GameInfo& info = other.rules().info();
        const bool related = suits(info.label(), *rules_);
        if (related && !info.definition.empty()) return *rules_;  // The same rules, in other words.
        throw InputError(fmt::format("{} holds {}, but {} holds {}{}", other.path().string(),
                                     name_beside(other.rules(), *rules_), files_.front()->path().string(),
                                     rules_->info().name, related ? "; --game says how to read both" : ""));
    }

    Path path_;
    std::vector<std::unique_ptr<DataFile>> files_;
    const Rules* rules_;
    Origin origin_ = Origin::zero;
    ReadingReport report_;
    std::vector<Block> blocks_;                ///< Each has its number in place of an offset.
    std::vector<std::uint64_t> first_blocks_;  ///< The number of each file's first block.
};

}  // namespace

std::unique_ptr<DataFile> join_data(const Path& folder, std::vector<std::unique_ptr<DataFile>> files,
                                    const Rules* game, const Occurrences& passed_over) {
    return std::make_unique<JoinedData>(folder, std::move(files), game, passed_over);
}

}  // namespace nihilo

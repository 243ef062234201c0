#include "data/samples.h"

namespace nihilo::samples {
namespace {

using testing::HasSubstr;

std::string_view some_game() {
    return all_games().front()->info().name;
}

TEST(GamesFile, KeepsGamesAndLonePositionsOfEveryGame) {
    const ScratchFolder folder;
    for (const Rules* rules : all_games()) {
        std::vector<GameRecord> records = games(rules->info().name, 120);
        records.insert(records.begin() + 5, position(*rules->start(), no_score.value, Outcome::first_wins));
        const Path path = save(folder / "a.games", rules->info().name, records);
        EXPECT_EQ(texts(load(path)), texts(records));
        const auto file = open_games(path);
        EXPECT_EQ(&file->rules(), rules);
        EXPECT_EQ(file->origin(), Origin::classical);
        EXPECT_GT(file->blocks().size(), 2U);
    }
}

TEST(GamesFile, DetectsAFlippedBitInEveryByteAndGivesAnOffsetNoLaterThanIt) {
    const ScratchFolder folder;
    std::vector<GameRecord> records = games(some_game(), 2, 10);
    records.push_back(position(*all_games().front()->start(), 5, Outcome::draw));
    const Bytes whole = read_file(save(folder / "a.games", some_game(), records));
    for (std::size_t at = 0; at < whole.size(); ++at) {
        std::string damaged(whole.begin(), whole.end());
        damaged[at] = static_cast<char>(damaged[at] ^ 1 << at % 8);
        const std::string message = load_error(folder.file("b.games", damaged));
        const std::string prefix = (folder / "b.games").string() + ": offset ";
        ASSERT_THAT(message, testing::StartsWith(prefix)) << "byte " << at;
        EXPECT_LE(std::stoul(message.substr(prefix.size())), at) << message;
    }
}

TEST(GamesFile, NamesTheDamagedBlockInMidFile) {
    const ScratchFolder folder;
    const Path path = save(folder / "a.games", some_game(), games(some_game(), 200));
    const std::uint64_t offset = open_games(path)->blocks()[1].offset;
    Bytes bytes = read_file(path);
    bytes[offset + 1000] ^= 0xFF;
    write_file(path, bytes);
    EXPECT_THAT(load_error(path), HasSubstr(fmt::format("offset {}: the block is damaged", offset)));
}

TEST(GamesFile, DetectsEveryCutAndTrailingBytes) {
    const ScratchFolder folder;
    const Bytes bytes = read_file(save(folder / "a.games", some_game(), games(some_game(), 2, 10)));
    const std::string whole(bytes.begin(), bytes.end());
    for (std::size_t size = 8; size < whole.size(); ++size) {
        EXPECT_THAT(load_error(folder.file("b.games", whole.substr(0, size))), HasSubstr("cut short"))
            << size;
    }
    EXPECT_THAT(load_error(folder.file("b.games", whole.substr(0, whole.size() - 3))),
                HasSubstr(fmt::format("offset {}: the file is cut short", whole.size() - 24)));
    EXPECT_THAT(load_error(folder.file("b.games", whole + "x")), HasSubstr("bytes follow the end"));
}

TEST(GamesFile, LeavesNothingWhenItIsNotFinished) {
    const ScratchFolder folder;
    {
        GamesWriter writer(folder / "a.games", *all_games().front(), Origin::zero);
        for (const GameRecord& record : games(some_game(), 100)) writer.add(record);
    }
    EXPECT_TRUE(std::filesystem::is_empty(folder.path()));
}

}  // namespace
}  // namespace nihilo::samples

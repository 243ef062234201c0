#include <gmock/gmock.h>

#include "support/scratch.h"
#include "system/parallel.h"
#include "system/text_file.h"
#include "system/units.h"

namespace nihilo {
namespace {

std::string decoded(std::string_view bytes) {
    return decode_text(Bytes(bytes.begin(), bytes.end()));
}

TEST(OutputFile, LeavesTheOldFileAndNoOtherUnlessCommitted) {
    const ScratchFolder folder;
    const Path path = folder.file("kept", "old");
    OutputFile(path).write("new");
    EXPECT_EQ(read_text(path), "old");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
    write_file(path, "new");
    EXPECT_EQ(read_text(path), "new");
}

TEST(OutputFile, NamesAFullDisk) {
    EXPECT_THAT([] { write_file("/dev/full", "text"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("No space left")));
}

TEST(InputFile, TellsAMissingFileFromAFolder) {
    const ScratchFolder folder;
    EXPECT_THAT(input_error([&] { read_file(folder / "absent"); }), testing::HasSubstr("No such file"));
    EXPECT_THAT(input_error([&] { read_file(folder.path()); }), testing::HasSubstr("it is a folder"));
}

TEST(FileLock, AdmitsOneHolderAtATime) {
    const ScratchFolder folder;
    std::optional<FileLock> first(folder / "lock");
    EXPECT_THROW(FileLock(folder / "lock"), std::runtime_error);
    first.reset();
    EXPECT_NO_THROW(FileLock(folder / "lock"));
}

TEST(DecodeText, GivesTheSameTextHoweverItWasSaved) {
    using namespace std::string_view_literals;
    for (const std::string_view saved :
         {"é\nx"sv, "\xEF\xBB\xBFé\r\nx"sv, "\xE9\rx"sv, "\xFF\xFE\xE9\0\r\0\n\0x\0"sv,
          "\xFE\xFF\0\xE9\0\n\0x"sv, "é\nx\x1A"sv}) {
        EXPECT_EQ(decoded(saved), "é\nx");
    }
    EXPECT_EQ(decoded("\xFF\xFE\x3D\xD8\x00\xDE"sv), "😀");
}

TEST(ContentLines, KeepTheirNumbers) {
    const std::vector<TextLine> lines = content_lines("# note\n\n  one \n// note\ntwo");
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[0].text, "one");
    EXPECT_EQ(lines[1].number, 5);
}

TEST(Units, ReadAsPeopleWriteThem) {
    EXPECT_EQ(parse_duration("90s"), 90);
    EXPECT_EQ(parse_duration("1h30m"), 5400);
    EXPECT_EQ(parse_count("50k"), 50'000U);
    EXPECT_EQ(parse_count("1.5M"), 1'500'000U);
    EXPECT_EQ(parse_size("2G"), 2ULL << 30);
    for (const char* bad : {"", "ten", "-1", "5x", "nan", "inf", "1e99"}) {
        EXPECT_THROW(parse_duration(bad), InputError) << bad;
        EXPECT_THROW(parse_count(bad), InputError) << bad;
    }
    EXPECT_THROW(parse_count("1.5"), InputError);
}

TEST(MapInOrder, DeliversInOrderAndStopsWhenTold) {
    std::vector<std::uint64_t> seen;
    map_in_order(
        1000, 4, [] { return [](std::uint64_t i) { return i * i; }; },
        [&](std::uint64_t square) {
            seen.push_back(square);
            return seen.size() < 5;
        });
    EXPECT_THAT(seen, testing::ElementsAre(0, 1, 4, 9, 16));
}

TEST(MapInOrder, BringsBackAWorkersFailure) {
    const auto make_worker = [] {
        return [](std::uint64_t i) { return i == 7 ? throw InputError("seven") : i; };
    };
    EXPECT_EQ(input_error([&] { map_in_order(100, 3, make_worker, [](std::uint64_t) { return true; }); }),
              "seven");
}

}  // namespace
}  // namespace nihilo

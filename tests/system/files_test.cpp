#include <gmock/gmock.h>

#include <thread>

#include "support/scratch.h"
#include "support/systems.h"
#include "system/machine.h"
#include "system/parallel.h"
#include "system/text_file.h"
#include "system/thread.h"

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
    NIHILO_NEEDS_LINUX("/dev/full");
    EXPECT_THAT([] { write_file("/dev/full", "text"); },
                testing::ThrowsMessage<std::runtime_error>(testing::HasSubstr("No space left")));
}

TEST(OutputFile, TakesAnyLettersInItsNameAndAnyBytes) {
    const ScratchFolder folder;
    const std::string name = "José шашки 将棋 😀.games";
    const Bytes bytes{'\r', '\n', 0x1A, 0, '\n'};
    write_file(folder / name, bytes);
    EXPECT_EQ(read_file(folder / name), bytes);
    EXPECT_EQ(std::filesystem::directory_iterator(folder.path())->path().filename().string(), name);
}

TEST(OutputFile, ReplacesAFileThatIsBeingRead) {
    const ScratchFolder folder;
    const Path path = folder.file("kept", "old");
    std::optional<InputFile> reader(path);
    const Thread finishes([&] {
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
        reader.reset();
    });
    write_file(path, "new");
    EXPECT_EQ(read_text(path), "new");
}

TEST(Machine, CountsItsCoresMemoryAndProcessorTime) {
    EXPECT_GE(core_count(), 1);
    EXPECT_GT(memory_limit(), 100U << 20);
    EXPECT_TRUE(own_program().filename().string().starts_with("system_tests"));
    const double before = cpu_seconds();
    const Stopwatch wall;
    while (cpu_seconds() < before + 0.02) ASSERT_LT(wall.seconds(), 100);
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

TEST(DecodeText, TakesWhatIsNoCharacterAsLatin1OrReplacesIt) {
    using namespace std::string_view_literals;
    EXPECT_EQ(decoded("\xE2\x82x\xC0\xAF\xED\xB0\x80\xF0\x9F"), "â\u0082xÀ¯í°\u0080ð\u009F");
    EXPECT_EQ(decoded("\xFF\xFE\x3D\xD8x\0\x00\xDEy"sv), "\uFFFDx\uFFFDy");
    EXPECT_EQ(decoded("\0\0\xFE\xFF\0\x11\0\0\0\x01\xF6\0"sv), "\uFFFD😀");
}

TEST(ContentLines, KeepTheirNumbers) {
    const std::vector<TextLine> lines = content_lines("# note\n\n  one \n// note\ntwo");
    ASSERT_EQ(lines.size(), 2U);
    EXPECT_EQ(lines[0].text, "one");
    EXPECT_EQ(lines[1].number, 5);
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

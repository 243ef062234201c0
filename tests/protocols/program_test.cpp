// The ways in which GUIs and OpenBench start the program.
#include <set>

#include "protocols/conversation.h"
#include "support/program.h"
#include "support/sanitized.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

/// Standard output and error together, and then the exit status.
Lines piped_into_program(const std::string& source, const std::string& arguments) {
    const std::string command = source + " | '" NIHILO_PROGRAM "' " + arguments + " 2>&1; echo $?";
    Lines lines;
    Process shell({{"sh", "-c", command}});
    while (const std::optional<std::string> line = shell.read_line(60)) lines.push_back(*line);
    return lines;
}

Lines program_says(const std::string& arguments, const std::string& input = "") {
    const ProgramResult result = run_nihilo(arguments, {}, input);
    const std::string all = result.output + result.errors + std::to_string(result.status.code);
    const std::vector<std::string_view> lines = split(all, '\n');
    return {lines.begin(), lines.end()};
}

TEST(Program, GoesOnAfterOptionsThatDoNotFitItsMemory) {
    NIHILO_NEEDS_LINUX("ulimit -v");
    NEEDS_GAME("chess");
    if (sanitized) GTEST_SKIP() << "a sanitizer needs terabytes of address space";
    const Lines lines = piped_into_program(
        "ulimit -v 400000; printf 'setoption name %s value %s\\nisready\\ngo depth 2\\n' "
        "Threads 1024 Threads 1 Hash 1000 Hash 290 Hash 16",
        "engine chess");
    EXPECT_THAT(lines_starting(lines, "info string error: setoption: Hash: 1000 MB is more"), SizeIs(1));
    EXPECT_THAT(lines_starting(lines, "readyok"), SizeIs(5));
    EXPECT_THAT(lines_starting(lines, "bestmove"),
                testing::AllOf(SizeIs(5), testing::Each(HasSubstr(" ponder "))));
    EXPECT_EQ(lines.back(), "0");
}

TEST(Program, ALineLargerThanItsMemoryGetsAnError) {
    NIHILO_NEEDS_LINUX("ulimit -v");
    NEEDS_GAME("chess");
    if (sanitized) GTEST_SKIP() << "a sanitizer needs terabytes of address space";
    EXPECT_THAT(piped_into_program("ulimit -v 250000; (head -c 300000000 /dev/zero; echo; echo isready)",
                                   "engine chess"),
                ElementsAre("info string error: the line is longer than the limit of 1 MB", "readyok", "0"));
}

TEST(Program, WithNoArgumentsItIsAnEngine) {
    NEEDS_GAME("chess");
    const Lines lines = program_says("", "position startpos\ngo infinite\n");
    EXPECT_THAT(lines_starting(lines, "bestmove"), SizeIs(1));
    EXPECT_EQ(lines.back(), "0");
    EXPECT_THAT(program_says("engine chess --net missing.nnue"), ElementsAre(HasSubstr("missing.nnue"), "2"));
}

TEST(Program, StartsAsScanDoes) {
    NEEDS_GAME("international");
    EXPECT_THAT(program_says("hub", "init\nping\n"), ElementsAre("ready", "pong", "0"));
}

TEST(Program, GeneratesOpeningsFromASeed) {
    NEEDS_GAME("chess");
    const Lines lines = program_says("'genfens 5 seed 3 book None' quit");
    const Lines openings = lines_starting(lines, "info string genfens ");
    EXPECT_THAT(std::set(openings.begin(), openings.end()), SizeIs(5));
    for (const std::string& line : openings) {
        const std::string fen = line.substr(std::string_view("info string genfens ").size());
        EXPECT_EQ(board_at("chess", fen)->position_text(Notation::plain), fen);
    }
    EXPECT_EQ(program_says("genfens 5 --seed 3"), lines);
    EXPECT_NE(program_says("genfens 5 --seed 4"), lines);
}

TEST(Program, GeneratesOpeningsFromABook) {
    NEEDS_GAME("chess");
    const ScratchFolder folder;
    const auto from = [&](const std::string& text, const std::string& extra) {
        return program_says("'genfens 1 seed 1 book " + folder.file("book.epd", text).string() + extra +
                            "' quit");
    };
    const std::string book = "# Endings\r\n4k3/p7/8/8/8/8/P7/4K3 w - -\r\n";
    EXPECT_THAT(from(book, " plies 0"),
                ElementsAre("info string genfens 4k3/p7/8/8/8/8/P7/4K3 w - - 0 1", "0"));
    EXPECT_THAT(from(book, " "), ElementsAre(testing::EndsWith(" 2"), "0"));
    EXPECT_THAT(from("\nnonsense\n", ""),
                ElementsAre(testing::AllOf(HasSubstr("book.epd"), HasSubstr("line 2")), "2"));
    EXPECT_THAT(from("", ""), ElementsAre(HasSubstr("no openings"), "2"));

    NEEDS_GAME("chess960");
    const Path shuffled = folder.file("DFRC.epd", "4k1r1/8/8/8/8/8/8/4K1R1 w Gg -");
    EXPECT_THAT(program_says("genfens 1 --book " + shuffled.string()),
                ElementsAre(HasSubstr("genfens "), "0"));
}

}  // namespace
}  // namespace nihilo

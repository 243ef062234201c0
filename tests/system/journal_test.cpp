#include "system/journal.h"

#include <gmock/gmock.h>
#ifdef __linux__
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <cerrno>

#include "support/scratch.h"
#include "support/systems.h"
#include "system/text_file.h"

namespace {
int flock_failure = 0;
}  // namespace

#ifdef __linux__
/// Takes the C library's place in this program, so that a test can be a file system without locks.
extern "C" int flock(int descriptor, int operation) noexcept {
    if (flock_failure == 0) return static_cast<int>(syscall(SYS_flock, descriptor, operation));
    errno = flock_failure;
    return -1;
}
#endif

namespace nihilo {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class AJournal : public testing::Test {
protected:
    void SetUp() override { std::filesystem::current_path(folder_.path()); }
    void TearDown() override {
        flock_failure = 0;
        std::filesystem::current_path(home_);
    }

    static Bytes entry(std::string_view text) { return {text.begin(), text.end()}; }
    static std::vector<std::string> entries(const Journal& journal) {
        std::vector<std::string> texts;
        journal.read([&](ByteSpan bytes) { texts.emplace_back(bytes.begin(), bytes.end()); });
        return texts;
    }
    static void publish(Journal& journal, std::string_view text) {
        journal.publish([&](const Path& file) { write_file(file, text); });
    }
    Journal open(const std::string& games = "10", Existing existing = Existing::refuse) {
        return {"out", {{"--games", games}}, existing, monitor_};
    }
    void save(const std::vector<std::string>& texts) {
        Journal journal = open();
        for (const std::string& text : texts) journal.append(entry(text));
    }
    std::vector<std::string> files() const {
        std::vector<std::string> names;
        for (const auto& file : std::filesystem::directory_iterator("."))
            names.push_back(file.path().filename().string());
        std::ranges::sort(names);
        return names;
    }

    Path home_ = std::filesystem::current_path();
    ScratchFolder folder_;
    std::string said_;
    Monitor monitor_{.say = [this](std::string_view line) { said_ += line; }};
};

TEST_F(AJournal, CutOffAnywhereKeepsItsWholeEntriesAndCarriesOn) {
    const std::vector<std::string> all{"one", "", "three"};
    std::vector<std::uint64_t> ends;
    for (const std::string& text : all) {
        save({text});
        ends.push_back(std::filesystem::file_size("out.journal"));
    }
    const Bytes whole = read_file("out.journal");
    for (std::size_t size = 0; size <= whole.size(); ++size) {
        folder_.file("out.journal",
                     std::string(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(size)));
        save({"next"});
        std::vector expected(all.begin(),
                             all.begin() + (std::ranges::upper_bound(ends, size) - ends.begin()));
        expected.emplace_back("next");
        EXPECT_EQ(entries(open()), expected) << size;
    }
}

TEST_F(AJournal, NeverGivesADamagedEntryAndSaysWhatItDrops) {
    save({"one", "two"});
    const Bytes whole = read_file("out.journal");
    for (std::size_t offset = journal_magic.size(); offset < whole.size(); ++offset) {
        std::string damaged(whole.begin(), whole.end());
        damaged[offset] ^= 0x10;
        folder_.file("out.journal", damaged);
        said_.clear();
        EXPECT_THAT(entries(open()), testing::AnyOf(IsEmpty(), ElementsAre("one"))) << offset;
        EXPECT_THAT(said_, HasSubstr("damaged")) << offset;
    }
}

TEST_F(AJournal, GuardsItsWorkFromAnotherCommand) {
    save({"one"});
    EXPECT_THAT(input_error([&] { open("20"); }),
                AllOf(HasSubstr("--games was '10' and is now '20'"), HasSubstr("--force")));
    EXPECT_THAT(entries(open("10", Existing::replace)), ElementsAre("one"));
    EXPECT_THAT(entries(open("20", Existing::replace)), IsEmpty());
    EXPECT_THAT(said_, HasSubstr("discarded"));
    EXPECT_THAT(files(), IsEmpty());
}

TEST_F(AJournal, SettlesAnOpenTermOnce) {
    Journal("out", {{"--seed", "7", true}}, Existing::refuse, {}).append(entry("one"));
    EXPECT_EQ(Journal("out", {{"--seed", "8", true}}, Existing::refuse, {}).term("--seed"), "7");
    EXPECT_EQ(Journal("out", {{"--seed", "7"}}, Existing::refuse, {}).size(), 1U);
    EXPECT_THROW(Journal("out", {{"--seed", "8"}}, Existing::refuse, {}), InputError);
}

TEST_F(AJournal, ReplacesNoFileButItsOwnOutput) {
    folder_.file("out", "precious");
    EXPECT_THAT(input_error([&] { open(); }), HasSubstr("out already exists"));
    EXPECT_THAT(files(), ElementsAre("out"));
    {
        Journal forced = open("10", Existing::replace);
        publish(forced, "first");  // And then a kill, before the journal is removed.
    }
    {
        Journal resumed = open();
        publish(resumed, "second");
        folder_.file("out", "theirs");
        EXPECT_THROW(publish(resumed, "third"), InputError);
    }
    EXPECT_THROW(open(), InputError);
    EXPECT_EQ(read_text("out"), "theirs");
    EXPECT_THAT(files(), ElementsAre("out", "out.journal"));
}

TEST_F(AJournal, LeavesAStrangersFileOfItsName) {
    folder_.file("out.journal", "Dear diary");
    EXPECT_THAT(input_error([&] { open(); }), HasSubstr("in the way"));
    EXPECT_EQ(read_text("out.journal"), "Dear diary");
}

TEST_F(AJournal, SweepsWhatAKilledWriterLeftOfItsOutput) {
    save({"one"});
    for (const char* name :
         {"out.12-3.partial", "out.12-3.partial.12-4.partial", "out.mine.partial", "out2.12-3.partial"})
        folder_.file(name, "");
    open().remove();
    EXPECT_THAT(files(), ElementsAre("out.mine.partial", "out2.12-3.partial"));
}

TEST_F(AJournal, KeepsOneCheckpointAndItsLock) {
    {
        Journal journal = open();
        journal.append(entry("one"));
        publish(journal, "mine");
        journal.replace(entry("two"));
        EXPECT_THROW(open("20", Existing::replace), InUse);
    }
    EXPECT_THAT(entries(open()), ElementsAre("two"));
    EXPECT_THAT(files(), ElementsAre("out", "out.journal"));
}

TEST_F(AJournal, IsOneForEveryLinkToAnOutput) {
    NIHILO_NEEDS_POSIX("links that any user can make");
    folder_.file("out", "old");
    std::filesystem::create_symlink("out", "link");
    Journal journal("link", {}, Existing::replace, {});
    EXPECT_THROW(open("10", Existing::replace), InUse);
    publish(journal, "new");
    EXPECT_EQ(read_text("out"), "new");
}

TEST_F(AJournal, WithoutAnOutputFileIsFoundByItsTerms) {
    Journal({{"--games", "10"}}, {}).append(entry("ten"));
    Journal device(on_windows ? "NUL" : "/dev/null", {{"--games", "20"}}, Existing::refuse, {});
    EXPECT_THAT(entries(device), IsEmpty());
    publish(device, "nothing");

    const Journal first({{"--games", "10"}}, {});
    EXPECT_THAT(entries(first), ElementsAre("ten"));
    Journal twin({{"--games", "10"}}, monitor_);
    twin.append(entry("its own"));
    EXPECT_THAT(entries(twin), ElementsAre("its own"));
    EXPECT_THAT(said_, HasSubstr("cannot resume"));
    twin.remove();
    EXPECT_TRUE(std::filesystem::exists(first.path()));
}

TEST_F(AJournal, OnAFileSystemWithoutLocksOnlyWarns) {
    NIHILO_NEEDS_LINUX("a flock that a test can replace");
    for (const int failure : {ENOSYS, ENOLCK, EOPNOTSUPP, EINVAL}) {
        flock_failure = failure;
        said_.clear();
        save({"one"});
        EXPECT_THAT(said_, HasSubstr("Warning: cannot lock out.journal"));
        const FileLock lock("lock", monitor_);
        EXPECT_THAT(said_, HasSubstr("Warning: cannot lock lock"));
    }
    EXPECT_EQ(open().size(), 4U);
}

TEST(FileDigest, TellsApartFilesThatDifferAnywhere) {
    const ScratchFolder folder;
    const std::string large(3'000'001, 'x');
    const std::string digest = file_digest(folder.file("a", large));
    EXPECT_EQ(file_digest(folder.file("b", large)), digest);
    EXPECT_NE(file_digest(folder.file("b", large + '\0')), digest);
    EXPECT_NE(file_digest(folder.file("b", large.substr(1) + 'y')), digest);
}

}  // namespace
}  // namespace nihilo

#include "games/definitions/rulebook.h"

#include <gmock/gmock.h>

namespace nihilo {
namespace {

/// The definition's text, or the error.
std::string defined_in(std::string_view text, std::string_view name) {
    Rulebook book;
    if (const Problem problem = book.read(text, "f.ini")) return problem->message;
    const Result<Definition> definition = book.definition(name);
    return definition ? definition->text : definition.error().message;
}

TEST(Rulebook, ADefinitionHasItsAncestorsAndNoOtherSection) {
    Rulebook book;
    ASSERT_FALSE(book.read("[a]\nx = 1\n[other]\ny = 2\n", "first.ini"));
    ASSERT_FALSE(book.read("\n[b:a]\nx = 2\nx = 3\nempty =\n", "second.ini"));
    const Result<Definition> definition = book.definition("b");
    ASSERT_TRUE(definition);
    EXPECT_EQ(definition->text, "[a]\nx = 1\n\n[b:a]\nx = 2\nx = 3\nempty =\n");
    const Section& own = definition->sections.back();
    EXPECT_EQ(own.error(own.settings[1], "why").message, "second.ini:4: x: why");
    EXPECT_THAT(book.names(), testing::ElementsAre("a", "other", "b"));
    EXPECT_THAT(book.names(1), testing::ElementsAre("b"));
}

TEST(Rulebook, HowAFileWasTypedOrSavedMakesNoDifference) {
    for (const char* text : {
             "[a]\r\nk = 1 2\r\n[b:a]\r\nfen = W:W1:B2",
             "[a]\rk=1 2\r[b:a]\rfen=W:W1:B2\r",
             "\xEF\xBB\xBF[a]\nk = 1 2\n\xEF\xBB\xBF; joined\n[b:a]\nfen = W:W1:B2\n",
             "My games\n\n  [ a ]  \n\tk\t=\t1\t2 \n\n[b : a] the second\n  fen\xC2\xA0=\xC2\xA0W:W1:B2\n",
             "# [c]\n[a]; k = 0\n; k = 9\nk = 1 2  # k = 3\n  # [d\n[b:a] # x = y\nfen = W:W1:B2 ; note\n",
         }) {
        EXPECT_EQ(defined_in(text, "b"), "[a]\nk = 1 2\n\n[b:a]\nfen = W:W1:B2\n") << text;
    }
    for (const char* text : {"[a]\n\nbad", "[a]\r\n\r\nbad", "[a]\r\rbad"})
        EXPECT_THAT(defined_in(text, "a"), testing::StartsWith("f.ini:3: 'bad'"));
}

TEST(Rulebook, AFaultStopsOnlyItsSectionAndItsHeirs) {
    for (const auto& [section, cause] : std::vector<std::pair<std::string, std::string>>{
             {"[bad]\nno equals sign", "f.ini:4: 'no equals sign' is neither"},
             {"[bad]\n= 1", "f.ini:4: '= 1' is neither"},
             {"[bad]\nk = \x1B", "f.ini:4: k: the value holds a control character"},
             {"[bad\nk = 2", "f.ini:3: '[bad': the heading lacks its ]"},
             {"[bad] k = 2", "f.ini:3: '[bad] k = 2': a setting needs a line of its own"},
             {"[bad:heir]", "f.ini:3: [bad]: its parent 'heir' is neither"},
             {"[bad:bad]", "f.ini:3: [bad]: its parent 'bad' is neither"},
             {"[bad]\nk = 1\n[bad]\nk = 2", "f.ini:5: [bad]: line 3 begins another section"}}) {
        const std::string text = "[good]\nk = 1\n" + section + "\n[heir:bad]\n[last:good]\n";
        EXPECT_THAT(defined_in(text, "bad"), testing::StartsWith(cause));
        EXPECT_THAT(defined_in(text, "heir"), testing::StartsWith(cause));
        EXPECT_EQ(defined_in(text, "last"), "[good]\nk = 1\n\n[last:good]\n");
    }
}

TEST(Rulebook, ANameIsFitForAPathAndAProtocol) {
    for (const std::string name : {"my game", "../up", "-flag", "a/b", "<b>", ""})
        EXPECT_THAT(defined_in("[" + name + "]", name), testing::HasSubstr("a name is up to 64")) << name;
    EXPECT_EQ(defined_in("[3check-Crazy_house+1.5]", "3check-Crazy_house+1.5"), "[3check-Crazy_house+1.5]\n");
}

TEST(Rulebook, ANameMayComeAgainIfItIsClearWhichIsMeant) {
    EXPECT_EQ(defined_in("[a]\nk = 1\n[a]\nk=1\n", "a"), "[a]\nk = 1\n");
    const std::string heir = "[a]\nk = 1\n\n[b:a]\n\n[a:b]\nk = 2\n";
    EXPECT_EQ(defined_in(heir, "a"), heir);

    Rulebook book;
    ASSERT_FALSE(book.read("[a]\nk = 1\n[b:a]", "old.ini"));
    ASSERT_FALSE(book.read("[a]\nk = 2\n", "new.ini"));
    EXPECT_EQ(book.definition("a")->text, "[a]\nk = 2\n");
    EXPECT_EQ(book.definition("b")->text, "[a]\nk = 1\n\n[b:a]\n");
}

TEST(Rulebook, RefusesWhatIsNoRulesFileOrPastALimit) {
    using testing::HasSubstr;
    EXPECT_THAT(defined_in("", "a"), HasSubstr("f.ini: there is no section"));
    EXPECT_THAT(defined_in("k = 1\n[a]\n", "a"), HasSubstr("f.ini:1: k: it must follow"));
    EXPECT_THAT(defined_in(std::string(max_rules_file_bytes + 1, ' '), "a"), HasSubstr("1000000 bytes"));
    EXPECT_THAT(defined_in("[a]\nk = " + std::string(max_definition_bytes, 'x'), "a"),
                HasSubstr("65536 bytes"));

    std::string chain = "[0]\n";
    for (std::size_t i = 1; i < max_sections_in_file; ++i)
        chain += "[" + std::to_string(i) + ":" + std::to_string(i - 1) + "]\n";
    EXPECT_THAT(defined_in(chain, "63"), testing::EndsWith("[63:62]\n"));
    EXPECT_THAT(defined_in(chain, "64"), HasSubstr("more than 63 ancestors"));
    EXPECT_THAT(defined_in(chain + "[more]", "0"), HasSubstr("5000 sections"));
}

}  // namespace
}  // namespace nihilo

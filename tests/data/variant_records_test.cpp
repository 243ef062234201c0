// PGN and PDN of variants, as other programs write them.
#include <gmock/gmock.h>

#include "data/book.h"
#include "data/game_document.h"
#include "data/game_list.h"
#include "data/game_text.h"
#include "data/samples.h"
#include "support/needs_game.h"
#include "support/scratch.h"

namespace nihilo {
namespace {

class VariantRecords : public testing::Test {
protected:
    void SetUp() override {
        for (const char* game : {"chess", "international", "crazyhouse", "frisian"}) NIHILO_NEEDS_GAME(game);
    }

    /// The game of each record, where those without a tag are of `game`.
    static std::string games_of(const std::string& text, std::string_view game) {
        std::string names;
        for (const GameDocument& document : read_documents(text, game_named(game))) {
            names += names.empty() ? "" : " ";
            names += document.fault ? document.fault->remark.text : document.rules().info().name;
        }
        return names;
    }

    std::string kept_of(const std::string& name, const std::string& text, const Rules* game = nullptr) const {
        const auto file = open_data(folder.file(name, text), "", game);
        return fmt::format("{}: {}", file->rules().info().name, samples::counts(file->report()));
    }

    static std::string tagged(std::string_view variant, std::string_view moves = "1. e4 e5 1-0") {
        return fmt::format("[Event \"?\"]\n{}\n{}\n\n",
                           variant.empty() ? "" : fmt::format("[Variant \"{}\"]\n", variant), moves);
    }

    ScratchFolder folder;
};

TEST_F(VariantRecords, EverySpellingOfAVariantTagIsKnown) {
    for (const auto& [game, tags] : {std::pair{"3check", "Three-check|3check|Three check chess|3-check"},
                                     {"kingofthehill", "King of the Hill|kingofthehill|Kingofthehill|KOTH"},
                                     {"antichess", "Antichess|Giveaway|Give away chess|Anti"},
                                     {"racingkings", "Racing Kings|racingkings|Race"},
                                     {"crazyhouse", "Crazyhouse|Crazy House|ZH"},
                                     {"atomic", "Atomic|Atomic chess"},
                                     {"losalamos", "losalamos|Los Alamos"},
                                     {"minishogi", "Minishogi"},
                                     {"chess", "Standard|From Position|Chess"}}) {
        for (const std::string_view tag : split(tags, '|'))
            EXPECT_EQ(games_of(tagged(tag, "*"), "horde"), game) << tag;
    }
    EXPECT_THAT(games_of(tagged("Suicide"), "antichess"), testing::HasSubstr("of type 'Suicide'"));
}

TEST_F(VariantRecords, TagsAreWrittenAsTheSitesWriteThem) {
    add_rules_text("[My-Hill:kingofthehill]\n[mydraughts:frisian]\n", "text");
    for (const auto& [game, tag] : {std::pair{"3check", "[Variant \"Three-check\"]\n[SetUp \"1\"]\n[FEN "},
                                    {"kingofthehill", "[Variant \"King of the Hill\"]"},
                                    {"racingkings", "[Variant \"Racing Kings\"]"},
                                    {"My-Hill", "[Variant \"My-Hill\"]"},
                                    {"frisian", "[GameType \"40\"]"},
                                    {"antidraughts", "[GameType \"98\"]"},
                                    {"mydraughts", "[Variant \"mydraughts\"]"}}) {
        const Rules& rules = *require(look_up_game(game));
        const std::string text = write_game(*rules.start(), {});
        EXPECT_THAT(text, testing::HasSubstr(tag));
        EXPECT_EQ(games_of(text, rules.info().protocol == Protocol::hub ? "international" : "chess"), game);
    }
}

TEST_F(VariantRecords, DropsAndTheSitesPositionsAreRead) {
    EXPECT_EQ(games_of(tagged("Crazyhouse", "1. e4 d5 2. exd5 Qxd5 3. @e4 P@e6 *") +
                           tagged("Crazyhouse", "[FEN \"k7/8/8/8/8/8/8/K5Q~1/Np w - - 0 1\"] 1. N@b6+ *") +
                           tagged("Three-check", "[FEN \"k7/8/8/8/8/8/8/KR6 w - - 0 1 +2+0\"] 1. Rb8# 1-0") +
                           tagged("Antichess", "[FEN \"8/P7/8/8/8/8/8/7k w - - 0 1\"] 1. a8=K *"),
                       "chess"),
              "crazyhouse crazyhouse 3check antichess");
}

TEST_F(VariantRecords, AVariantTagOutranksTheParentsGameType) {
    EXPECT_EQ(games_of("[GameType \"20\"][Variant \"Antidraughts\"] 1. 32-28 * "
                       "[Variant \"Standard\"][GameType \"40,W,10,10,N2,0\"] 1. 32-28 * "
                       "[GameType \"98\"] 1. 32-28 * [GameType \"99\"] 1. 32-28 * 1. 32-28 *",
                       "frisian"),
              "antidraughts frisian antidraughts international frisian");
}

TEST_F(VariantRecords, AMixedFileGivesTheGameThatIsAskedFor) {
    const std::string hill = tagged("King of the Hill");
    const std::string mixed = hill + tagged("") + tagged("Standard") + hill + tagged("");
    const Rules& asked = game_named("kingofthehill");
    EXPECT_EQ(kept_of("a.pgn", mixed), "chess: 3 kept, 2 other_game");
    EXPECT_EQ(kept_of("a.pgn", mixed, &asked), "kingofthehill: 2 kept, 3 other_game");
    EXPECT_EQ(open_book(folder / "a.pgn", asked).size(), 2U);
    EXPECT_EQ(games_of(mixed, "kingofthehill"), "kingofthehill chess chess kingofthehill chess");
    EXPECT_EQ(kept_of("a.pgn", tagged("") + tagged(""), &asked), "kingofthehill: 2 kept");
}

TEST_F(VariantRecords, AFileWithoutChessIsOfItsCommonestGame) {
    EXPECT_EQ(kept_of("a.pgn", tagged("Atomic") + tagged("Crazyhouse") + tagged("Crazyhouse")),
              "crazyhouse: 2 kept, 1 other_game");
    const auto typed = [](int type) { return fmt::format("[GameType \"{}\"] 1. 32-28 2-0\n", type); };
    EXPECT_EQ(kept_of("a.pdn", typed(40) + typed(20) + typed(20)), "international: 2 kept, 1 other_game");
}

}  // namespace
}  // namespace nihilo

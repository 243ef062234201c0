#include "system/text_file.h"

#include <gmock/gmock.h>

#include "support/scratch.h"

namespace nihilo {
namespace {

/// Each code unit of the text, in that many bytes.
template <class Text>
std::string unit_bytes(const Text& text, bool big_endian) {
    constexpr int size = sizeof(typename Text::value_type);
    std::string bytes;
    for (const auto unit : text) {
        for (int i = 0; i < size; ++i)
            bytes += static_cast<char>(unit >> 8 * (big_endian ? size - 1 - i : i));
    }
    return bytes;
}

TEST(TextFile, PiecesAreWholeLinesOfTheSameTextInEveryEncoding) {
    std::string expected;
    std::string latin1;
    std::string utf8 = "\xEF\xBB\xBF";
    std::u16string utf16 = u"\uFEFF";
    std::u32string utf32 = U"\uFEFF";
    for (int line = 0; line < 30'000; ++line) {
        expected += "Josés ½-½\n";
        latin1 += "Jos\xE9s\xA0\xBD-\xBD\r\n";
        utf8 += "Josés ½-½\r\r\n";
        utf16 += u"Josés ½-½\r\n";
        utf32 += U"Josés ½-½\r";
    }
    for (const std::string& saved : {latin1, utf8, unit_bytes(utf16, false), unit_bytes(utf16, true),
                                     unit_bytes(utf32, false), unit_bytes(utf32, true)}) {
        ByteSpan rest(reinterpret_cast<const std::uint8_t*>(saved.data()), saved.size());
        const TextDecoder decoder("a.txt", rest.first(64));
        std::string text;
        int pieces = 0;
        for (; !rest.empty(); ++pieces) {
            const ByteSpan bytes = rest.first(std::min<std::size_t>(rest.size(), 32 * 1024));
            const std::optional<TextPiece> piece =
                decoder.piece_of(bytes, 1, bytes.size() < rest.size() ? last_line_end : nullptr);
            ASSERT_TRUE(piece);
            EXPECT_TRUE(decoder.text_of(rest.first(piece->bytes)) == piece->text);
            EXPECT_EQ(piece->explain(2, "fault"), "fault");
            text += piece->text;
            rest = rest.subspan(piece->bytes);
        }
        EXPECT_GT(pieces, 1);
        EXPECT_TRUE(text == expected) << text.substr(0, 40);
    }
}

TEST(TextFile, NamesWhatIsNoText) {
    const ScratchFolder folder;
    const auto error = [&](const std::string& bytes) {
        return input_error([&] { read_text(folder.file("a", bytes)); });
    };
    EXPECT_THAT(error("\x1F\x8B text"), testing::HasSubstr("compressed"));
    EXPECT_THAT(error(unit_bytes(std::u16string(u"startpos"), false)),
                testing::HasSubstr("without a byte-order mark"));
    EXPECT_EQ(error(""), "no error");
}

}  // namespace
}  // namespace nihilo

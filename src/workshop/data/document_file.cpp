#include "data/document_file.h"

#include <algorithm>

#include "core/text.h"
#include "data/file_tags.h"
#include "data/formats.h"
#include "data/game_names.h"
#include "data/game_writer.h"
#include "data/input_stream.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

constexpr std::size_t largest_document_file = 256 << 20;

/// For showing a name of unknown encoding. Windows-1252 is Latin-1, which PGN's standard names, with letters
/// and punctuation in place of the control codes from 0x80.
std::string read_as_windows_1252(std::string_view name) {
    constexpr std::u32string_view letters = U"€?‚ƒ„…†‡ˆ‰Š‹Œ?Ž??‘’“”•–—˜™š›œ?žŸ";
    std::u32string code_points;
    for (const char letter : name) {
        const char32_t code = static_cast<unsigned char>(letter);
        code_points += code - 0x80 < letters.size() ? letters[code - 0x80] : code;
    }
    return to_utf8(code_points);
}

/// Latin-1's no-break space may part two moves. In other encodings that byte is a letter, or half of one, and
/// so it stays unless ASCII touches it on both sides.
std::string with_plain_spaces(std::string line) {
    const auto is_ascii_mark = [](unsigned char letter) { return letter > ' ' && letter < 0x80; };
    for (std::size_t at = 1; at + 1 < line.size(); ++at) {
        if (line[at] == '\xA0' && is_ascii_mark(line[at - 1]) && is_ascii_mark(line[at + 1])) line[at] = ' ';
    }
    return line;
}

/// As uniform as `decode_text` makes it, but what is not UTF-8 keeps its bytes.
std::string uniform_in_own_encoding(std::string_view text) {
    if (text.ends_with('\x1A')) text.remove_suffix(1);
    std::string uniform;
    for (std::string_view line : split(text, '\n')) {
        while (line.ends_with('\r')) line.remove_suffix(1);
        const ByteSpan bytes(reinterpret_cast<const std::uint8_t*>(line.data()), line.size());
        uniform += (is_utf8(line) ? decode_text(bytes) : with_plain_spaces(std::string(line))) + '\n';
    }
    std::ranges::replace(uniform, '\r', '\n');
    return uniform;
}

RecordFormat record_format_of(const Path& path, std::string_view text) {
    const auto* named = std::ranges::find(record_extensions, unpacked_name(path).extension().string());
    if (named != record_extensions.end()) return static_cast<RecordFormat>(named - record_extensions.begin());
    const std::string beginning = '\n' + std::string(text.substr(0, 4096));
    if (beginning.find("[GameType ") != beginning.npos) return RecordFormat::pdn;
    const bool csa =
        std::ranges::any_of(std::array{"\nV2", "\nV3", "\nN+", "\nPI", "\nP1"},
                            [&](const char* line) { return beginning.find(line) != beginning.npos; });
    return csa && beginning.find("\"]") == beginning.npos ? RecordFormat::csa : RecordFormat::pgn;
}

/// PGN and CSA each have a game that needs no tag. PDN has none, so the tags speak for the file.
const Rules& usual_rules(const Path& path, std::string_view text) {
    const RecordFormat format = record_format_of(path, text);
    const Rules* rules = untagged_game(format);
    if (rules == nullptr) rules = main_game_of(text, format);
    if (rules != nullptr) return *rules;
    throw InputError(path.string() + ": no GameType or Variant tag names a known game; give --game");
}

}  // namespace

DocumentFile read_document_file(const Path& path, const Rules* game, const Monitor& monitor) {
    refuse_kif(path);
    InputStream input(path, monitor);
    const TextDecoder decoder(input.path(), input.peek(64));
    const ByteSpan bytes = input.peek(largest_document_file + 1);
    if (bytes.size() > largest_document_file)
        throw InputError(input.path().string() + ": it holds more than 256 MB of text; split it");
    const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());

    DocumentFile file{.path = input.path(), .checksum = checksum(bytes)};
    file.is_utf8 = encoding_of(bytes).unit_bytes > 1 || is_utf8(raw);
    std::string text = decoder.text_of(bytes);
    if (trim(text).empty()) throw InputError(file.path.string() + ": the file is empty");
    const Rules& rules = game != nullptr ? *game : usual_rules(file.path, text);
    if (!file.is_utf8) text = uniform_in_own_encoding(raw);
    file.games = read_documents(text, rules);
    if (file.games.empty()) throw InputError(file.path.string() + ": the file holds no games");
    if (rules.info().record_format == RecordFormat::csa) return file;  // Its standard names Shift_JIS.
    for (GameDocument& document : file.games) {
        for (std::string& name : document.players) {
            if (!is_utf8(name)) name = read_as_windows_1252(name);
        }
    }
    return file;
}

}  // namespace nihilo

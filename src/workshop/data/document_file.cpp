#include "data/document_file.h"

#include <algorithm>

#include "core/text.h"
#include "data/formats.h"
#include "data/game_names.h"
#include "data/game_tokens.h"
#include "data/game_writer.h"
#include "data/input_stream.h"
#include "system/text_file.h"

namespace nihilo {
namespace {

constexpr std::size_t largest_document_file = 256 << 20;

/// Windows-1252 is Latin-1 with letters and punctuation in place of the control codes from 0x80.
std::string with_windows_letters(std::string_view text) {
    constexpr auto letters = std::to_array<std::string_view>(
        {"€", "?", "‚", "ƒ", "„", "…", "†", "‡", "ˆ", "‰", "Š", "‹", "Œ", "?", "Ž", "?",
         "?", "‘", "’", "“", "”", "•", "–", "—", "˜", "™", "š", "›", "œ", "?", "ž", "Ÿ"});
    std::string changed;
    for (const char letter : text) {
        const unsigned code = static_cast<unsigned char>(letter) - 0x80U;
        if (code < letters.size() && changed.ends_with('\xC2')) {
            changed.replace(changed.size() - 1, 1, letters[code]);
        } else {
            changed += letter;
        }
    }
    return changed;
}

/// As `decode_text` makes them, for bytes that must stay as they are.
std::string with_uniform_line_ends(std::string text) {
    if (text.ends_with('\x1A')) text.pop_back();
    if (text.find('\n') != text.npos) std::erase(text, '\r');
    std::ranges::replace(text, '\r', '\n');
    return text;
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

/// PGN and CSA each have a game that needs no tag. PDN has none, so the first tag speaks for the file.
const Rules& usual_rules(const Path& path, std::string_view text) {
    const RecordFormat format = record_format_of(path, text);
    for (const Rules* rules : all_games()) {
        const GameInfo& info = rules->info();
        if (info.record_format == format && (format == RecordFormat::csa || info.record_variant.empty()))
            return *rules;
    }
    GameTokens tokens(text, format, 1);
    for (GameToken token = tokens.next(); token.kind != GameToken::Kind::end; token = tokens.next()) {
        if (!token.names_a_game(format)) continue;
        if (const Rules* named = game_named_by_tag(format, token.text)) return *named;
    }
    throw InputError(path.string() + ": no GameType or Variant tag names a known game; give --game");
}

}  // namespace

DocumentFile read_document_file(const Path& path, const Rules* game, LegacyText legacy,
                                const Monitor& monitor) {
    refuse_kif(path);
    InputStream input(path, monitor);
    const TextDecoder decoder(input.path(), input.peek(64));
    const ByteSpan bytes = input.peek(largest_document_file + 1);
    if (bytes.size() > largest_document_file)
        throw InputError(input.path().string() + ": it holds more than 256 MB of text; split it");
    const std::string_view raw(reinterpret_cast<const char*>(bytes.data()), bytes.size());

    DocumentFile file{.path = input.path(), .checksum = checksum(bytes)};
    file.was_unicode = encoding_of(bytes).unit_bytes > 1 || is_utf8(raw);
    std::string text = decoder.text_of(bytes);
    if (trim(text).empty()) throw InputError(file.path.string() + ": the file is empty");
    const Rules& rules = game != nullptr ? *game : usual_rules(file.path, text);
    if (!file.was_unicode) {
        file.is_utf8 = legacy == LegacyText::as_usual && rules.info().record_format != RecordFormat::csa;
        text = file.is_utf8 ? with_windows_letters(text) : with_uniform_line_ends(std::string(raw));
    }
    file.games = read_documents(text, rules);
    if (file.games.empty()) throw InputError(file.path.string() + ": the file holds no games");
    return file;
}

}  // namespace nihilo

#include "data/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "core/text.h"
#include "data/binpack.h"
#include "data/bullet_text.h"
#include "data/chess_binary.h"
#include "data/game_list.h"
#include "data/game_text_file.h"
#include "data/games_file.h"
#include "data/joined_data.h"
#include "data/network_io.h"
#include "data/nn_bin.h"
#include "data/packed_sfen.h"
#include "data/quantised_bin.h"
#include "data/spool.h"
#include "data/stockfish_plain.h"
#include "games/definitions/rulebook.h"
#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {
namespace {

constexpr auto known_formats = std::to_array<Format>({
    {"games", Content::games, ".games", "", Holds::any_game, false, open_games_from},
    {"pgn", Content::games, ".pgn", "", Holds::pgn_games, false, open_pgn, encode_game_text},
    {"pdn", Content::games, ".pdn", "", Holds::pdn_games, false, open_pdn, encode_game_text},
    {"csa", Content::games, ".csa", "shogi", Holds::csa_games, false, open_csa, encode_game_text},
    {"binpack", Content::games, ".binpack", "chess", Holds::usual_family, false, open_binpack,
     encode_binpack},
    {"plain", Content::games, ".plain", "chess", Holds::usual_family, false, open_stockfish_plain,
     encode_stockfish_plain},
    {"viriformat", Content::games, ".vf .viri .viriformat", "chess", Holds::usual_family, true,
     open_viriformat, encode_viriformat},
    {"bulletformat", Content::lone_positions, ".bullet .bf .bulletformat .data", "chess", Holds::usual_family,
     true, open_bulletformat, encode_bulletformat},
    {"bullet-text", Content::lone_positions, ".txt", "chess", Holds::any_game, true, open_bullet_text,
     encode_bullet_text},
    {"packed-sfen", Content::lone_positions, ".psv", "shogi", Holds::usual_family, true, open_packed_sfen,
     encode_packed_sfen},
    {"nnue", Content::network, ".nnue", "", Holds::any_game},
    {"quantised.bin", Content::network, "quantised.bin", "chess"},
    {"nn.bin", Content::network, "", "shogi"},
    {"c-header", Content::network, ".h .hpp", "", Holds::any_game},
});

std::string format_names() {
    std::vector<std::string_view> names;
    names.reserve(known_formats.size());
    for (const Format& format : known_formats) names.push_back(format.name);
    return fmt::format("{}", fmt::join(names, ", "));
}

const Format& format_named(std::string_view name) {
    const auto* found = std::ranges::find(known_formats, name, &Format::name);
    if (found != known_formats.end()) return *found;
    throw InputError(fmt::format("unknown format {}; the formats are {}", quote(name), format_names()));
}

bool is_shogi(const Rules* game) {
    return game != nullptr && suits("shogi", *game);
}

/// Null if the name tells none. Many tools call their files `.bin`. `bin_format` is what that means here, or
/// empty.
const Format* format_by_ending(const Path& path, std::string_view bin_format) {
    const std::string name = unpacked_name(path).string();
    for (const Format& format : known_formats) {
        for (const std::string_view ending : split_words(format.endings)) {
            if (name.ends_with(ending)) return &format;
        }
    }
    if (name == "nn.bin") return &format_named(name);
    return name.ends_with(".bin") && !bin_format.empty() ? &format_named(bin_format) : nullptr;
}

[[noreturn]] void refuse_untold(const Path& path, std::string_view option) {
    constexpr auto archives = std::to_array({".zip", ".7z", ".rar", ".bz2", ".xz", ".tar", ".tgz"});
    if (option == "--from" && std::ranges::count(archives, unpacked_name(path).extension().string()) > 0)
        throw InputError(path.string() + ": only gzip and zstd of a single file are read; unpack it first");
    throw InputError(fmt::format("{}: cannot tell the file's format; give {} one of {}, or a usual extension",
                                 path.string(), option, format_names()));
}

/// Null if neither `name`, the first bytes nor the file's name tell it.
const Format* told_format(InputStream& input, std::string_view name, const Rules* game) {
    const Format* format = name.empty() ? nullptr : &format_named(name);
    const ByteSpan start = input.peek(256);
    if (format == nullptr) {
        if (looks_like_games(start)) return &format_named("games");
        if (looks_like_network(start)) return &format_named("nnue");
        if (looks_like_nn_bin(start)) return &format_named("nn.bin");
        if (looks_like_binpack(start)) return &format_named("binpack");
        if (looks_like_stockfish_plain(start)) return &format_named("plain");
        format = format_by_ending(input.path(), is_shogi(game) ? "packed-sfen" : "");
        if (format == nullptr && input.is_plain_file() && looks_like_quantised_bin(InputFile(input.path())))
            return &format_named("quantised.bin");
    }
    // Several engines call their viriformat files binpacks.
    const bool misnamed = format != nullptr && format->name == "binpack" && !looks_like_binpack(start) &&
                          looks_like_viriformat(start);
    return misnamed ? &format_named("viriformat") : format;
}

const Format& stream_format(InputStream& input, std::string_view name, const Rules* game) {
    if ((name.empty() || !input.is_plain_file()) && input.peek(1).empty())
        throw InputError(input.path().string() + ": the file is empty");
    if (const Format* format = told_format(input, name, game)) return *format;
    refuse_kif(input.path());
    refuse_untold(input.path(), "--from");
}

/// As `told_format`, but a folder may have any text beside its data, such as a list of checksums.
const Format* format_in_folder(const Path& path, const Rules* game) {
    InputStream input(path);
    if (input.peek(1).empty()) return nullptr;  // Compressed, it has a size.
    const Format* format = told_format(input, "", game);
    const bool other_text =
        format != nullptr && format->name == "bullet-text" && std::ranges::count(input.peek(4096), '|') < 2;
    return other_text ? nullptr : format;
}

OpenedData open_one_file(const Path& path, std::string_view name, const Rules* game,
                         const ReadingOptions& options) {
    InputStream input(path, options.monitor);
    const std::string source = input.path().string();
    const Format& format = stream_format(input, name, game);
    if (format.open == nullptr) throw InputError(source + ": this is a network, not games or positions");
    if (!options.ratings.is_open() && !format.is_game_text()) {
        throw InputError(
            fmt::format("{}: the format {} has no ratings; only pgn, pdn and csa do", source, format.name));
    }
    if (game == nullptr && !format.usual_game.empty()) game = require(find_game(format.usual_game), source);
    if (game != nullptr) require(format.check_holds(*game), source);
    std::unique_ptr<DataFile> file = format.open(input, game, options);
    if (game != nullptr && !suits(file->rules().info().label(), *game))
        throw InputError(
            fmt::format("{}: the data is of {}", source, this_and_not_that(file->rules(), *game)));
    return {std::move(file), std::string(format.name), input.stored_size()};
}

OpenedData open_folder(const Path& folder, std::string_view format, const Rules* game,
                       const ReadingOptions& options) {
    ReadingOptions for_each = options;
    for_each.in_folder = true;
    if (!for_each.spool) for_each.spool = std::make_shared<Spool>();
    const FolderFiles found = data_files_in(folder, format, game);
    std::vector<std::unique_ptr<DataFile>> files;
    std::set<std::string> formats;
    std::uint64_t bytes = 0;
    for (const Path& path : found.files) {
        OpenedData opened = open_one_file(path, format, game, for_each);
        files.push_back(std::move(opened.file));
        formats.insert(opened.format);
        bytes += opened.bytes;
    }
    std::unique_ptr<DataFile> all = join_data(folder, std::move(files), game, found.passed_over);
    if (all->blocks().empty() && !options.may_be_empty) {
        throw InputError(fmt::format("{}: the folder holds no record that can be used. {}", folder.string(),
                                     fmt::join(all->report().notes(), " ")));
    }
    return {std::move(all), fmt::format("{}", fmt::join(formats, ", ")), bytes};
}

}  // namespace

Problem Format::check_holds(const Rules& game) const {
    const GameInfo& info = game.info();
    if (holds == Holds::any_game || (holds == Holds::usual_family && suits({usual_game, ""}, game)) ||
        (holds == Holds::pgn_games && info.record_format == RecordFormat::pgn) ||
        (holds == Holds::pdn_games && info.record_format == RecordFormat::pdn) ||
        (holds == Holds::csa_games && info.record_format == RecordFormat::csa)) {
        return std::nullopt;
    }
    return Error{fmt::format("{} cannot hold {}", name, info.name)};
}

std::span<const Format> all_formats() {
    return known_formats;
}

void refuse_kif(const Path& path) {
    if (unpacked_name(path).extension().string().starts_with(".ki"))
        throw InputError(path.string() + ": KIF is not read; save the games as CSA");
}

const Rules* game_of_file(const Path& path) {
    if (std::error_code absent; !std::filesystem::is_regular_file(path, absent)) return nullptr;
    const InputFile file(path);
    const Bytes start = file.read(0, 64);
    if (looks_like_games(start)) return &game_of_games_file(file);
    if (!looks_like_network(start)) return nullptr;
    const Bytes header = file.read(0, 2 * max_definition_bytes);
    const Result<const Rules*> rules = stored_game(network_game(header));
    if (!rules) read_network(path);  // If the cause is damage, this says so.
    return require(rules, path.string());
}

const Format& input_format(const Path& path, std::string_view name, const Rules* game) {
    InputStream input(path);
    return stream_format(input, name, game);
}

const Format* network_format(const Path& path, std::string_view name, const Rules* game) {
    const bool named_as_network = !name.empty() && format_named(name).content == Content::network;
    if (!name.empty() && !named_as_network) return nullptr;
    if (!is_pipe(path) && !is_folder(path)) {
        const Format& format = input_format(path, name, game);
        if (format.content != Content::network) return nullptr;
        if (InputStream(path).is_plain_file()) return &format;
    } else if (!named_as_network) {
        return nullptr;
    }
    throw InputError(path.string() + ": a network is read only from a file that is not compressed");
}

const Format& output_format(const Path& path, std::string_view name, const Rules& game, bool network) {
    const std::string_view network_bin = is_shogi(&game) ? "nn.bin" : "quantised.bin";
    const std::string_view data_bin = is_shogi(&game) ? "packed-sfen" : "";
    if (unpacked_name(path) != lower_case(path.filename().string()))
        throw InputError(path.string() + ": Nihilo writes no compressed files; compress it afterwards");
    const Format* told = name.empty() ? format_by_ending(path, network ? network_bin : data_bin) : nullptr;
    if (name.empty() && told == nullptr) refuse_untold(path, "--to");
    const Format& format = told == nullptr ? format_named(name) : *told;
    if (network != (format.content == Content::network)) {
        throw InputError(fmt::format("{}: {} cannot hold {}", path.string(), format.name,
                                     network ? "a network" : "games or positions"));
    }
    require(format.check_holds(game), path.string());
    return format;
}

FolderFiles data_files_in(const Path& folder, std::string_view format, const Rules* game) {
    const Format* named = format.empty() ? nullptr : &format_named(format);
    const auto shows_it = [&](const Path& path) {
        const Format* shown = format_in_folder(path, game);
        if (shown == nullptr || shown->content == Content::network) return false;
        return named == nullptr || shown == named || format_by_ending(path, "") == named;
    };
    FolderFiles found = files_in(folder, shows_it);
    if (found.files.empty() && named != nullptr) {
        found = files_in(folder, [&](const Path& path) {
            return format_in_folder(path, game) == nullptr && format_by_ending(path, "") == nullptr;
        });
    }
    found.require_any(folder, named == nullptr ? "data in a format that can be told without --from"
                                               : fmt::format("data as {}", format));
    return found;
}

OpenedData open_input(const Path& path, std::string_view format, const Rules* game,
                      const ReadingOptions& options) {
    return (is_folder(path) ? open_folder : open_one_file)(path, format, game, options);
}

}  // namespace nihilo

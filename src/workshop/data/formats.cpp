#include "data/formats.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/text.h"
#include "data/bullet_text.h"
#include "data/chess_binary.h"
#include "data/game_text_file.h"
#include "data/games_file.h"
#include "data/nn_bin.h"
#include "data/packed_sfen.h"
#include "nnue/network_file.h"
#include "system/errors.h"

namespace nihilo {
namespace {

std::unique_ptr<DataFile> open_own_data(const Path& path, const Rules* /*game*/,
                                        const ReadingOptions& /*options*/) {
    return open_games(path);
}

constexpr auto known_formats = std::to_array<Format>({
    {"games", Content::games, ".games", "", Holds::any_game, false, open_own_data},
    {"pgn", Content::games, ".pgn", "", Holds::pgn_games, false, open_pgn, encode_game_text},
    {"pdn", Content::games, ".pdn", "", Holds::pdn_games, false, open_pdn, encode_game_text},
    {"csa", Content::games, ".csa", "shogi", Holds::csa_games, false, open_csa, encode_game_text},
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

/// Many tools call their files `.bin`. `bin_format` is what that means here, or empty.
const Format& format_by_ending(const Path& path, std::string_view bin_format, std::string_view option) {
    const std::string name = lower_case(path.filename().string());
    for (const Format& format : known_formats) {
        for (const std::string_view ending : split_words(format.endings)) {
            if (name.ends_with(ending)) return format;
        }
    }
    if (name == "nn.bin") return format_named(name);
    if (name.ends_with(".bin") && !bin_format.empty()) return format_named(bin_format);
    throw InputError(
        fmt::format("{}: cannot tell the file's format; give it a usual extension, or {} one of {}",
                    path.string(), option, format_names()));
}

bool is_shogi(const Rules* game) {
    return game != nullptr && game->info().family == "shogi";
}

}  // namespace

Problem Format::check_holds(const Rules& game) const {
    const GameInfo& info = game.info();
    if (holds == Holds::any_game || (holds == Holds::usual_family && info.family == usual_game) ||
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
    if (lower_case(path.extension().string()).starts_with(".ki"))
        throw InputError(path.string() + ": KIF is not read; save the games as CSA");
}

const Format& input_format(const Path& path, std::string_view name, const Rules* game) {
    if (!name.empty()) return format_named(name);
    const Bytes start = InputFile(path).read(0, 64);
    if (start.empty()) throw InputError(path.string() + ": the file is empty");
    if (looks_like_games(start)) return format_named("games");
    if (looks_like_network(start)) return format_named("nnue");
    if (looks_like_nn_bin(start)) return format_named("nn.bin");
    refuse_kif(path);
    return format_by_ending(path, is_shogi(game) ? "packed-sfen" : "", "--from");
}

const Format& output_format(const Path& path, std::string_view name, const Rules& game, bool network) {
    const std::string_view network_bin = is_shogi(&game) ? "nn.bin" : "quantised.bin";
    const std::string_view data_bin = is_shogi(&game) ? "packed-sfen" : "";
    const Format& format =
        name.empty() ? format_by_ending(path, network ? network_bin : data_bin, "--to") : format_named(name);
    if (network != (format.content == Content::network)) {
        throw InputError(fmt::format("{}: {} cannot hold {}", path.string(), format.name,
                                     network ? "a network" : "games or positions"));
    }
    require(format.check_holds(game), path.string());
    return format;
}

std::unique_ptr<DataFile> open_data(const Path& path, std::string_view format, const Rules* game,
                                    const ReadingOptions& options) {
    const Format& found = input_format(path, format, game);
    if (found.open == nullptr)
        throw InputError(path.string() + ": this is a network, not games or positions");
    if (game == nullptr && !found.usual_game.empty())
        game = require(find_game(found.usual_game), path.string());
    if (game != nullptr) require(found.check_holds(*game), path.string());
    std::unique_ptr<DataFile> file = found.open(path, game, options);
    if (game != nullptr && game->info().family != file->rules().info().family) {
        throw InputError(fmt::format("{}: the data is of {}, not {}", path.string(),
                                     file->rules().info().name, game->info().name));
    }
    return file;
}

}  // namespace nihilo

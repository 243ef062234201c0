// Every format of data and of networks: how a file's format is told, and how data in any of them is opened.
#pragma once

#include <memory>
#include <string_view>

#include "data/game_record.h"

namespace nihilo {

enum class Content : std::uint8_t { games, lone_positions, network };

enum class Holds : std::uint8_t { any_game, usual_family, pgn_games, pdn_games, csa_games };

struct Format {
    std::string_view name;
    Content content;
    std::string_view endings;     ///< What its files' names end with, separated by spaces.
    std::string_view usual_game;  ///< Empty where the file names its game.
    Holds holds = Holds::usual_family;
    bool needs_scores = false;  ///< It cannot say that a score is unknown.

    std::unique_ptr<DataFile> (*open)(const Path&, const Rules* game, const ReadingOptions&) = nullptr;
    /// Appends a record. Null for Nihilo's own data and for networks, which have headers.
    Problem (*encode)(const Rules&, const GameRecord&, Bytes& out) = nullptr;

    /// Whether it is PGN, PDN or CSA.
    bool is_game_text() const { return holds >= Holds::pgn_games; }
    Problem check_holds(const Rules& game) const;
};

std::span<const Format> all_formats();

/// An InputError if the file is named as KIF, a shogi format that is not read.
void refuse_kif(const Path& path);

/// The format of an existing file. With an empty `name` it is told by the file's magic, then by its
/// extension, for which `game` may settle what `.bin` means.
const Format& input_format(const Path& path, std::string_view name, const Rules* game);

/// The format to write a network or data of `game` in. With an empty `name` it is told by the extension.
const Format& output_format(const Path& path, std::string_view name, const Rules& game, bool network);

/// `format` may be empty, as for `input_format`. `game` may be null: then it is the game that the file names,
/// or the format's usual one. Other tools' data has Origin::imported, and is read through once to check it.
std::unique_ptr<DataFile> open_data(const Path& path, std::string_view format, const Rules* game,
                                    const ReadingOptions& options = {});

}  // namespace nihilo

// Every format of data and of networks: how a file's format is told, and how data in any of them is opened.
#pragma once

#include <memory>
#include <string_view>

#include "data/folders.h"
#include "data/game_record.h"
#include "data/input_stream.h"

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

    std::unique_ptr<DataFile> (*open)(InputStream&, const Rules* game, const ReadingOptions&) = nullptr;
    /// Appends a record. Null for Nihilo's own data and for networks, which have headers.
    Problem (*encode)(const Rules&, const GameRecord&, Bytes& out) = nullptr;

    /// Whether it is PGN, PDN or CSA.
    bool is_game_text() const { return holds >= Holds::pgn_games; }
    Problem check_holds(const Rules& game) const;
};

std::span<const Format> all_formats();

/// An InputError if the file is named as KIF, a shogi format that is not read.
void refuse_kif(const Path& path);

/// The format of an existing file. With an empty `name` it is told by the file's first bytes, then by its
/// extension, for which `game` may settle what `.bin` means.
const Format& input_format(const Path& path, std::string_view name, const Rules* game);

/// The same if the input is a network, and null if it is data. It leaves standard input unread.
const Format* network_format(const Path& path, std::string_view name, const Rules* game);

/// The format to write a network or data of `game` in. With an empty `name` it is told by the extension.
const Format& output_format(const Path& path, std::string_view name, const Rules& game, bool network);

/// The files of data in a folder. If a `format` is named, they are the files that show it by their bytes or
/// names, or else those that show none.
FolderFiles data_files_in(const Path& folder, std::string_view format, const Rules* game);

struct OpenedData {
    std::unique_ptr<DataFile> file;
    std::string format;       ///< Its name. A folder may have several, with commas between.
    std::uint64_t bytes = 0;  ///< As stored.
};

/// `path` is a file, which may be compressed, a folder, or `-` for standard input. `format` may be empty, as
/// for `input_format`. `game` may be null: then it is the game that the file names, or the format's usual
/// one. Other tools' data has Origin::imported, and is read through once to check it.
OpenedData open_input(const Path& path, std::string_view format, const Rules* game,
                      const ReadingOptions& options = {});

inline std::unique_ptr<DataFile> open_data(const Path& path, std::string_view format, const Rules* game,
                                           const ReadingOptions& options = {}) {
    return open_input(path, format, game, options).file;
}

/// The game that a `.nnue` or `.games` file records, from its header alone. Null for any other path.
const Rules* game_of_file(const Path& path);

}  // namespace nihilo

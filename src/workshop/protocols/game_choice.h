// Which game a client wants. It may set the variant, the rules file and the network in any order, so each is
// only noted, and `game` reads them together.
#pragma once

#include "games/rules.h"
#include "system/files.h"

namespace nihilo {

class GameChoice {
public:
    /// `first` is played until the client says otherwise. Unless the user `named` it, it gives way to the
    /// game of a network.
    GameChoice(const Rules& first, bool named);

    void name_variant(std::string_view name) { variant_ = name; }
    /// One path, or a list of them. An InputError if a file cannot be read.
    void add_rules(std::string_view files);
    void follow_network(const Rules& game) { network_game_ = &game; }

    const Rules& first() const { return *first_; }
    Result<const Rules*> game() const;
    bool is_by_network() const { return !variant_ && !is_named_ && network_game_ != nullptr; }
    /// What the protocol calls each game that may be named now.
    std::vector<std::string> variants() const;

    /// UCI_Chess960. It turns chess into Chess960, and in any game the king castles onto its rook.
    bool chess960 = false;

private:
    Result<const Rules*> game_before_chess960() const;

    const Rules* first_;
    bool is_named_;
    std::optional<std::string> variant_;
    const Rules* network_game_ = nullptr;
};

/// What the game's protocol calls it.
std::string variant_name(const Rules& rules);

/// The game that a network's file records. Null if NET is no such file, or a damaged one.
const Rules* game_of_network(const std::string& net);

}  // namespace nihilo

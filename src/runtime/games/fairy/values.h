// Reads the value of one setting into a draft.
#pragma once

#include "games/fairy/draft.h"

namespace nihilo::fairy {

/// Each function reads the value as one type, and stores it or notes a `fault`.
struct ValueReader {
    ValueReader(Draft& target, Side colour, std::string_view value)
        : draft(target),
          spec(target.spec),
          side(colour),
          ours(target.sides[index(colour)]),
          our_spec(target.spec.sides[index(colour)]),
          text(value) {}

    Draft& draft;
    Spec& spec;
    Side side;
    SideDraft& ours;
    SideSpec& our_spec;
    std::string_view text;

    std::string fault;        ///< Why the value is wrong.
    std::string unsupported;  ///< Why the game cannot be played, unless a later section changes the key.

    void flag(bool& target);
    void number(int& target, int most = 100);
    /// These two count from 0.
    int rank();
    int file();
    void region(Region& target);
    /// The place of the value among those words.
    int choice(std::string_view words);
    void result(Value& target);

    /// `-` is none. `*` is all, where that may be said. Yields the last that it read.
    Role pieces(Roles& target, bool may_be_all = false);
    /// One piece. `-` and `*` are both `otherwise`, if there is one.
    void piece(Role& target, std::optional<Role> otherwise = std::nullopt);
    /// A list such as `p:g s:g`, with the part after each colon unread.
    std::vector<std::pair<Role, std::string_view>> pairs();
    /// A letter, `-`, or a letter and its Betza notation.
    void declare_piece(Role role);

    /// For a rule that cannot be played: any value but `off` is unsupported.
    void must_be(std::string_view off);

private:
    Role known_role(char letter);
};

}  // namespace nihilo::fairy

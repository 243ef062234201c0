#include "games/fairy/values.h"

#include <algorithm>

#include "core/text.h"

namespace nihilo::fairy {
namespace {

bool is_piece_letter(char letter) {
    return to_lower(letter) >= 'a' && to_lower(letter) <= 'z';
}

/// From 0, of a number from 1 to `most`; or -1.
int ordinal(std::string_view text, int most) {
    const std::int64_t number = parse_integer(text).value_or(0);
    return number >= 1 && number <= most ? static_cast<int>(number - 1) : -1;
}

/// From 0, or -1.
int file_of_letter(char letter) {
    const int file = to_lower(letter) - 'a';
    return file >= 0 && file < region_files ? file : -1;
}

/// A square, a rank such as *4, or a file such as d*. Empty for anything else.
Region region_of_word(std::string_view word) {
    const int file = file_of_letter(word[0]);
    const int rank = ordinal(word.substr(1), region_ranks);
    Region region{};
    for (int square = 0; square < region_files * region_ranks; ++square) {
        const bool on_file = square % region_files == file || word[0] == '*';
        const bool on_rank = square / region_files == rank || (word.substr(1) == "*" && file >= 0);
        if (on_file && on_rank) region |= only(square);
    }
    return region;
}

}  // namespace

void ValueReader::flag(bool& target) {
    target = choice("true false") == 0;
}

void ValueReader::number(int& target, int most) {
    const std::int64_t value = parse_integer(text).value_or(-1);
    if (value < 0 || value > most) fault = quote(text) + " is not a number from 0 to " + std::to_string(most);
    target = static_cast<int>(std::clamp<std::int64_t>(value, 0, most));
}

int ValueReader::rank() {
    const int rank = ordinal(text, region_ranks);
    if (rank < 0) fault = quote(text) + " is not a rank from 1 to 10";
    return std::max(rank, 0);
}

int ValueReader::file() {
    const int file = std::max(ordinal(text, region_files), text.size() == 1 ? file_of_letter(text[0]) : -1);
    if (file < 0) fault = quote(text) + " is not a file from a to j, or from 1 to 10";
    return std::max(file, 0);
}

void ValueReader::region(Region& target) {
    target = {};
    if (text == "-") return;
    for (const std::string_view word : split_words(text)) {
        const Region squares = region_of_word(word);
        if (!squares) fault = quote(word) + " is not a square like d4, a rank like *4 or a file like d*";
        target |= squares;
    }
}

int ValueReader::choice(std::string_view words) {
    const std::vector<std::string_view> choices = split_words(words);
    const auto found = std::find(choices.begin(), choices.end(), text);
    if (found != choices.end()) return static_cast<int>(found - choices.begin());
    fault = quote(text) + " is not ";
    for (std::size_t i = 0; i < choices.size(); ++i)
        fault.append(i == 0 ? "" : i + 1 == choices.size() ? " or " : ", ").append(choices[i]);
    return 0;
}

void ValueReader::result(Value& target) {
    target = static_cast<Value>(choice("loss draw win") - 1);
}

Role ValueReader::known_role(char letter) {
    const Role role = draft.role_of(letter);
    if (role == no_role) fault = quote({&letter, 1}) + " is not the letter of any piece of this game";
    return role == no_role ? 0 : role;
}

Role ValueReader::pieces(Roles& target, bool may_be_all) {
    target = 0;
    Role last = no_role;
    if (text == "-") return last;
    for (const char letter : text) {
        if (letter == ' ') continue;
        last = letter == '*' && may_be_all ? any_role : known_role(letter);
        target |= bit(last);
        if (letter == '*' && !may_be_all)
            fault = "'*' is not supported for this key; list the pieces' letters";
    }
    return last;
}

void ValueReader::piece(Role& target, std::optional<Role> otherwise) {
    target = otherwise && (text == "-" || text == "*") ? *otherwise : known_role(text[0]);
    if (text.size() > 1) fault = quote(text) + " is not the letter of one piece";
}

std::vector<std::pair<Role, std::string_view>> ValueReader::pairs() {
    std::vector<std::pair<Role, std::string_view>> found;
    if (text == "-") return found;
    for (const std::string_view word : split_words(text)) {
        if (word.size() > 2 && word[1] == ':') {
            found.emplace_back(known_role(word[0]), word.substr(2));
        } else {
            fault = quote(word) + " is not a piece's letter, a colon and a value";
        }
    }
    return found;
}

void ValueReader::declare_piece(Role role) {
    const bool has_betza = text.size() > 1 && text[1] == ':';
    if (text == "-") {
        draft.remove_piece(role);
    } else if (!is_piece_letter(text[0]) || (text.size() > 1 && !has_betza)) {
        fault = quote(text) + " is not a letter from a to z, or - for no such piece";
    } else if (has_betza && role < named_role_count) {
        fault = "only the king and customPiece1 to customPiece25 take Betza notation";
    } else if (!has_betza && is_custom(role)) {
        fault = "a custom piece needs Betza notation after its letter, as in " + std::string(text) + ":WN";
    } else {
        // The letter's last owner leaves the game, and so the choice of promotions, even if it is this piece.
        if (const Role owner = draft.role_of(text[0]); owner != no_role) draft.remove_piece(owner);
        PieceDraft& piece = draft.pieces[role];
        piece.letter = to_lower(text[0]);
        piece.synonym = 0;
        piece.betza.reset();
        if (has_betza) piece.betza = text.substr(2);
        if (is_custom(role) && piece.betza->find('e') != std::string::npos) {
            for (SideDraft& each : draft.sides) each.en_passant_roles |= bit(role);
        }
    }
}

void ValueReader::must_be(std::string_view off) {
    if (text != off)
        unsupported = "this rule is not supported; the value " + std::string(off) + " turns it off";
}

}  // namespace nihilo::fairy

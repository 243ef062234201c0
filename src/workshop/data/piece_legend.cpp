#include "data/piece_legend.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/text.h"

namespace nihilo {
namespace {

/// Enough for every piece of shogi to be promoted, and to be held by each side, many times over.
constexpr std::size_t probe_count = 3000;
constexpr std::size_t longest_probe_game = 250;

/// One position, as a network sees it and as people do.
struct Probe {
    Snapshot snapshot;
    Diagram diagram;
    std::string text;
};
using Probes = std::vector<Probe>;

/// The first is the start.
Probes take_probes(const Rules& rules) {
    Probes probes;
    Random random(1);
    for (auto board = rules.start(); probes.size() < probe_count;) {
        probes.push_back({board->snapshot(), board->diagram(), board->position_text(Notation::plain)});
        const bool goes_on = !board->verdict().over() && board->moves().size() < longest_probe_game &&
                             board->play(random.pick(board->legal_moves()));
        if (!goes_on) board = rules.random_start(random);
    }
    return probes;
}

/// Names the pieces, supposing that the diagram shows the plain feature map's squares flipped in this way.
/// False if a position contradicts that.
bool read_board(const Probes& probes, const FeatureMap& plain, bool files_reversed, bool ranks_reversed,
                PieceLegend& legend) {
    const Diagram& board = legend.board;
    const int squares = static_cast<int>(plain.squares.size());
    std::vector<int> cells;
    legend.cell_squares.assign(board.cells.size(), -1);
    for (const auto [file, rank] : plain.squares) {
        if (file >= board.files || rank >= board.ranks) return false;
        const int cell = (ranks_reversed ? board.ranks - 1 - rank : rank) * board.files +
                         (files_reversed ? board.files - 1 - file : file);
        legend.cell_squares[cell] = static_cast<int>(cells.size());
        cells.push_back(cell);
    }
    std::map<int, PieceLegend::Run> runs;
    for (const auto& [snapshot, diagram, text] : probes) {
        int pieces = 0;
        for (const int piece_square : snapshot.piece_squares) {
            if (piece_square >= legend.board_piece_squares) continue;
            ++pieces;
            const Diagram::Cell& cell = diagram.cells[cells[piece_square % squares]];
            const int first = piece_square - piece_square % squares;
            const PieceLegend::Run& run =
                runs.try_emplace(first, PieceLegend::Run{cell.side, cell.piece, cell.label, first, squares})
                    .first->second;
            if (cell.piece.empty() || cell.piece != run.piece || cell.side != run.side) return false;
        }
        const auto is_taken = [](const Diagram::Cell& cell) { return !cell.piece.empty(); };
        if (pieces != snapshot.pieces || pieces != std::ranges::count_if(diagram.cells, is_taken))
            return false;
    }
    std::set<std::pair<Side, std::string>> names;
    legend.on_board.clear();
    for (const auto& [first, run] : runs) {
        legend.on_board.push_back(run);
        if (!names.emplace(run.side, run.piece).second) return false;
    }
    return true;
}

/// A hand's first piece of a kind is the piece-square that is present in just the same positions. Sums of
/// random keys, one for each position, stand for those sets of positions.
std::vector<PieceLegend::Run> find_hands(const Probes& probes, int first_off_board, int piece_squares) {
    std::vector<std::uint64_t> present(piece_squares);
    std::map<std::tuple<Side, std::string, std::string>, std::uint64_t> held;
    Random keys(1);
    for (const Probe& probe : probes) {
        const std::uint64_t key = keys.next();
        for (const int piece_square : probe.snapshot.piece_squares) present[piece_square] += key;
        for (const Side side : both_sides) {
            for (const Diagram::Held& kind : probe.diagram.hands[index(side)])
                held[{side, kind.piece, kind.label}] += key;
        }
    }
    std::vector<PieceLegend::Run> runs;
    for (const auto& [kind, sum] : held) {
        const auto found = std::find(present.begin() + first_off_board, present.end(), sum);
        if (found == present.end()) continue;
        const auto& [side, piece, label] = kind;
        runs.push_back({side, piece, label, static_cast<int>(found - present.begin())});
    }
    std::ranges::sort(runs, {}, &PieceLegend::Run::first);
    return runs;
}

/// Whether the legend's hands give just the position's piece-squares that are off the board.
bool explains_hands(const PieceLegend& legend, const Probe& probe) {
    std::set<int> expected;
    for (const PieceLegend::Run& run : legend.in_hand) {
        for (const Diagram::Held& kind : probe.diagram.hands[index(run.side)]) {
            for (int slot = 0; kind.piece == run.piece && slot < kind.count; ++slot)
                expected.insert(run.first + slot);
        }
    }
    const PieceSquares& all = probe.snapshot.piece_squares;
    std::set<int> off_board(all.begin(), all.end());
    off_board.erase(off_board.begin(), off_board.lower_bound(legend.board_piece_squares));
    return off_board == expected;
}

bool read_hands(const Probes& probes, const FeatureMap& map, PieceLegend& legend) {
    std::vector<PieceLegend::Run>& runs = legend.in_hand;
    int end = map.piece_square_count();
    runs = find_hands(probes, legend.board_piece_squares, end);
    // A hand can hold the whole set. Room for the set once more, after both hands, is for missing pieces.
    if (const auto second = std::ranges::find(runs, Side::second, &PieceLegend::Run::side);
        second != runs.end() && end - runs.front().first == 3 * (second->first - runs.front().first)) {
        legend.missing.count = second->first - runs.front().first;
        legend.missing.first = end -= legend.missing.count;
    }
    for (std::size_t i = 0; i < runs.size(); ++i)
        runs[i].count = (i + 1 < runs.size() ? runs[i + 1].first : end) - runs[i].first;
    return std::ranges::all_of(probes, [&](const Probe& probe) { return explains_hands(legend, probe); });
}

std::vector<int> wings_of(Side side, const PieceLegend& legend, const FeatureMap& map) {
    std::vector<int> wings(map.piece_square_count());
    for (const PieceLegend::Run& run : legend.on_board) {
        for (int square = 0; run.side == side && square < std::ssize(map.squares); ++square) {
            const int off_centre = 2 * map.squares[square].file + 1 - legend.board.files;
            if (off_centre != 0)
                wings[run.first + square] = (off_centre > 0) == (side == Side::first) ? 1 : -1;
        }
    }
    return wings;
}

bool read_king_rule(const Probes& probes, const FeatureMap& map, PieceLegend& legend) {
    const auto holds = [&](auto king_square) {
        return std::ranges::all_of(probes, [&](const Probe& probe) {
            return std::ranges::all_of(both_sides, [&](Side side) {
                return king_square(side, probe.snapshot.piece_squares) ==
                       probe.snapshot.king_squares[index(side)];
            });
        });
    };
    const auto all_alike = [](const auto& list) {
        return std::ranges::count(list, list[0]) == std::ssize(list);
    };
    if (std::ranges::all_of(map.perspectives, all_alike)) return true;

    if (map.king_piece_squares[0] >= 0) {
        legend.king_rule = PieceLegend::KingRule::kings;
        return holds([&](Side side, const PieceSquares& piece_squares) -> int {
            for (const int piece_square : piece_squares) {
                const int square = piece_square - map.king_piece_squares[index(side)];
                if (square >= 0 && square < std::ssize(map.perspectives[index(side)])) return square;
            }
            return probes.front().snapshot.king_squares[index(side)];
        });
    }
    legend.king_rule = PieceLegend::KingRule::wings;
    legend.wings = {wings_of(Side::first, legend, map), wings_of(Side::second, legend, map)};
    return holds([&](Side side, const PieceSquares& piece_squares) {
        int lean = 0;
        for (const int piece_square : piece_squares) lean += legend.wings[index(side)][piece_square];
        return lean > 0 ? 1 : 0;
    });
}

bool is_written_in_rows(const Probe& probe, const PieceLegend& legend) {
    const Diagram& diagram = probe.diagram;
    std::string rows;
    for (int cell = 0, gap = 0; cell < std::ssize(diagram.cells); ++cell) {
        const std::string& label = diagram.cells[cell].label;
        const bool ends_row = (cell + 1) % diagram.files == 0;
        if (label.empty()) ++gap;
        if (gap > 0 && (ends_row || !label.empty())) rows += std::to_string(std::exchange(gap, 0));
        rows += label + (ends_row ? "/" : "");
    }
    rows.pop_back();
    const std::vector<std::string_view> fields = split_words(probe.text);
    if (fields.size() < (legend.in_hand.empty() ? 2U : 3U)) return false;
    const bool empty_handed = diagram.hands[0].empty() && diagram.hands[1].empty();
    return fields[0] == rows && fields[1].size() == 1 &&
           (legend.in_hand.empty() || (fields[2] == "-") == empty_handed);
}

/// A side's field begins with its men's label, in capitals. A king's label is that capital, and its item
/// begins with K.
bool is_written_in_lists(const Probe& probe, const PieceLegend& legend) {
    std::set<std::string> drawn;
    for (const Diagram::Cell& cell : probe.diagram.cells) {
        if (cell.label.empty()) continue;
        const std::string man = lower_case(cell.label);
        drawn.insert(man + (cell.label == man ? "" : "K") + cell.name);
    }
    const std::vector<std::string_view> fields = split(probe.text, ':');
    if (fields.size() != 3 || fields[0].size() != 1 || !legend.in_hand.empty()) return false;
    std::set<std::string> written;
    for (const std::string_view field : {fields[1], fields[2]}) {
        if (field.size() < 2) continue;
        for (const std::string_view item : split(field.substr(1), ','))
            written.insert(to_lower(field[0]) + std::string(item));
    }
    return written == drawn;
}

void read_text_form(const Probes& probes, PieceLegend& legend) {
    const auto always = [&](auto holds) {
        return std::ranges::all_of(probes, [&](const Probe& probe) { return holds(probe, legend); });
    };
    const bool rows = always(is_written_in_rows);
    if (!rows && !always(is_written_in_lists)) return;
    for (const Probe& probe : probes) {
        const char letter = rows ? split_words(probe.text)[1][0] : probe.text[0];
        char& known = legend.mover_letters[index(probe.snapshot.mover)];
        if (known != 0 && known != letter) return;
        known = letter;
    }
    const auto [first, second] = legend.mover_letters;
    if (first == 0 || second == 0 || first == second) return;
    legend.text_form = rows ? PieceLegend::TextForm::rows : PieceLegend::TextForm::lists;
}

}  // namespace

std::optional<PieceLegend> piece_legend(const Rules& rules, const FeatureMap& map) {
    // The plain features have a row for each piece-square, so their planes are those of the piece-squares.
    const Result<FeatureMap> plain = rules.feature_map({});
    if (!plain || plain->squares.empty()) return std::nullopt;
    const Probes probes = take_probes(rules);
    // Where the sides' rules differ, each perspective has planes of its own, so only one's are counted.
    const auto plane_inputs = static_cast<int>(plain->planes.size() * plain->squares.size());
    const auto is_in_a_plane = [&](int input) { return input != FeatureMap::unused && input < plane_inputs; };
    PieceLegend legend{
        .board = probes.front().diagram,
        .board_piece_squares = static_cast<int>(std::ranges::count_if(plain->tables[0], is_in_a_plane))};
    if (legend.board_piece_squares > map.piece_square_count()) return std::nullopt;

    bool fits = false;
    for (int flips = 0; flips < 4 && !fits; ++flips)
        fits = read_board(probes, *plain, flips % 2 == 1, flips < 2, legend);
    if (!fits || !read_hands(probes, map, legend) || !read_king_rule(probes, map, legend))
        return std::nullopt;
    read_text_form(probes, legend);
    return legend;
}

}  // namespace nihilo

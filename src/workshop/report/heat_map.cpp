#include "report/heat_map.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "report/chart.h"

namespace nihilo {
namespace {

struct EdgeLabels {
    std::map<int, std::string> files;
    std::map<int, std::string> ranks;
};

/// Where squares are named by file and rank, as e4 and 7g are. Nothing where they are merely numbered.
std::optional<EdgeLabels> edge_labels(const Diagram& board) {
    constexpr const char* digits = "0123456789";
    EdgeLabels labels;
    for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
        const std::string& name = board.cells[cell].name;
        if (name.empty()) continue;
        const std::size_t cut = std::max(name.find_first_of(digits), name.find_first_not_of(digits));
        if (cut == std::string::npos) return std::nullopt;
        labels.files[cell % board.files] = name.substr(0, cut);
        labels.ranks[cell / board.files] = name.substr(cut);
    }
    return labels;
}

/// Centred on a square, which may lie beside the board.
std::string label_at(int file, int row, const std::string& text, std::string_view attributes = "") {
    return fmt::format(R"(<text{} x="{:.2f}" y="{:.2f}">{}</text>)", attributes, file + 0.47, row + 0.66,
                       escape_html(text));
}

}  // namespace

std::string heat_map(const Diagram& board, const std::string& piece, const std::map<int, double>& values) {
    const auto [least, most] =
        std::ranges::minmax_element(values, {}, [](const auto& cell) { return cell.second; });
    const double middle = (least->second + most->second) / 2;
    const double reach = std::max(most->second - middle, 1.0);
    const std::optional<EdgeLabels> edges = edge_labels(board);

    std::string svg;
    for (int cell = 0; cell < std::ssize(board.cells); ++cell) {
        const std::string& name = board.cells[cell].name;
        if (name.empty()) continue;
        svg += fmt::format(R"(<rect x="{}" y="{}" width=".94" height=".94" rx=".1" )", cell % board.files,
                           cell / board.files);
        if (values.contains(cell)) {
            const double value = values.at(cell) - middle;
            svg += fmt::format(R"(fill="{}" fill-opacity="{:.2f}"><title>{}: {:+.0f}</title></rect>)",
                               value > 0 ? "#2f6fdb" : "#d9480f", 0.1 + 0.8 * std::abs(value) / reach,
                               escape_html(name), value);
        } else {
            svg += R"(class="square"/>)";
        }
        if (!edges) svg += label_at(cell % board.files, cell / board.files, name, R"( class="inside")");
    }
    if (edges) {
        for (const auto& [file, text] : edges->files) svg += label_at(file, board.ranks, text);
        for (const auto& [row, text] : edges->ranks) svg += label_at(-1, row, text);
    }
    const int margin = edges ? 1 : 0;
    return fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="{1} 0 {2} {3}" role="img" aria-label="{0}">{4})"
        R"(</svg><p class="legend">best: {5}<br>range: {6:.0f} points</p></figure>)"
        "\n",
        escape_html(piece), -margin, board.files + margin, board.ranks + margin, svg,
        escape_html(board.cells[most->first].name), most->second - least->second);
}

}  // namespace nihilo

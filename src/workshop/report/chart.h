// Charts as inline SVG, so that a report is one file that needs no script and no network.
#pragma once

#include <string>
#include <vector>

namespace nihilo {

/// Makes text safe inside an element or a quoted attribute.
std::string escape_html(std::string_view text);

struct Chart {
    struct Point {
        double x = 0;
        double y = 0;
        double error = 0;
        std::string note;  ///< Shown on hovering over a dot.
    };
    enum class Style : std::uint8_t { line, dots, rings };
    struct Series {
        std::string name;  ///< Empty to stay out of the legend.
        std::vector<Point> points;
        Style style = Style::line;
        int colour = 0;
    };
    /// A labelled vertical line.
    struct Mark {
        double x = 0;
        std::string label;
    };
    enum class Across : std::uint8_t {
        numbers,
        counts,   ///< Ticks are whole.
        seconds,  ///< On a logarithmic axis.
    };

    std::string title;
    std::string x_label;
    std::vector<Series> series;
    std::vector<Mark> marks;
    std::string y_label;
    std::string note;  ///< How to read it.
    Across across = Across::numbers;
    std::vector<double> also_across;  ///< Values that the axis spans too, to match another chart's.
    bool signed_values = false;       ///< They are differences, so the axis shows their signs.
};

/// A figure with its caption, legend and note. Empty if there are no points.
std::string to_html(const Chart& chart);

}  // namespace nihilo

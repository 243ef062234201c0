#include "report/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace nihilo {
namespace {

constexpr double plot_left = 52;
constexpr double plot_right = 468;
constexpr double plot_top = 12;
constexpr double plot_bottom = 222;

std::string_view colour_of(const Chart::Series& series) {
    constexpr std::array<std::string_view, 8> palette{"#2f6fdb", "#d9480f", "#2b9348", "#9c36b5",
                                                      "#c79100", "#0c8599", "#d6336c", "#868e96"};
    return palette[series.colour % palette.size()];
}

/// Spans the values that it is shown, widened to round ticks.
class Axis {
public:
    Axis(double from_pixel, double to_pixel) : from_pixel_(from_pixel), to_pixel_(to_pixel) {}

    void include(double value) {
        if (!std::isfinite(value) || std::abs(value) > 1e15) return;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
    }
    std::vector<double> settle() {
        const double rough = std::max(high_ - low_, 1e-6) / 5;
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        const double step = decade * (rough > 5 * decade   ? 10
                                      : rough > 2 * decade ? 5
                                      : rough > decade     ? 2
                                                           : 1);
        const auto first = static_cast<int>(std::floor(low_ / step));
        const int last = std::max(static_cast<int>(std::ceil(high_ / step)), first + 1);
        std::vector<double> ticks;
        for (int tick = first; tick <= last; ++tick) ticks.push_back(tick * step);
        low_ = ticks.front();
        high_ = ticks.back();
        return ticks;
    }
    double pixel(double value) const {
        return std::lerp(from_pixel_, to_pixel_, (value - low_) / (high_ - low_));
    }

private:
    double from_pixel_;
    double to_pixel_;
    double low_ = 0;
    double high_ = 0;
};

std::string svg_line(std::string_view attributes, double x1, double y1, double x2, double y2) {
    return fmt::format(R"(<line {} x1="{:.1f}" y1="{:.1f}" x2="{:.1f}" y2="{:.1f}"/>)", attributes, x1, y1,
                       x2, y2);
}

std::string svg_text(std::string_view anchor, double x, double y, std::string_view text) {
    return fmt::format(R"(<text text-anchor="{}" x="{:.1f}" y="{:.1f}">{}</text>)", anchor, x, y,
                       escape_html(text));
}

std::string svg_series(const Chart::Series& series, const Axis& x, const Axis& y) {
    std::string shapes;
    if (series.style == Chart::Style::line) {
        for (const Chart::Point& point : series.points)
            shapes += fmt::format("{:.1f},{:.1f} ", x.pixel(point.x), y.pixel(point.y));
        return fmt::format(R"(<polyline stroke="{}" points="{}"/>)", colour_of(series), shapes);
    }
    for (const Chart::Point& point : series.points) {
        const double across = x.pixel(point.x);
        shapes +=
            svg_line("", across, y.pixel(point.y - point.error), across, y.pixel(point.y + point.error));
        shapes += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5"><title>{}</title></circle>)", across,
                              y.pixel(point.y), escape_html(point.note));
    }
    return fmt::format(R"(<g stroke="{}" fill="{}">{}</g>)", colour_of(series),
                       series.style == Chart::Style::dots ? colour_of(series) : "var(--card)", shapes);
}

}  // namespace

std::string escape_html(std::string_view text) {
    std::string safe;
    for (const char letter : text) {
        const bool special = std::string_view("<>&\"'").find(letter) != std::string_view::npos;
        safe += special ? fmt::format("&#{};", static_cast<int>(letter)) : std::string(1, letter);
    }
    return safe;
}

std::string to_html(const Chart& chart) {
    Axis x(plot_left, plot_right);
    Axis y(plot_bottom, plot_top);
    std::string legend;
    bool any_point = false;
    for (const Chart::Series& series : chart.series) {
        for (const Chart::Point& point : series.points) {
            x.include(point.x);
            y.include(point.y - point.error);
            y.include(point.y + point.error);
            any_point = true;
        }
        if (series.name.empty() || series.points.empty()) continue;
        legend += fmt::format(R"(<span><b style="color:{}">{}</b> {}</span>)", colour_of(series),
                              series.style == Chart::Style::rings ? "○" : "●", escape_html(series.name));
    }
    if (!any_point) return "";

    std::string svg = svg_text("middle", (plot_left + plot_right) / 2, plot_bottom + 34, chart.x_label);
    for (const double tick : x.settle())
        svg += svg_text("middle", x.pixel(tick), plot_bottom + 17, fmt::format("{:g}", tick));
    for (const double tick : y.settle()) {
        svg += svg_line(R"(class="grid")", plot_left, y.pixel(tick), plot_right, y.pixel(tick));
        svg += svg_text("end", plot_left - 7, y.pixel(tick) + 4, fmt::format("{:g}", tick));
    }
    double label_height = plot_bottom + 8;
    for (const Chart::Mark& mark : chart.marks) {
        svg += svg_line(R"(class="mark")", x.pixel(mark.x), plot_top, x.pixel(mark.x), plot_bottom);
        svg += svg_text("end", x.pixel(mark.x) - 4, label_height -= 14, mark.label);
    }
    for (const Chart::Series& series : chart.series) svg += svg_series(series, x, y);
    return fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 484 262" role="img" aria-label="{0}">{1})"
        R"(</svg><p class="legend">{2}</p></figure>)"
        "\n",
        escape_html(chart.title), svg, legend);
}

}  // namespace nihilo

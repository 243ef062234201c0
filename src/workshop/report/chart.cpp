#include "report/chart.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace nihilo {
namespace {

constexpr double plot_left = 62;
constexpr double plot_right = 464;
constexpr double plot_top = 32;
constexpr double plot_bottom = 232;

std::string_view colour_of(const Chart::Series& series) {
    constexpr std::array<std::string_view, 14> palette{"#2f6fdb", "#d9480f", "#2b9348", "#9c36b5", "#c79100",
                                                       "#0c8599", "#d6336c", "#868e96", "#8d5524", "#74b816",
                                                       "#4dabf7", "#f783ac", "#5f3dc4", "#ff922b"};
    return palette[series.colour % palette.size()];
}

struct Tick {
    double value;
    std::string label;
};

/// Spans the values that it is shown, widened to round ticks. A linear one also spans zero.
class Axis {
public:
    Axis(double from_pixel, double to_pixel, Chart::Across kind)
        : from_pixel_(from_pixel), to_pixel_(to_pixel), kind_(kind) {}

    void include(double value) {
        if (!std::isfinite(value) || std::abs(value) > 1e15) return;
        low_ = std::min(low_, value);
        high_ = std::max(high_, value);
    }
    std::vector<Tick> settle() {
        std::vector<Tick> ticks = kind_ == Chart::Across::seconds ? ticks_of_time() : even_ticks();
        low_ = ticks.front().value;
        high_ = ticks.back().value;
        return ticks;
    }
    double pixel(double value) const {
        const double share = kind_ == Chart::Across::seconds
                                 ? std::log(std::max(value, low_) / low_) / std::log(high_ / low_)
                                 : (value - low_) / (high_ - low_);
        return std::lerp(from_pixel_, to_pixel_, share);
    }

private:
    std::vector<Tick> even_ticks() const {
        const double low = std::min(low_, 0.0);
        const double high = std::max(high_, 0.0);
        const double rough = std::max((high - low) / 5, kind_ == Chart::Across::counts ? 1 : 1e-6);
        const double decade = std::pow(10, std::floor(std::log10(rough)));
        const double step = decade * (rough > 5 * decade   ? 10
                                      : rough > 2 * decade ? 5
                                      : rough > decade     ? 2
                                                           : 1);
        const auto first = static_cast<int>(std::floor(low / step));
        const int last = std::max(static_cast<int>(std::ceil(high / step)), first + 1);
        std::vector<Tick> ticks;
        for (int tick = first; tick <= last; ++tick)
            ticks.push_back({tick * step, fmt::format("{:g}", tick * step)});
        return ticks;
    }

    std::vector<Tick> ticks_of_time() const {
        const std::vector<Tick> all{
            {0.1, "0.1 s"}, {1, "1 s"},       {10, "10 s"},       {60, "1 min"},     {600, "10 min"},
            {3600, "1 h"},  {36'000, "10 h"}, {360'000, "100 h"}, {3.6e6, "1000 h"}, {3.6e7, "10,000 h"}};
        std::size_t first = 0;
        while (first + 2 < all.size() && all[first + 1].value <= low_) ++first;
        std::vector ticks{all[first]};
        for (std::size_t i = first + 1; i < all.size() && (ticks.size() < 2 || ticks.back().value < high_);
             ++i)
            ticks.push_back(all[i]);
        return ticks;
    }

    double from_pixel_;
    double to_pixel_;
    Chart::Across kind_;
    double low_ = std::numeric_limits<double>::infinity();
    double high_ = -std::numeric_limits<double>::infinity();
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
    Axis x(plot_left, plot_right, chart.across);
    Axis y(plot_bottom, plot_top, Chart::Across::numbers);
    std::string legend;
    bool any_point = false;
    for (const double value : chart.also_across) x.include(value);
    for (const Chart::Mark& mark : chart.marks) x.include(mark.x);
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

    std::string svg = svg_text("middle", (plot_left + plot_right) / 2, plot_bottom + 39, chart.x_label);
    svg += svg_text("start", 0, plot_top - 17, chart.y_label);
    for (const Tick& tick : x.settle()) {
        const double across = x.pixel(tick.value);
        svg += svg_line(R"(class="grid")", across, plot_top, across, plot_bottom);
        svg += svg_text("middle", across, plot_bottom + 19, tick.label);
    }
    for (const Tick& tick : y.settle()) {
        const double height = y.pixel(tick.value);
        svg += svg_line(tick.value == 0 ? R"(class="zero")" : R"(class="grid")", plot_left, height,
                        plot_right, height);
        svg += svg_text("end", plot_left - 7, height + 4,
                        (chart.signed_values && tick.value > 0 ? "+" : "") + tick.label);
    }
    double label_height = plot_bottom + 8;
    for (const Chart::Mark& mark : chart.marks) {
        svg += svg_line(R"(class="mark")", x.pixel(mark.x), plot_top, x.pixel(mark.x), plot_bottom);
        const bool on_the_left = x.pixel(mark.x) < (plot_left + plot_right) / 2;
        svg += svg_text(on_the_left ? "start" : "end", x.pixel(mark.x) + (on_the_left ? 4 : -4),
                        label_height -= 16, mark.label);
    }
    for (const Chart::Series& series : chart.series) svg += svg_series(series, x, y);
    return fmt::format(
        R"(<figure><figcaption>{0}</figcaption><svg viewBox="0 0 490 278" role="img" aria-label="{0}">{1})"
        R"(</svg><p class="legend">{2}</p>{3}</figure>)"
        "\n",
        escape_html(chart.title), svg, legend,
        chart.note.empty() ? "" : R"(<p class="note">)" + escape_html(chart.note) + "</p>");
}

}  // namespace nihilo

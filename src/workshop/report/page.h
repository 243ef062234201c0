// The frame and style of a report: one HTML file that needs no script and no network.
#pragma once

#include <string>
#include <vector>

#include "report/chart.h"

namespace nihilo {

/// The title is text, and the body HTML.
std::string html_page(std::string_view title, std::string_view body);

/// The charts side by side, and then `more` HTML.
std::string cards(const std::vector<Chart>& charts, const std::string& more = "");

}  // namespace nihilo

#include "report/page.h"

#include <fmt/core.h>

namespace nihilo {
namespace {

constexpr std::string_view style_sheet = R"(
:root{color-scheme:light dark;--page:#f5f6f8;--card:#fff;--ink:#1c2330;--soft:#667085;--rule:#e4e7ec}
@media(prefers-color-scheme:dark){:root{--page:#12161d;--card:#1b212b;--ink:#e6e9ef;--soft:#98a2b3;--rule:#2d3644}}
body{margin:0 auto;max-width:1100px;padding:24px;background:var(--page);color:var(--ink);font:15px/1.45 system-ui,sans-serif}
h1{margin:0}h2{margin:28px 0 8px;font-size:19px}p{color:var(--soft);margin:4px 0 12px}
.cards{display:grid;gap:14px;grid-template-columns:repeat(auto-fill,minmax(min(420px,100%),1fr))}
.boards{display:grid;gap:14px;margin-top:14px;grid-template-columns:repeat(auto-fill,minmax(150px,1fr))}
figure{margin:0;padding:14px;background:var(--card);border:1px solid var(--rule);border-radius:10px;overflow-x:auto}
figcaption{font-weight:600;margin-bottom:6px}svg{display:block;width:100%}text{fill:var(--soft);font-size:12px}
polyline{fill:none;stroke-width:1.8;stroke-linejoin:round}.grid{stroke:var(--rule)}.zero{stroke:var(--soft)}.mark{stroke:var(--soft);stroke-dasharray:3 3}
.legend{margin:0;font-size:13px}.legend span{margin-right:12px;display:inline-block}
.note{margin:6px 0 0;font-size:13px}.boards figure{padding:10px}.boards text{text-anchor:middle;font-size:.68px}
.boards .inside{font-size:.46px;fill:var(--ink)}.boards .square{fill:var(--rule);fill-opacity:.45}
.result{margin-bottom:14px}.result p,.result ul{margin:4px 0}.result .rating{color:var(--ink)}
.stall{padding:12px;border-left:4px solid #d9480f;background:var(--card);color:var(--ink)}
table{width:100%;border-collapse:collapse}td,th{padding:5px 10px;text-align:left;border-top:1px solid var(--rule)}
th{border:0;color:var(--soft);font-weight:500}.generations{white-space:nowrap}
@media(max-width:520px){body{padding:12px}figure{padding:10px}text{font-size:16px}td,th{padding:5px 6px}.boards{gap:8px}}
)";

}  // namespace

std::string html_page(std::string_view title, std::string_view body) {
    return fmt::format(
        "<!doctype html>\n<html lang=\"en\"><meta charset=\"utf-8\">"
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<title>Nihilo: {0}</title><style>{1}</style>\n<h1>{0}</h1>{2}</html>\n",
        escape_html(title), style_sheet, body);
}

std::string cards(const std::vector<Chart>& charts, const std::string& more) {
    std::string html;
    for (const Chart& chart : charts) html += to_html(chart);
    return R"(<div class="cards">)" + html + more + "</div>\n";
}

}  // namespace nihilo

// Reads the tab-separated reference tables in tests/data_files.
#pragma once

#include <fstream>
#include <map>
#include <string>
#include <vector>

#include "core/text.h"

namespace nihilo {

using TableRow = std::map<std::string, std::string>;

inline std::vector<TableRow> read_table(const std::string& name) {
    std::ifstream file(std::string(NIHILO_TEST_FILES) + "/" + name);
    std::string header;
    std::getline(file, header);
    const auto columns = split(header, '\t');
    std::vector<TableRow> rows;
    for (std::string line; std::getline(file, line);) {
        const auto cells = split(line, '\t');
        TableRow& row = rows.emplace_back();
        for (std::size_t i = 0; i < columns.size(); ++i) row[std::string(columns[i])] = cells.at(i);
    }
    return rows;
}

}  // namespace nihilo

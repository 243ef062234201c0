#include "data/folders.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.h"
#include "system/errors.h"
#include "system/input_pipe.h"

namespace nihilo {
namespace {

/// Links are followed, except one that leads back to a folder that is already being listed.
void list_files(const Path& folder, std::vector<Path>& above, std::vector<Path>& files) {
    std::error_code failure;
    const auto is_this_one = [&](const Path& other) { return std::filesystem::equivalent(other, folder); };
    if (std::ranges::any_of(above, is_this_one)) return;
    const std::filesystem::directory_iterator listing(folder, failure);
    if (failure) throw InputError(fmt::format("cannot open {}: {}", folder.string(), failure.message()));
    std::vector<Path> entries(begin(listing), end(listing));
    std::ranges::sort(entries);
    above.push_back(folder);
    for (const Path& entry : entries) {
        if (entry.filename().string().starts_with('.')) continue;
        if (is_folder(entry)) {
            list_files(entry, above, files);
        } else {
            files.push_back(entry);
        }
    }
    above.pop_back();
}

bool may_hold_records(const Path& file) {
    const std::string name = lower_case(file.filename().string());
    std::error_code no_regular_file;
    return std::filesystem::file_size(file, no_regular_file) > 0 && !no_regular_file &&
           !name.ends_with(OutputFile::partial_extension) && !name.starts_with("readme") &&
           !name.starts_with("licen");
}

}  // namespace

bool is_folder(const Path& path) {
    std::error_code absent;
    return !is_pipe(path) && std::filesystem::is_directory(path, absent);
}

FolderFiles files_in(const Path& folder, const std::function<bool(const Path&)>& wanted) {
    std::vector<Path> above;
    std::vector<Path> all;
    list_files(folder, above, all);
    FolderFiles found;
    for (const Path& file : all) {
        if (may_hold_records(file) && wanted(file)) {
            found.files.push_back(file);
        } else {
            found.passed_over.add(name_in(folder, file), "");
        }
    }
    return found;
}

void FolderFiles::require_any(const Path& folder, std::string_view kind) const {
    if (!files.empty()) return;
    const std::string others = fmt::format(", only files such as {}", fmt::join(passed_over.first, ", "));
    throw InputError(fmt::format("{}: the folder holds no {}{}", folder.string(), kind,
                                 passed_over.count > 0 ? others : ""));
}

std::string name_in(const Path& folder, const Path& file) {
    return file.lexically_relative(folder).generic_string();
}

}  // namespace nihilo

// A folder for one test's files, and a way to see what a call is refused with.
#pragma once

#include <filesystem>
#include <fstream>
#include <random>
#include <string>

#include "system/errors.h"

namespace nihilo {

class ScratchFolder {
public:
    ScratchFolder() {
        do {
            path_ = std::filesystem::temp_directory_path() /
                    ("nihilo-test-" + std::to_string(std::random_device()()));
        } while (!std::filesystem::create_directory(path_));
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(const std::string& name) const { return path_ / name; }

    std::filesystem::path file(const std::string& name, const std::string& content) const {
        std::ofstream(path_ / name, std::ios::binary) << content;
        return path_ / name;
    }

private:
    std::filesystem::path path_;
};

/// The message of the InputError that `call` throws, or "no error".
template <class Call>
std::string input_error(Call call) {
    try {
        call();
    } catch (const InputError& error) {
        return error.what();
    }
    return "no error";
}

}  // namespace nihilo

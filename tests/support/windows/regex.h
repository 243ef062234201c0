// As much of POSIX's <regex.h> as GoogleTest uses. Without it, its patterns on Windows have no [] or ().
#pragma once

#include <cstddef>

struct regex_t {
    void* pattern = nullptr;
};
struct regmatch_t {};

constexpr int REG_EXTENDED = 1;

int regcomp(regex_t* compiled, const char* pattern, int flags);
int regexec(const regex_t* compiled, const char* text, std::size_t count, regmatch_t* matches, int flags);
void regfree(regex_t* compiled);

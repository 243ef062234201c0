#include "regex.h"

#include <regex>

int regcomp(regex_t* compiled, const char* pattern, int /*flags*/) {
    // A closing brace or bracket needs no backslash, and std::regex refuses one.
    const std::string plain = std::regex_replace(pattern, std::regex(R"(\\([}\]]))"), "$1");
    compiled->pattern = new std::regex(plain, std::regex::extended);
    return 0;
}

int regexec(const regex_t* compiled, const char* text, std::size_t /*count*/, regmatch_t* /*matches*/,
            int /*flags*/) {
    return std::regex_search(text, *static_cast<const std::regex*>(compiled->pattern)) ? 0 : 1;
}

void regfree(regex_t* compiled) {
    delete static_cast<std::regex*>(compiled->pattern);
}

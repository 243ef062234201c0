#include "regex.h"

#include <regex>

int regcomp(regex_t* compiled, const char* pattern, int /*flags*/) {
    compiled->pattern = new std::regex(pattern, std::regex::extended);
    return 0;
}

int regexec(const regex_t* compiled, const char* text, std::size_t /*count*/, regmatch_t* /*matches*/,
            int /*flags*/) {
    return std::regex_search(text, *static_cast<const std::regex*>(compiled->pattern)) ? 0 : 1;
}

void regfree(regex_t* compiled) {
    delete static_cast<std::regex*>(compiled->pattern);
}

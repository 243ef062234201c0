#include "cli/command_line.h"
#include "cli/commands.h"

int main(int count, char** words) {
    return nihilo::run_command_line(nihilo::all_commands(), {words + 1, words + count});
}

#include "cli/command_line.h"
#include "cli/commands.h"
#include "system/machine.h"

int main(int count, char** words) {
    return nihilo::run_command_line(nihilo::all_commands(), nihilo::begin_program(count, words));
}

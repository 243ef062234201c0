// The child program of process_test.cpp. Its first argument says what it does.
#include <chrono>
#include <csignal>
#include <cstdio>
#include <iostream>
#include <thread>

#include "system/machine.h"
#include "system/process.h"
#include "system/text_file.h"

#ifdef _WIN32
#include <windows.h>
#endif

namespace {

using namespace nihilo;

void sleep_for(int milliseconds) {
    std::this_thread::sleep_for(std::chrono::milliseconds(milliseconds));
}

/// As a terminal does, it reaches every process of this one's group or console.
void press_ctrl_c() {
#ifdef _WIN32
    GenerateConsoleCtrlEvent(CTRL_C_EVENT, 0);
#else
    kill(0, SIGINT);
#endif
}

/// It has a child of its own, which the first Ctrl-C must not end.
void hear_ctrl_c() {
    const StopToken stop = catch_interrupts();
    Process child({{own_program().string(), "copy"}});
    child.write("started\n", 60);
    std::cout << child.read_line(60).value_or("") << '\n' << std::flush;
    press_ctrl_c();
    while (!stop.requested()) sleep_for(1);
    child.write("asked to stop\n", 60);
    std::cout << child.read_line(60).value_or("") << '\n' << std::flush;
    child.finish(60);
    press_ctrl_c();
    sleep_for(100'000);
}

}  // namespace

int main(int count, char** words) {
    const std::vector<std::string> arguments = begin_program(count, words);
    const std::string& deed = arguments.at(0);
    if (deed == "echo") {
        for (std::size_t i = 1; i < arguments.size(); ++i) std::cout << arguments[i] << '|';
    } else if (deed == "copy") {
        for (int letter = 0; (letter = std::getchar()) != EOF; std::fflush(stdout)) std::putchar(letter);
    } else if (deed == "show") {
        std::cout << read_text(arguments.at(1));
    } else if (deed == "line") {
        std::cout << std::string(std::stoul(arguments.at(1)), 'x') << "\nend\n";
    } else if (deed == "ramble") {
        while (std::cout) std::cout << std::string(1000, 'x');
    } else if (deed == "complain") {
        std::string numbers;
        for (int i = 1; i <= std::stoi(arguments.at(1)); ++i) numbers += std::to_string(i) + '\n';
        std::cerr << numbers;
        std::cout << "out\n";
        return 3;
    } else if (deed == "sleep") {
        sleep_for(1'000'000);
    } else if (deed == "lock") {
        const FileLock lock(arguments.at(1));
        std::cout << "locked" << '\n' << std::flush;
        sleep_for(1'000'000);
    } else if (deed == "delegate") {
        // The grandchild shares this one's output. It starts on a word, by when the parent's hold is firm.
        std::getchar();
        return std::system(arguments.at(1).c_str());  // NOLINT(bugprone-command-processor)
    } else if (deed == "interrupt") {
        hear_ctrl_c();
    }
}

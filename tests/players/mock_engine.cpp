// An engine that shakes hands in UCI, USI or Hub, and answers every `go` with its arguments, a line each.
// Some arguments are deeds instead: crash, hang, flood and, as the first, mute. It appends what it hears
// to heard.txt in its working directory.
#include <chrono>
#include <csignal>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <vector>

namespace {

constexpr const char* uci_greeting = R"(A banner
id name Mock  1.0
option name Threads type spin default 7 min 1 max 8
option name Move Overhead type spin default 100 min 2 max 5000
option name OwnBook type check default true
option name Style type combo default Calm var Calm var Very Wild
option name UCI_Chess960 type check default false
)";

constexpr const char* hub_greeting = R"(id name=Mock version=1.0 author="A B" flag
param name=variant value=killer type=enum values="killer normal"
param name=book value=true type=bool
param name=file value="" type=string
wait
)";

void think(const std::vector<std::string>& script) {
    for (const std::string& step : script) {
        if (step == "crash") {
            std::cerr << "out of ideas\n";
            std::raise(SIGKILL);
        }
        if (step == "hang") std::this_thread::sleep_for(std::chrono::minutes(5));
        if (step == "flood") {
            while (std::cout) std::cout << "info string still here\n";
        }
        std::cout << step << "\r\n";
    }
}

}  // namespace

int main(int count, char** words) {
    const std::vector<std::string> script(words + 1, words + count);
    std::ofstream heard("heard.txt", std::ios::app);
    std::cout << std::unitbuf;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        heard << line << '\n' << std::flush;
        if (!script.empty() && script[0] == "mute") continue;
        if (line == "uci" || line == "usi") std::cout << uci_greeting << line << "ok\n";
        if (line == "hub") std::cout << hub_greeting;
        if (line == "isready") std::cout << "readyok\n";
        if (line == "init") std::cout << "ready\n";
        if (line == "ping") std::cout << "pong\n";
        if (line.starts_with("go")) think(script);
    }
}

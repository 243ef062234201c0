// An engine that shakes hands in UCI, USI or Hub, and answers every `go` with its arguments, a line each.
// Some arguments are deeds instead: crash, hang, flood, ramble (a line without end) and, as the first,
// mute, leave or fairy, with which it has variants as an old Fairy-Stockfish does. One that begins with
// "late:" is said only when the next command arrives. It appends what it hears to heard.txt in its working
// directory.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>
#include <thread>
#include <utility>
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

constexpr const char* usi_options = R"(option name NetworkDelay type spin default 120 min 0 max 10000
option name NetworkDelay2 type spin default 1120 min 0 max 10000
option name MinimumThinkingTime type spin default 2000 min 1 max 100000
option name Byoyomi_Margin type spin default 500 min -1000 max 10000
option name RoundUpToFullSecond type check default true
option name BookFile type combo default standard_book.db var no_book var standard_book.db
option name PvInterval type spin default 300 min 0 max 100000
)";

constexpr const char* hub_greeting = R"(id name=Mock version=1.0 author="A B" flag
param name=variant value=killer type=enum values="killer normal losing"
param name=book value=true type=bool
param name=move-overhead value=0.1 type=real min=0 max=10
param name=file value="" type=string
wait
)";

/// Gives what is to be said late.
std::string think(const std::vector<std::string>& script) {
    std::string late;
    for (const std::string& step : script) {
        if (step == "crash") {
            std::cerr << "out of ideas\n";
            std::_Exit(9);
        }
        if (step == "hang") std::this_thread::sleep_for(std::chrono::minutes(5));
        if (step == "flood") {
            while (std::cout) std::cout << "info string still here\n";
        }
        if (step == "ramble") {
            while (std::cout) std::cout << std::string(1000, ' ') + "bestmove e2e4";
        }
        if (step.starts_with("late:")) {
            late += step.substr(5) + '\n';
        } else {
            std::cout << step << "\r\n";
        }
    }
    return late;
}

/// Adds the sections whose name is new and whose parent is known.
void read_variants(const std::string& path, std::string& variants) {
    std::ifstream file(path, std::ios::binary);
    const auto is_known = [&](const std::string& name) {
        return (variants + ' ').find(' ' + name + ' ') != name.npos;
    };
    for (std::string line; std::getline(file, line);) {
        if (line.starts_with("customPiece1")) std::cerr << "Invalid option: customPiece1\n";
        if (!line.starts_with('[')) continue;
        const std::size_t colon = line.find(':');
        const std::string name = line.substr(1, colon - 1);
        if (!is_known(name) && is_known(line.substr(colon + 1, line.find(']') - colon - 1)))
            variants += " var " + name;
    }
}

void answer_as_fairy(const std::string& line, std::string& variants) {
    for (const std::string command : {"setoption name VariantPath value ", "check "}) {
        if (line.starts_with(command)) read_variants(line.substr(command.size()), variants);
    }
    if (line != "uci") return;
    std::cout << "id name Fairy-Stockfish 0\noption name VariantPath type string default <empty>\n"
              << "option name UCI_Variant type combo default gothic" << variants << "\nuciok\n";
}

}  // namespace

int main(int count, char** words) {
    const std::vector<std::string> script(words + 1, words + count);
    if (!script.empty() && script[0] == "leave") return 1;
    std::ofstream heard("heard.txt", std::ios::app);
    std::cout << std::unitbuf;
    const bool is_fairy = !script.empty() && script[0] == "fairy";
    std::string variants = " var chess var gothic var crazyhouse var giveaway var threeCheck var connect4";
    std::string late;
    for (std::string line; std::getline(std::cin, line) && line != "quit";) {
        heard << line << '\n' << std::flush;
        if (!script.empty() && script[0] == "mute") continue;
        std::cout << std::exchange(late, "");
        if (is_fairy) answer_as_fairy(line, variants);
        if (line == "uci" && !is_fairy) std::cout << uci_greeting << "uciok\n";
        if (line == "usi") std::cout << uci_greeting << usi_options << "usiok\n";
        if (line == "hub") std::cout << hub_greeting;
        if (line == "isready") std::cout << "readyok\n";
        if (line == "init") std::cout << "ready\n";
        if (line == "ping") std::cout << "pong\n";
        if (line.starts_with("go")) late = think(script);
    }
}

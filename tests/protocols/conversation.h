// Talks to an engine in this process: a whole script at once, or line by line as a GUI does.
#pragma once

#include <gmock/gmock.h>

#include <condition_variable>
#include <mutex>
#include <sstream>
#include <thread>

#include "players/nets.h"
#include "protocols/serve.h"
#include "support/boards.h"

/// For builds with only some of the games.
#define NEEDS_GAME(name) \
    if (!find_game(name)) GTEST_SKIP() << (name) << " is not in this build"

namespace nihilo {

using Lines = std::vector<std::string>;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;
using testing::StartsWith;

inline Lines lines_starting(const Lines& lines, std::string_view prefix) {
    Lines found = lines;
    std::erase_if(found, [&](const std::string& line) { return !line.starts_with(prefix); });
    return found;
}

/// The word that follows `key` in a line, or nothing.
inline std::string field(const std::string& line, std::string_view key) {
    const auto words = split_words(line);
    const auto at = std::find(words.begin(), words.end(), key);
    return at == words.end() || at + 1 == words.end() ? "" : std::string(at[1]);
}

inline EngineSetup setup_with(const std::string& net, int level = max_level) {
    return {[](const std::string& name, const Rules& rules) { return find_evaluation(name, rules); }, net,
            level};
}

/// All that an engine says to a script. With no game, the first line picks it.
inline Lines answers(std::string_view game, const std::string& script,
                     const EngineSetup& setup = setup_with("classical")) {
    std::istringstream input(script);
    std::stringstream output;
    game.empty() ? serve(std::nullopt, setup, input, output) : serve(game_named(game), setup, input, output);
    Lines lines;
    for (std::string line; std::getline(output, line);) lines.push_back(line);
    return lines;
}

/// A pipe in memory, with one writer and one reader.
class MemoryPipe final : public std::streambuf {
public:
    void close() {
        const std::scoped_lock lock(mutex_);
        closed_ = true;
        changed_.notify_one();
    }

private:
    int overflow(int letter) override {
        const std::scoped_lock lock(mutex_);
        written_ += static_cast<char>(letter);
        changed_.notify_one();
        return letter;
    }
    int underflow() override {
        std::unique_lock lock(mutex_);
        changed_.wait(lock, [&] { return closed_ || !written_.empty(); });
        reading_ = std::exchange(written_, "");
        setg(reading_.data(), reading_.data(), reading_.data() + reading_.size());
        return reading_.empty() ? traits_type::eof() : traits_type::to_int_type(reading_[0]);
    }

    std::mutex mutex_;
    std::condition_variable changed_;
    std::string written_;
    std::string reading_;
    bool closed_ = false;
};

class LiveEngine {
public:
    explicit LiveEngine(std::string_view game)
        : engine_([this, &rules = game_named(game)] {
              std::istream input(&commands_);
              std::ostream output(&replies_);
              serve(rules, setup_with("classical"), input, output);
              replies_.close();
          }) {}
    LiveEngine(const LiveEngine&) = delete;
    LiveEngine& operator=(const LiveEngine&) = delete;
    ~LiveEngine() { commands_.close(); }

    /// Sends lines, and gives the replies up to the first that begins with `awaited`, or to the engine's
    /// exit.
    Lines ask(const std::string& lines, std::string_view awaited) {
        std::ostream(&commands_) << lines << '\n';
        std::istream replies(&replies_);
        Lines heard;
        for (std::string line; std::getline(replies, line);) {
            heard.push_back(line);
            if (line.starts_with(awaited)) break;
        }
        return heard;
    }

private:
    MemoryPipe commands_;
    MemoryPipe replies_;
    std::jthread engine_;
};

}  // namespace nihilo

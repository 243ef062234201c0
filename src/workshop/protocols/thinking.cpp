#include "protocols/thinking.h"

#include <system_error>
#include "system/thread.h"

namespace nihilo {
namespace {

/// How long a bounded search may go on after `quit`: enough for a quick one that was piped in together
/// with it, and well within what GUIs allow for an exit.
constexpr double grace_seconds = 0.5;

/// It ends with the game, since clients complain of a variation that goes on after a draw by rule.
std::vector<std::string> texts_of(const Session& session, const Variation& variation) {
    const std::unique_ptr<Board> board = session.board().clone();
    std::vector<std::string> texts;
    for (const MoveCode move : variation.moves) {
        texts.push_back(session.move_text(*board, move));
        if (!board->play(move) || board->verdict().over()) break;
    }
    return texts;
}

bool reply_ends_the_game(const Board& root, const Variation& variation) {
    const std::unique_ptr<Board> board = root.clone();
    return variation.moves.size() > 1 && board->play(variation.moves[0]) && board->play(variation.moves[1]) &&
           board->verdict().over();
}

/// Runs the engine's helper threads (Lazy SMP) for as long as it lives.
class HelperThreads {
public:
    explicit HelperThreads(Engine& engine) : engine_(engine) {
        threads_.reserve(engine.threads());
        for (int thread = 1; thread < engine.threads(); ++thread) {
            if (!start(thread)) break;
        }
    }
    HelperThreads(const HelperThreads&) = delete;
    HelperThreads& operator=(const HelperThreads&) = delete;
    ~HelperThreads() { engine_.stop(); }

private:
    /// A move is owed even if the system has no more threads to give.
    bool start(int thread) {
        try {
            threads_.emplace_back([this, thread] { engine_.assist(thread); });
            return true;
        } catch (const std::system_error&) {
            return false;
        }
    }

    Engine& engine_;
    std::vector<Thread> threads_;
};

}  // namespace

Thinking::Thinking(Session& session, Client& client, SearchRequest request)
    : session_(session), client_(client), request_(std::move(request)) {}

std::vector<std::string> Thinking::find_line() {
    const SearchResult& result = search();
    hold();
    if (result.variations.empty() || new_clock_) return {};

    const Variation& chosen = session_.choose(result);
    const Finding finding = describe(result, chosen, 1);
    int rank = 1;
    for (const Variation& other : result.variations) {
        if (&other != &chosen && rank < session_.variations) client_.report(describe(result, other, ++rank));
    }
    const bool already_last =
        rank == 1 && &chosen == result.variations.begin() && result.nodes == reported_nodes_;
    if (!already_last) client_.report(finding);
    // A client would have the engine ponder on that reply, and then get no move.
    if (reply_ends_the_game(session_.board(), chosen)) return {finding.moves[0]};
    return finding.moves;
}

MateAnswer Thinking::find_mate() {
    constexpr std::uint64_t most_positions = 4'000'000;
    return nihilo::find_mate(session_.board(), std::min(most_positions, memory_limit() / 256), [&] {
        poll();
        return stopped_ || elapsed_milliseconds() >= request_.limits.hard_milliseconds;
    });
}

void Thinking::hold() {
    while (!stopped_ && (request_.infinite || request_.ponder)) attend(client_.inbox.wait());
}

Limits Thinking::limits() const {
    Limits limits = request_.limits;
    if (request_.clock && !request_.infinite) {
        allot_time(limits, *request_.clock, session_.overhead_milliseconds, engine_->parameters());
        limits.hard_milliseconds = std::min(limits.hard_milliseconds, request_.limits.hard_milliseconds);
    }
    limits.variations = session_.variations;
    session_.handicap().apply(limits);
    return limits;
}

bool Thinking::is_endless() const {
    const Limits& asked = request_.limits;
    const bool limited = request_.clock || asked.depth < max_depth || asked.hard_nodes != unlimited ||
                         asked.hard_milliseconds != unlimited || session_.strength() < full_strength;
    return request_.infinite || request_.ponder || !limited;
}

const SearchResult& Thinking::search() {
    session_.get_ready();
    engine_ = &session_.engine();
    engine_->prepare(session_.board(), limits(), this);
    const HelperThreads helpers(*engine_);
    return engine_->search();
}

void Thinking::poll() {
    if (!stopped_) attend(client_.inbox.poll());
}

std::int64_t Thinking::elapsed_milliseconds() {
    return request_.ponder ? -1 : static_cast<std::int64_t>(clock_.seconds() * 1000);
}

void Thinking::report(const SearchResult& so_far) {
    for (int rank = 0; rank < std::min(session_.variations, so_far.variations.size()); ++rank) {
        client_.report(describe(so_far, so_far.variations[rank], rank + 1));
    }
    reported_nodes_ = so_far.nodes;
    if (request_.mate_in_plies > 0 && so_far.variations[0].score >= win_in(Ply(request_.mate_in_plies))) {
        engine_->stop();
    }
}

void Thinking::attend(News news) {
    for (; news.urgent; news = client_.inbox.poll()) {
        obey(*news.urgent);
        if (stopped_) return;
    }
    // Nobody is left to stop an endless search once the client has moved on.
    if (is_endless() && (news.next_search || news.closed)) return stop();

    client_.scripted = client_.scripted || news.next_search;
    if (!since_hurried_ && (news.later_stop || (news.quit && !client_.scripted))) since_hurried_.emplace();
    if (since_hurried_ && since_hurried_->seconds() > grace_seconds) stop();
}

void Thinking::obey(const Message& message) {
    if (message.signal == Signal::ping) return client_.answer_ping();
    if (message.signal == Signal::stop) return stop();
    if (!request_.ponder) return;
    request_.ponder = false;
    clock_ = Stopwatch();
    if (message.signal == Signal::ponder_hit_with_clock) {
        new_clock_ = message.text;
        stop();
    }
}

void Thinking::stop() {
    stopped_ = true;
    if (engine_) engine_->stop();
}

Finding Thinking::describe(const SearchResult& result, const Variation& variation, int rank) {
    const ScoreScale& scale = session_.scale();
    return {.rank = rank,
            .depth = variation.depth,
            .selective_depth = result.selective_depth,
            .score = session_.shows_raw_scores ? variation.score : scale.displayed(variation.score),
            .chances = session_.shows_chances ? std::optional(scale.chances(variation.score)) : std::nullopt,
            .nodes = result.nodes,
            .seconds = since_go_.seconds(),
            .table_permille = engine_->table_permille_used(),
            .moves = texts_of(session_, variation)};
}

}  // namespace nihilo

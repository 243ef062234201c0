#include "protocols/inbox.h"

#include <algorithm>

namespace nihilo {

void Inbox::push(Message message) {
    const std::scoped_lock lock(mutex_);
    stops_ += message.signal == Signal::stop ? 1 : 0;
    closed_ = message.signal == Signal::quit;
    messages_.push_back(std::move(message));
    changed_.notify_one();
}

void Inbox::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_one();
}

std::optional<Message> Inbox::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !messages_.empty(); });
    if (messages_.empty()) return std::nullopt;
    Message message = std::move(messages_.front());
    messages_.pop_front();
    stops_ -= message.signal == Signal::stop ? 1 : 0;
    return message;
}

News Inbox::poll() {
    const std::scoped_lock lock(mutex_);
    return gather();
}

News Inbox::wait() {
    std::unique_lock lock(mutex_);
    News news;
    changed_.wait(lock, [&] {
        news = gather();
        return news.urgent || news.next_search || news.closed;
    });
    return news;
}

News Inbox::gather() {
    const auto first = std::ranges::find_if(messages_, [](const Message& message) {
        return message.signal != Signal::none && message.signal != Signal::quit;
    });
    if (first == messages_.end() || first->signal == Signal::go) {
        return {.next_search = first != messages_.end(),
                .later_stop = stops_ > 0,
                .quit = !messages_.empty() && messages_.back().signal == Signal::quit,
                .closed = closed_};
    }
    News news{.urgent = std::move(*first)};
    messages_.erase(first);
    stops_ -= news.urgent->signal == Signal::stop ? 1 : 0;
    return news;
}

}  // namespace nihilo

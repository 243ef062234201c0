#include "protocols/inbox.h"

#include <algorithm>

namespace nihilo {
namespace {

std::size_t bytes_of(const Message& message) {
    return sizeof(Message) + message.text.size();
}

}  // namespace

void Inbox::push(Message message) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !is_full(); });
    stops_ += message.signal == Signal::stop ? 1 : 0;
    bytes_ += bytes_of(message);
    closed_ = closed_ || message.signal == Signal::quit;
    messages_.push_back(std::move(message));
    changed_.notify_all();
}

void Inbox::close() {
    const std::scoped_lock lock(mutex_);
    closed_ = true;
    changed_.notify_all();
}

std::optional<Message> Inbox::take() {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [&] { return closed_ || !messages_.empty(); });
    if (messages_.empty()) return std::nullopt;
    return remove(messages_.begin());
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
                .closed = closed_ || is_full()};
    }
    return {.urgent = remove(first)};
}

Message Inbox::remove(const std::deque<Message>::iterator& place) {
    Message message = std::move(*place);
    messages_.erase(place);
    stops_ -= message.signal == Signal::stop ? 1 : 0;
    bytes_ -= bytes_of(message);
    changed_.notify_all();
    return message;
}

}  // namespace nihilo

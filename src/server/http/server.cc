#include "server/http/server.h"

#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>

#include "base/log.h"

namespace hf2q::server {
namespace {

// Connections beyond the limit that are told so. Any more are just closed.
constexpr size_t kSurplusConnections = 64;

// Templates and schemas are walked recursively, to depths that suit a main thread's stack. Other
// threads get only 512 KiB by default on macOS.
constexpr size_t kStackBytes = 8 << 20;

bool start_detached_thread(std::function<void()> work) {
  using Work = std::function<void()>;
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, kStackBytes);
  pthread_attr_setdetachstate(&attributes, PTHREAD_CREATE_DETACHED);
  const auto run = [](void* argument) -> void* {
    (*std::unique_ptr<Work>(static_cast<Work*>(argument)))();
    return nullptr;
  };
  pthread_t thread;
  auto* owned_by_thread = new Work(std::move(work));
  const bool started = pthread_create(&thread, &attributes, run, owned_by_thread) == 0;
  if (!started) delete owned_by_thread;
  pthread_attr_destroy(&attributes);
  return started;
}

// The usual soft limits, 256 and 1024, are below the default number of connections.
void allow_descriptors(rlim_t count) {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= count) return;
  limit.rlim_cur = std::min(count, limit.rlim_max);
  setrlimit(RLIMIT_NOFILE, &limit);
}

// Closing with bytes unread resets the connection, and the client may then lose the reply that
// says why its request was refused.
void linger(Socket& socket) {
  socket.finish_writing();
  const Deadline deadline = seconds_from_now(2);
  std::string discarded;
  while (Deadline::clock::now() < deadline &&
         socket.read(discarded, deadline) == Socket::ReadResult::kData) {
    discarded.clear();
  }
}

}  // namespace

HttpServer::HttpServer(const ListenOptions& options, const HttpLimits& limits, HttpHandler& handler)
    : limits_(limits), handler_(handler), listener_(options) {
  allow_descriptors(limits.max_connections + kSurplusConnections + 256);
  listener_.start([this](const std::shared_ptr<Socket>& socket) { admit(socket); });
}

HttpServer::~HttpServer() {
  std::unique_lock lock(mutex_);
  stopping_ = true;
  for (const auto& socket : connections_) socket->close();
  connection_ended_.wait(lock, [&] { return connections_.empty(); });
}

void HttpServer::admit(const std::shared_ptr<Socket>& socket) {
  const std::lock_guard lock(mutex_);
  const size_t limit = limits_.max_connections;
  if (stopping_ || connections_.size() >= limit + kSurplusConnections) return socket->close();
  const bool is_surplus = connections_.size() - surplus_ >= limit;
  const auto entry = connections_.insert(socket).first;
  const bool started = start_detached_thread([this, entry, is_surplus] {
    converse(**entry, is_surplus);
    const std::lock_guard ending(mutex_);
    connections_.erase(entry);
    if (is_surplus) --surplus_;
    connection_ended_.notify_all();
  });
  if (!started) {
    log::warning("a connection was dropped, because no thread could be started for it");
    socket->close();
    connections_.erase(entry);
  } else if (is_surplus) {
    ++surplus_;
  }
}

void HttpServer::converse(Socket& socket, bool is_surplus) {
  std::string input;
  try {
    double patience = limits_.client_seconds;
    while (!input.empty() ||
           socket.read(input, seconds_from_now(patience)) == Socket::ReadResult::kData) {
      if (!serve_request(socket, input, is_surplus)) {
        linger(socket);
        break;
      }
      patience = limits_.idle_seconds;
    }
  } catch (const ClientGone&) {
    log::debug("a client left before its reply was complete");
  } catch (const std::exception& error) {
    log::error("a connection was dropped: {}", error.what());
  }
  socket.close();
}

// Says whether the connection can take another request.
bool HttpServer::serve_request(Socket& socket, std::string& input, bool is_surplus) {
  HttpExchange exchange(socket, input, limits_);
  try {
    exchange.read_head();
    if (is_surplus) {
      throw HttpError(503, fmt::format("the server is at its limit of {} connections",
                                       limits_.max_connections));
    }
  } catch (const HttpError& error) {
    exchange.close_after_reply();
    handler_.refuse(exchange, error);
    return false;
  }
  handler_.serve(exchange);
  return exchange.is_reusable();
}

}  // namespace hf2q::server

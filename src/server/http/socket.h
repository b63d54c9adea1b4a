// TCP and TLS behind blocking calls with deadlines. One hidden thread does all the I/O and always
// reads ahead, which is how a client that leaves is noticed while its request is being worked on.
#pragma once

#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "base/awake_clock.h"

namespace hf2q::server {

using Deadline = AwakeClock::time_point;

Deadline seconds_from_now(double seconds);

// One client's connection. Only `close` may be called from more than one thread.
class Socket {
 public:
  enum class ReadResult { kData, kClosed, kTimedOut };

  virtual ~Socket() = default;

  // Appends whatever has arrived, waiting for at least one byte.
  virtual ReadResult read(std::string& buffer, Deadline deadline) = 0;

  // Returns once the system has taken every byte. On a failure or at the deadline it closes the
  // connection and returns false.
  virtual bool write(std::string bytes, Deadline deadline) = 0;

  // `callback` runs once when the client has left, at once if it has already. It must not block.
  // After a call with an empty callback, the earlier one is no longer running and never will.
  virtual void on_close(std::function<void()> callback) = 0;

  virtual bool is_closed() = 0;

  // Tells the client that nothing more will be written. Reading goes on.
  virtual void finish_writing() = 0;

  virtual void close() = 0;
};

struct ListenOptions {
  std::string host = "127.0.0.1";
  int port = 8081;  // 0 picks a free one
  // PEM files. With both, every connection is TLS.
  std::string tls_certificate;
  std::string tls_key;
};

// Its sockets must be gone before it is.
class Listener {
 public:
  // Binds the address, or throws.
  explicit Listener(const ListenOptions& options);
  ~Listener();

  // `on_accept` runs on the I/O thread, so it must not block.
  void start(std::function<void(std::shared_ptr<Socket>)> on_accept);

  // As in "http://127.0.0.1:8081".
  std::string url() const;
  bool is_loopback() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

// Whether `text` is an IPv4 or IPv6 address, as opposed to a name.
bool is_ip_address(std::string_view text);

}  // namespace hf2q::server

#include "server/http/socket.h"

#include <fcntl.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/ssl/stream.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/write.hpp>
#include <condition_variable>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "base/error.h"
#include "base/files.h"

namespace hf2q::server {
namespace {

namespace asio = boost::asio;
using asio::ip::tcp;
using boost::system::error_code;

constexpr size_t kReadAheadBytes = 256 << 10;

// The stream is touched only on the I/O thread; the members below `mutex_` are shared.
class AsioSocket final : public Socket, public std::enable_shared_from_this<AsioSocket> {
 public:
  AsioSocket(asio::io_context& io, tcp::socket socket, std::optional<asio::ssl::context>& tls)
      : io_(io), tcp_(std::move(socket)) {
    error_code ignored;
    tcp_.set_option(tcp::no_delay(true), ignored);
    if (tls) tls_.emplace(tcp_, *tls);
  }

  void start() {
    if (!tls_) return read_ahead();
    tls_->async_handshake(asio::ssl::stream_base::server,
                          [self = shared_from_this()](error_code error) {
                            error ? self->mark_closed() : self->read_ahead();
                          });
  }

  ReadResult read(std::string& buffer, Deadline deadline) override {
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, deadline, [&] { return closed_ || !inbox_.empty(); });
    if (inbox_.empty()) return closed_ ? ReadResult::kClosed : ReadResult::kTimedOut;
    if (inbox_.size() >= kReadAheadBytes) post([this] { read_ahead(); });
    buffer += inbox_;
    inbox_.clear();
    return ReadResult::kData;
  }

  bool write(std::string bytes, Deadline deadline) override {
    std::unique_lock lock(mutex_);
    if (write_state_ != WriteState::kIdle) return false;
    outbox_ = std::move(bytes);
    write_state_ = WriteState::kBusy;
    post([this] { send_outbox(); });
    changed_.wait_until(lock, deadline, [&] { return write_state_ != WriteState::kBusy; });
    if (write_state_ == WriteState::kIdle) return true;
    write_state_ = WriteState::kFailed;
    close();
    return false;
  }

  void on_close(std::function<void()> callback) override {
    const std::lock_guard lock(mutex_);
    on_close_ = std::move(callback);
    if (closed_ && on_close_) on_close_();
  }

  bool is_closed() override {
    const std::lock_guard lock(mutex_);
    return closed_;
  }

  void finish_writing() override {
    post([this] {
      error_code ignored;
      tcp_.shutdown(tcp::socket::shutdown_send, ignored);
    });
  }

  void close() override {
    post([this] {
      error_code ignored;
      tcp_.close(ignored);
      mark_closed();
    });
  }

 private:
  enum class WriteState { kIdle, kBusy, kFailed };
  using Completion = std::function<void(error_code, size_t)>;

  void post(std::function<void()> work) {
    asio::post(io_, [self = shared_from_this(), work = std::move(work)] { work(); });
  }

  // Pauses when the inbox is full, until `read` empties it.
  void read_ahead() {
    Completion done = [this, self = shared_from_this()](error_code error, size_t size) {
      if (error) return mark_closed();
      const std::lock_guard lock(mutex_);
      inbox_.append(chunk_.data(), size);
      if (inbox_.size() < kReadAheadBytes) post([this] { read_ahead(); });
      changed_.notify_one();
    };
    tls_ ? tls_->async_read_some(asio::buffer(chunk_), std::move(done))
         : tcp_.async_read_some(asio::buffer(chunk_), std::move(done));
  }

  void send_outbox() {
    Completion done = [this, self = shared_from_this()](error_code error, size_t /*size*/) {
      const std::lock_guard lock(mutex_);
      if (write_state_ != WriteState::kBusy) return;
      write_state_ = error ? WriteState::kFailed : WriteState::kIdle;
      changed_.notify_one();
    };
    tls_ ? asio::async_write(*tls_, asio::buffer(outbox_), std::move(done))
         : asio::async_write(tcp_, asio::buffer(outbox_), std::move(done));
  }

  void mark_closed() {
    const std::lock_guard lock(mutex_);
    if (!std::exchange(closed_, true) && on_close_) on_close_();
    changed_.notify_one();
  }

  asio::io_context& io_;
  tcp::socket tcp_;
  std::optional<asio::ssl::stream<tcp::socket&>> tls_;
  std::array<char, 16 << 10> chunk_{};

  std::mutex mutex_;
  std::condition_variable changed_;
  std::string inbox_;
  std::string outbox_;  // changes only while no write is under way
  WriteState write_state_ = WriteState::kIdle;
  bool closed_ = false;
  std::function<void()> on_close_;
};

asio::ssl::context load_tls(const ListenOptions& options) {
  asio::ssl::context context(asio::ssl::context::tls_server);
  SSL_CTX_set_min_proto_version(context.native_handle(), TLS1_2_VERSION);
  // Without this, OpenSSL asks the terminal for an encrypted key's password.
  context.set_password_callback([](auto /*size*/, auto /*purpose*/) { return std::string(); });
  error_code error;
  context.use_certificate_chain(asio::buffer(read_text_file(options.tls_certificate)), error);
  if (error) {
    throw InputError("{} is not a PEM certificate: {}", options.tls_certificate, error.message());
  }
  context.use_private_key(asio::buffer(read_text_file(options.tls_key)), asio::ssl::context::pem,
                          error);
  if (error || SSL_CTX_check_private_key(context.native_handle()) != 1) {
    throw InputError("{} is not the unencrypted PEM key of {}", options.tls_key,
                     options.tls_certificate);
  }
  return context;
}

}  // namespace

Deadline seconds_from_now(double seconds) {
  return Deadline::clock::now() +
         std::chrono::duration_cast<Deadline::duration>(std::chrono::duration<double>(seconds));
}

struct Listener::Parts {
  void accept() {
    acceptor.async_accept([this](error_code error, tcp::socket socket) {
      if (error) {
        // Most likely out of descriptors: wait for some to be freed rather than spin.
        retry.expires_after(std::chrono::milliseconds(100));
        retry.async_wait([this](error_code /*error*/) { accept(); });
        return;
      }
      const auto connection = std::make_shared<AsioSocket>(io, std::move(socket), tls);
      connection->start();
      on_accept(connection);
      accept();
    });
  }

  std::optional<asio::ssl::context> tls;
  asio::io_context io;
  tcp::acceptor acceptor{io};
  asio::steady_timer retry{io};
  tcp::endpoint endpoint;
  std::function<void(std::shared_ptr<Socket>)> on_accept;
  std::thread thread;
};

Listener::Listener(const ListenOptions& options) : parts_(std::make_unique<Parts>()) {
  if (!options.tls_certificate.empty()) parts_->tls = load_tls(options);
  try {
    const auto found = tcp::resolver(parts_->io)
                           .resolve(options.host, std::to_string(options.port),
                                    tcp::resolver::passive | tcp::resolver::numeric_service);
    parts_->acceptor = tcp::acceptor(parts_->io, found.begin()->endpoint());
    fcntl(parts_->acceptor.native_handle(), F_SETFD, FD_CLOEXEC);  // no child is to hold the port
    parts_->endpoint = parts_->acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw Error("cannot listen on {} port {}: {}", options.host, options.port,
                error.code().message());
  }
}

Listener::~Listener() {
  parts_->io.stop();
  if (parts_->thread.joinable()) parts_->thread.join();
}

void Listener::start(std::function<void(std::shared_ptr<Socket>)> on_accept) {
  parts_->on_accept = std::move(on_accept);
  parts_->accept();
  parts_->thread = std::thread([&io = parts_->io] { io.run(); });
}

std::string Listener::url() const {
  const asio::ip::address address = parts_->endpoint.address();
  const std::string host = address.is_v6() ? "[" + address.to_string() + "]" : address.to_string();
  return fmt::format("{}://{}:{}", parts_->tls ? "https" : "http", host, parts_->endpoint.port());
}

bool Listener::is_loopback() const { return parts_->endpoint.address().is_loopback(); }

bool is_ip_address(std::string_view text) {
  error_code error;
  asio::ip::make_address(std::string(text), error);
  return !error;
}

}  // namespace hf2q::server

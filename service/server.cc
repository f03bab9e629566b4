#include "service/server.h"

#include <fmt/core.h>

#include <atomic>
#include <boost/asio/co_spawn.hpp>
#include <boost/asio/detached.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/redirect_error.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/asio/strand.hpp>
#include <boost/asio/use_awaitable.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/core/tcp_stream.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <thread>

#include "base/platform.h"

namespace unhash {
namespace {

namespace asio = boost::asio;
namespace beast = boost::beast;
namespace http = beast::http;
using Tcp = asio::ip::tcp;
using WireResponse = http::response<http::string_body>;

// Handlers block on the database, so a slow search must leave threads for the quick look-ups.
constexpr int serving_threads = 8;

HttpRequest from_wire(http::request<http::string_body>& wire) {
  const auto header = [&](http::field name) { return std::string(wire[name]); };
  const bool has_origin = wire.count(http::field::origin) > 0;
  return {wire.method() == http::verb::head ? "GET" : std::string(wire.method_string()),
          std::string(wire.target()),
          wire.count(http::field::host) == 1 ? header(http::field::host) : "",
          has_origin ? std::optional(header(http::field::origin)) : std::nullopt,
          header(http::field::authorization),
          std::move(wire.body())};
}

WireResponse to_wire(HttpResponse response, bool keep_alive) {
  WireResponse wire;
  wire.result(response.status);
  wire.set(http::field::content_type, response.content_type);
  wire.set(http::field::cache_control, "no-store");
  wire.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) wire.set(name, value);
  wire.body() = std::move(response.body);
  wire.keep_alive(keep_alive);
  wire.prepare_payload();
  return wire;
}

// Nothing where the client has gone, or has been cut off for being slow.
std::optional<HttpResponse> refusal(beast::error_code error, const HttpLimits& limits,
                                    std::uint64_t body_bytes) {
  if (error == http::error::body_limit) {
    return error_response(413, fmt::format("a body may hold {} bytes", body_bytes));
  }
  if (error == http::error::header_limit) {
    return error_response(431, fmt::format("the headers may hold {} bytes", limits.header_bytes));
  }
  const bool malformed = error.category() == make_error_code(http::error::bad_method).category();
  if (!malformed || error == http::error::end_of_stream) return std::nullopt;
  return error_response(400, "not an HTTP request: " + error.message());
}

// Closing on unread input would reset the connection, and the client might lose the answer.
asio::awaitable<void> drain(beast::tcp_stream& stream) {
  stream.socket().shutdown(Tcp::socket::shutdown_send);
  std::array<char, 4096> ignored{};
  while (true) co_await stream.async_read_some(asio::buffer(ignored), asio::use_awaitable);
}

// A failure of the network ends it with an exception, which concerns this connection alone.
asio::awaitable<void> converse(Tcp::socket socket, const HttpHandler& handler, HttpLimits limits) {
  socket.set_option(Tcp::no_delay(true));
  beast::tcp_stream stream(std::move(socket));
  beast::flat_buffer buffer;
  for (bool keep_alive = true; keep_alive;) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(limits.header_bytes);
    parser.body_limit(UINT64_MAX);  // The header tells which limit applies.
    beast::error_code error;
    auto noting_errors = asio::redirect_error(asio::use_awaitable, error);
    stream.expires_after(limits.time);
    co_await http::async_read_header(stream, buffer, parser, noting_errors);
    const std::uint64_t body_bytes = !error && handler.is_upload(from_wire(parser.get()))
                                         ? limits.upload_bytes
                                         : limits.body_bytes;
    parser.body_limit(body_bytes);
    if (!error && parser.content_length().value_or(0) > body_bytes) error = http::error::body_limit;
    if (!error && beast::iequals(parser.get()[http::field::expect], "100-continue")) {
      WireResponse go_on(http::status::continue_, 11);
      co_await http::async_write(stream, go_on, asio::use_awaitable);
    }
    if (!error && !parser.is_done()) {
      co_await http::async_read(stream, buffer, parser, noting_errors);
    }

    std::optional<HttpResponse> response =
        error ? refusal(error, limits, body_bytes) : handler.respond(from_wire(parser.get()));
    if (!response) co_return;
    keep_alive = !error && parser.get().keep_alive() && parser.get().version() >= 11;
    WireResponse wire = to_wire(std::move(*response), keep_alive);
    if (parser.get().method() == http::verb::head) wire.body().clear();
    stream.expires_after(limits.time);
    co_await http::async_write(stream, wire, asio::use_awaitable);
  }
  co_await drain(stream);
}

void turn_away(Tcp::socket& socket, std::size_t most) {
  WireResponse wire = to_wire(
      error_response(503, fmt::format("the server has its {} connections already", most)), false);
  beast::error_code ignored;
  // A new connection has room for so little, so this does not block.
  http::write(socket, wire, ignored);
}

Tcp::acceptor listen_on(asio::io_context& context, const std::string& address, std::uint16_t port) {
  beast::error_code error;
  const auto ip = asio::ip::make_address(address == "localhost" ? "127.0.0.1" : address, error);
  if (error) throw UsageError(fmt::format("'{}' is not an IP address", address));
  try {
    // On Windows, reusing an address would let two servers have one port.
    return {context, Tcp::endpoint(ip, port), /*reuse_addr=*/!on_windows};
  } catch (const boost::system::system_error& failure) {
    const bool is_taken = failure.code() == asio::error::address_in_use;
    throw UsageError(fmt::format("cannot listen on {} port {}: {}", address, port,
                                 is_taken ? "it is in use" : failure.code().message()));
  }
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& address, std::uint16_t port, const HttpLimits& limits)
      : limits_(limits), acceptor_(listen_on(context_, address, port)) {}

  Tcp::endpoint endpoint() const { return acceptor_.local_endpoint(); }

  void run(const HttpHandler& handler, const Cancellation& cancellation) {
    asio::co_spawn(context_, accept_all(handler), asio::detached);
    std::vector<std::jthread> threads(serving_threads);
    for (std::jthread& thread : threads) thread = std::jthread([this] { context_.run(); });
    while (!cancellation.requested()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
    context_.stop();
  }

 private:
  asio::awaitable<void> accept_all(const HttpHandler& handler) {
    asio::steady_timer pause(context_);
    while (true) {
      beast::error_code error;
      Tcp::socket socket(asio::make_strand(context_));
      co_await acceptor_.async_accept(socket, asio::redirect_error(asio::use_awaitable, error));
      if (error) {
        // Such as too many open files, which passes.
        pause.expires_after(std::chrono::milliseconds(100));
        co_await pause.async_wait(asio::use_awaitable);
      } else if (connections_ >= limits_.connections) {
        turn_away(socket, limits_.connections);
      } else {
        ++connections_;
        const auto strand = socket.get_executor();
        asio::co_spawn(strand, converse(std::move(socket), handler, limits_),
                       [this](const std::exception_ptr& /*failure*/) { --connections_; });
      }
    }
  }

  HttpLimits limits_;
  std::atomic<std::size_t> connections_ = 0;
  asio::io_context context_;
  Tcp::acceptor acceptor_;
};

HttpServer::HttpServer(const std::string& address, std::uint16_t port, const HttpLimits& limits)
    : listener_(std::make_unique<Listener>(address, port, limits)) {}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const Tcp::endpoint endpoint = listener_->endpoint();
  const std::string ip = endpoint.address().to_string();
  return fmt::format("http://{}:{}/", endpoint.address().is_v6() ? '[' + ip + ']' : ip,
                     endpoint.port());
}

bool HttpServer::on_loopback() const {
  return listener_->endpoint().address().is_loopback();
}

void HttpServer::run(const HttpHandler& handler, const Cancellation& cancellation) {
  listener_->run(handler, cancellation);
}

}  // namespace unhash

#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>

#include "base/cancellation.h"
#include "service/message.h"

namespace unhash {

struct HttpLimits {
  std::uint32_t header_bytes = 16 << 10;  // Room for the longest name, percent-encoded.
  std::uint64_t body_bytes = 1 << 20;
  std::uint64_t upload_bytes = 128 << 20;
  // To send a request, or to take a response. An idle connection is closed after it too.
  std::chrono::milliseconds time = std::chrono::seconds(10);
  std::size_t connections = 256;
};

// Both are called on several threads at once, and must not throw.
struct HttpHandler {
  std::function<HttpResponse(const HttpRequest&)> respond;
  // Is shown a request before its body is read.
  std::function<bool(const HttpRequest&)> is_upload = [](const HttpRequest&) { return false; };
};

// An HTTP/1.1 server that knows nothing of what it serves.
class HttpServer {
 public:
  // Listens at once; port 0 lets the system pick one. Throws UsageError.
  HttpServer(const std::string& address, std::uint16_t port, const HttpLimits& limits = {});
  ~HttpServer();

  std::string url() const;
  bool on_loopback() const;

  void run(const HttpHandler& handler, const Cancellation& cancellation);

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace unhash

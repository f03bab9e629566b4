#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "cli/signals.h"
#include "service/server.h"
#include "service/service.h"

namespace unhash {
namespace {

constexpr std::uint16_t usual_port = 8642;

std::string serving_token(const Arguments& arguments) {
  const char* variable = std::getenv("UNHASH_TOKEN");
  std::string token =
      arguments.text("token").value_or(variable != nullptr ? variable : random_token());
  const auto plain = [](char c) { return c > ' ' && c < 0x7F && c != '%'; };
  if (token.empty() || !std::ranges::all_of(token, plain)) {
    throw UsageError("a token is printable ASCII, without spaces or %");
  }
  return token;
}

ExitCode run_serve(const Arguments& arguments) {
  const std::string token = serving_token(arguments);
  HttpServer server(arguments.text("address").value_or("127.0.0.1"),
                    arguments.number("port", 0, UINT16_MAX).value_or(usual_port));
  const Signals signals;
  Session session(arguments.operand(0));
  Service service(session, {token, server.on_loopback(), arguments.texts("allow-host")},
                  signals.cancellation());
  // A browser keeps what follows the # to itself, so the token stays out of every log.
  std::cout << server.url() << "#token=" << token << '\n' << std::flush;
  std::cerr << fmt::format("Open that address to review {}. Ctrl-C stops the server.\n",
                           printable(arguments.operand(0)));
  if (!server.on_loopback()) {
    std::cerr << "warning: other machines can reach this address, and plain HTTP does not hide "
                 "the token\n";
  }
  server.run([&](const HttpRequest& request) { return service.respond(request); },
             signals.cancellation());
  return ExitCode::success;
}

const Registration serve_command({
    .name = "serve",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Search and review names in a browser, or through a JSON API",
    .details =
        "Prints the address of the page, with a token in it. Accepting or rejecting a name needs\n"
        "that token, and so does reading when the address is not loopback. Reading works while a\n"
        "run writes to DB.\n"
        "\n"
        "The API, which docs/api.md describes, is under /api/v1/: GET lookup?q=, search?q=,\n"
        "review, queue, suggestions, target?id=, coverage, progress and run; POST lookup with\n"
        "{\"queries\": [...]}; and, with the header `Authorization: Bearer TOKEN`, POST accept "
        "and\n"
        "reject with {\"names\": [...]}, run with {\"pattern\": \"...\"}, stop and undo.",
    .example = "unhash serve game.db\n"
               "curl 'http://127.0.0.1:8642/api/v1/lookup?q=0x8cb29a14'",
    .options = {{"port", "N", "Listen on this port (default 8642; 0 picks a free one)"},
                {"address", "IP", "Listen on this address (default 127.0.0.1)"},
                {"allow-host", "NAME", "Also answer to this host name; may be repeated"},
                {"token", "TEXT", "Use this token (default: $UNHASH_TOKEN, or a random one)"}},
    .run = run_serve,
});

}  // namespace
}  // namespace unhash

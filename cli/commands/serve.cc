#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "cli/running.h"
#include "cli/serving.h"
#include "cli/signals.h"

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
  // Many servers never search, so the engines are opened for the first search.
  std::optional<Machine> machine;
  const auto open_machine = [&, hardware = machine_options(arguments)]() -> const Machine& {
    return machine ? *machine : machine.emplace(hardware);
  };
  SearchQueue searches(session, signals.cancellation(), {open_machine, recover_request(arguments)});
  Service service(session, searches, {token, server.on_loopback(), arguments.texts("allow-host")},
                  signals.cancellation(), serving_options(arguments));
  // A browser keeps what follows the # to itself, so the token stays out of every log.
  std::cout << server.url() << "#token=" << token << '\n' << std::flush;
  std::cerr << fmt::format("Open that address to review {}. Ctrl-C stops the server.\n",
                           printable(arguments.operand(0)));
  if (!server.on_loopback()) {
    std::cerr << "warning: other machines can reach this address, and plain HTTP does not hide "
                 "the token\n";
  }
  service.serve(server);
  return ExitCode::success;
}

const Registration serve_command({
    .name = "serve",
    .operands = "DB",
    .fewest_operands = 1,
    .most_operands = 1,
    .summary = "Browse, name and extract a game in a browser, or through a JSON API",
    .details =
        "Prints the address of the page, with a token in it. The page needs that token, and so\n"
        "does any change. On loopback, looking up names does not. Reading works while a run\n"
        "writes to DB. The options of a search apply to those that the page starts.\n"
        "\n"
        "The API, which docs/api.md describes, is under /api/v1/: for instance GET lookup?q= and\n"
        "search?q=; POST lookup with {\"queries\": [...]}; and, with the header\n"
        "`Authorization: Bearer TOKEN`, POST accept and reject with {\"names\": [...]}.",
    .example = "unhash serve game.db\n"
               "curl 'http://127.0.0.1:8642/api/v1/lookup?q=0x8cb29a14'",
    .options = with_machine_options(
        {{"port", "N", "Listen on this port (default 8642; 0 picks a free one)"},
         {"address", "IP", "Listen on this address (default 127.0.0.1)"},
         {"allow-host", "NAME", "Also answer to this host name; may be repeated"},
         {"token", "TEXT", "Use this token (default: $UNHASH_TOKEN, or a random one)"},
         extract_to_option,
         effort_option,
         key_option,
         oodle_option}),
    .run = run_serve,
});

}  // namespace
}  // namespace unhash

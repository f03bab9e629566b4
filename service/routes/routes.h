#pragma once

#include <variant>
#include <vector>

#include "service/message.h"
#include "service/served_game.h"

// The routes under /api/v1/, a file for each group. docs/api.md describes them.
namespace unhash {

using Question = Json (*)(Catalogue&, const HttpRequest&);
using Action = Json (*)(ServedGame&, const HttpRequest&);
using Download = HttpResponse (*)(ServedGame&, const HttpRequest&);

enum class RouteKind : std::uint8_t {
  guarded,  // It always needs the token.
  upload,   // The same, and its body is a file, which may be large.
  open,     // On loopback it answers without the token, and then leaves out what is private.
};

struct Route {
  std::string_view method;
  std::string_view path;
  std::variant<Question, Action, Download> handler;
  RouteKind kind = RouteKind::guarded;
};

std::vector<Route> question_routes();
std::vector<Route> browsing_routes();
std::vector<Route> member_routes();
std::vector<Route> change_routes();
std::vector<Route> search_routes();
std::vector<Route> list_routes();
std::vector<Route> take_out_routes();

}  // namespace unhash

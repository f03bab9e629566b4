#include "service/service.h"

#include <fmt/core.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "service/page_files.h"
#include "service/redaction.h"
#include "service/routes/routes.h"

namespace unhash {
namespace {

constexpr std::string_view api_root = "/api/v1/";

const std::vector<Route>& all_routes() {
  static const std::vector<Route> all = [] {
    std::vector<Route> routes;
    for (const auto some : {question_routes, browsing_routes, member_routes, change_routes,
                            search_routes, list_routes, take_out_routes})
      std::ranges::copy(some(), std::back_inserter(routes));
    return routes;
  }();
  return all;
}

bool is_path_of(const Route& route, const HttpRequest& request) {
  return request.path().starts_with(api_root) &&
         request.path().substr(api_root.size()) == route.path;
}

const Route* route_for(const HttpRequest& request) {
  const auto found = std::ranges::find_if(all_routes(), [&](const Route& route) {
    return route.method == request.method && is_path_of(route, request);
  });
  return found == all_routes().end() ? nullptr : &*found;
}

HttpResponse no_route(const HttpRequest& request) {
  std::string methods = page_file(request.path()) ? "GET" : "";
  for (const Route& route : all_routes()) {
    if (is_path_of(route, request)) methods.append(methods.empty() ? "" : ", ") += route.method;
  }
  if (methods.empty()) return error_response(404, fmt::format("no such path: {}", request.path()));
  HttpResponse response = error_response(405, fmt::format("{} takes {}", request.path(), methods));
  response.headers.emplace_back("Allow", methods);
  return response;
}

}  // namespace

Service::Service(Session& session, SearchQueue& searches, Guard guard,
                 const Cancellation& cancellation, const ServingOptions& options)
    : guard_(std::move(guard)), game_(session, searches, cancellation, options) {}

void Service::serve(HttpServer& server) {
  server.run({[this](const HttpRequest& request) { return respond(request); },
              [this](const HttpRequest& head) { return is_upload(head); }},
             game_.cancellation);
}

bool Service::is_upload(const HttpRequest& head) const {
  const Route* found = route_for(head);
  return found != nullptr && found->kind == RouteKind::upload && guard_.has_token(head);
}

HttpResponse Service::respond(const HttpRequest& request) {
  // Many errors start with the database's path, whose folder is not every reader's business.
  const std::filesystem::path& path = game_.session.path();
  const auto refuse = [&](unsigned status, const std::exception& error) {
    return error_response(status, boost::replace_all_copy(std::string(error.what()), path.string(),
                                                          path.filename().string()));
  };
  try {
    return route(request);
  } catch (const HttpError& error) {
    return refuse(error.status, error);
  } catch (const UsageError& error) {
    return refuse(400, error);
  } catch (const InputError& error) {
    return refuse(422, error);
  } catch (const BusyError& error) {
    if (!guard_.has_token(request)) return refuse(409, error);
    return error_response(
        409,
        fmt::format("the database is busy with another run ({}); nothing changed, so try again "
                    "when it has ended",
                    running_writer(path).value_or("it may just have ended")));
  } catch (const std::exception& error) {
    return refuse(500, error);
  }
}

HttpResponse Service::route(const HttpRequest& request) {
  guard_.check_source(request);
  // The page's files hold no data, so they need no token. The page asks for it.
  if (auto file = page_file(request.path()); file && request.method == "GET") return *file;
  const Route* found = route_for(request);
  if (found == nullptr) return no_route(request);
  guard_.check_token(request, found->kind != RouteKind::open);
  if (const auto* download = std::get_if<Download>(&found->handler))
    return (*download)(game_, request);
  const auto ask = [&](Catalogue& catalogue) {
    return std::get<Question>(found->handler)(catalogue, request);
  };
  const auto* action = std::get_if<Action>(&found->handler);
  Json answer = action != nullptr ? (*action)(game_, request) : game_.readers.read(ask);
  if (!guard_.has_token(request)) answer = redacted(std::move(answer));
  return json_response(answer);
}

}  // namespace unhash

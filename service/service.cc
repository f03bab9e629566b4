#include "service/service.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <boost/algorithm/string/replace.hpp>

#include "app/history.h"
#include "base/platform.h"
#include "reports/web_files.h"
#include "service/body.h"
#include "service/redaction.h"

namespace unhash {
namespace embedded {
std::string_view review_html();
std::string_view review_css();
std::string_view review_js();
}  // namespace embedded

namespace {

// The page's files hold no data, so they need no token. The page asks for it.
std::optional<HttpResponse> page_file(std::string_view path) {
  const auto file = [](std::string_view type, std::string_view contents) {
    return HttpResponse{200,
                        type,
                        std::string(contents),
                        {{"Content-Security-Policy",
                          "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
                          "connect-src 'self'; base-uri 'none'; form-action 'none'; "
                          "frame-ancestors 'none'"}}};
  };
  if (path == "/") return file("text/html; charset=utf-8", embedded::review_html());
  if (path == "/review.css") return file("text/css; charset=utf-8", embedded::review_css());
  if (path == "/theme.css") return file("text/css; charset=utf-8", embedded::theme_css());
  if (path == "/review.js") return file("text/javascript; charset=utf-8", embedded::review_js());
  return std::nullopt;
}

Json change_json(const StatusChange& change) {
  return Json::object({{"target", change.target},
                       {"hash", change.hash},
                       {"name", change.name},
                       {"before", change.before ? Json(to_string(*change.before)) : Json()}});
}

}  // namespace

struct Service::Endpoint {
  std::string_view method;
  std::string_view path;
  Question question = nullptr;
  Json (Service::*action)(const HttpRequest&) = nullptr;  // In place of a question.

  bool changes() const { return action != nullptr && method == "POST"; }
};

std::span<const Service::Endpoint> Service::endpoints() {
  static constexpr std::array all = {
      Endpoint{"GET", "/api/v1/lookup", answer_lookup},
      Endpoint{"POST", "/api/v1/lookup", answer_bulk_lookup},
      Endpoint{"GET", "/api/v1/search", answer_search},
      Endpoint{"GET", "/api/v1/review", answer_review},
      Endpoint{"GET", "/api/v1/queue", answer_queue},
      Endpoint{"GET", "/api/v1/lists", answer_lists},
      Endpoint{"GET", "/api/v1/suggestions", answer_suggestions},
      Endpoint{"GET", "/api/v1/target", answer_target},
      Endpoint{"GET", "/api/v1/coverage", answer_coverage},
      Endpoint{"GET", "/api/v1/progress", answer_progress},
      Endpoint{"POST", "/api/v1/accept", nullptr, &Service::accept},
      Endpoint{"POST", "/api/v1/reject", nullptr, &Service::reject},
      Endpoint{"POST", "/api/v1/undo", nullptr, &Service::undo},
      Endpoint{"GET", "/api/v1/run", nullptr, &Service::search_state},
      Endpoint{"POST", "/api/v1/run", nullptr, &Service::start_search},
      Endpoint{"POST", "/api/v1/stop", nullptr, &Service::stop_search},
  };
  return all;
}

HttpResponse Service::no_route(const HttpRequest& request) {
  std::string methods = page_file(request.path()) ? "GET" : "";
  for (const Endpoint& route : endpoints()) {
    if (route.path == request.path()) methods.append(methods.empty() ? "" : ", ") += route.method;
  }
  if (methods.empty()) return error_response(404, fmt::format("no such path: {}", request.path()));
  HttpResponse response = error_response(405, fmt::format("{} takes {}", request.path(), methods));
  response.headers.emplace_back("Allow", methods);
  return response;
}

struct Service::Reader {
  explicit Reader(const std::filesystem::path& path)
      : database(path, Access::read), catalogue(database) {}

  Database database;
  Catalogue catalogue;
};

Service::Service(Session& session, Guard guard, const Cancellation& cancellation,
                 AfterChange after_change)
    : session_(session),
      after_change_(std::move(after_change)),
      guard_(std::move(guard)),
      cancellation_(cancellation),
      workers_(usable_cores()) {
  idle_readers_.push_back(std::make_unique<Reader>(session_.path()));
  // Read now, so that the first listing is as quick as the later ones.
  idle_readers_.back()->catalogue.first_names();
}

Service::~Service() = default;

HttpResponse Service::respond(const HttpRequest& request) {
  // Many errors start with the database's path, whose folder is not every reader's business.
  const auto refuse = [&](unsigned status, const std::exception& error) {
    const std::filesystem::path& path = session_.path();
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
                    running_writer(session_.path()).value_or("it may just have ended")));
  } catch (const std::exception& error) {
    return refuse(500, error);
  }
}

HttpResponse Service::route(const HttpRequest& request) {
  guard_.check_source(request);
  if (auto file = page_file(request.path()); file && request.method == "GET") return *file;
  const auto found = std::ranges::find_if(endpoints(), [&](const Endpoint& candidate) {
    return candidate.method == request.method && candidate.path == request.path();
  });
  if (found == endpoints().end()) return no_route(request);
  guard_.check_token(request, found->changes());
  Json answer =
      found->action != nullptr ? (this->*found->action)(request) : read(request, found->question);
  if (!guard_.has_token(request)) answer = redacted(std::move(answer));
  return json_response(answer);
}

Json Service::judge(const HttpRequest& request, Status status) {
  RequestBody body = parse_request_body(request.body, "names");
  const std::string command = status == Status::known ? "serve: accept" : "serve: reject";
  Turn turn(session_, command);
  Database& database = turn.database();
  const VerdictOutcome outcome = review_names(
      database, {status, std::move(body.items), body.family}, {command, cancellation_, workers_});
  after_change_(database);
  return Json::object({{"status", to_string(status)},
                       {"names", Json::array(outcome.changes, change_json)},
                       {"demoted", outcome.demoted},
                       {"run", outcome.run}});
}

Json Service::undo(const HttpRequest& request) {
  const std::optional<RunId> run = parse_undo_body(request.body);
  const std::string command = "serve: undo";
  const bool is_searching = !session_.is_idle();
  Turn turn(session_, command);
  Database& database = turn.database();
  // A run cannot be undone while it is at work, and without a number that is the one meant.
  if (is_searching && (!run || find_run(database, *run).value_or(RunRecord{}).outcome.empty()))
    throw BusyError("another run is at work");
  const HistoryOutcome undone = undo_run(database, run, false, {command, cancellation_, workers_});
  after_change_(database);
  return Json::object({{"run", undone.run->id},
                       {"command", undone.run->command},
                       {"demoted", undone.changes.demoted}});
}

Json Service::start_search(const HttpRequest& request) {
  const SearchBody body = parse_search_body(request.body);
  const std::lock_guard lock(search_mutex_);
  search_ = std::make_unique<BackgroundSearch>(session_, body, cancellation_, after_change_);
  return Json::object({{"search", search_->state()}});
}

Json Service::stop_search(const HttpRequest& /*request*/) {
  const std::lock_guard lock(search_mutex_);
  if (search_) search_->stop();
  return Json::object({{"search", search_ ? search_->state() : Json()}});
}

Json Service::search_state(const HttpRequest& /*request*/) {
  const std::lock_guard lock(search_mutex_);
  return Json::object({{"search", search_ ? search_->state() : Json()}});
}

std::unique_ptr<Service::Reader> Service::take_reader() {
  const std::lock_guard lock(readers_mutex_);
  std::erase_if(idle_readers_, [](const auto& reader) { return reader->database.is_outdated(); });
  if (idle_readers_.empty()) return std::make_unique<Reader>(session_.path());
  std::unique_ptr<Reader> reader = std::move(idle_readers_.back());
  idle_readers_.pop_back();
  return reader;
}

// An exception may leave a reader in the middle of a statement, so then it is not used again.
Json Service::read(const HttpRequest& request, Question question) {
  std::unique_ptr<Reader> reader = take_reader();
  Json answer;
  {
    const ReadTransaction snapshot(reader->database);
    reader->catalogue.refresh();
    answer = question(reader->catalogue, request);
  }
  const std::lock_guard lock(readers_mutex_);
  idle_readers_.push_back(std::move(reader));
  return answer;
}

}  // namespace unhash

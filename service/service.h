#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "app/review.h"
#include "service/background_search.h"
#include "service/guard.h"
#include "service/message.h"
#include "service/questions.h"

namespace unhash {

// The review page and the API of one database. Its changes go through a session.
class Service {
 public:
  // Throws StorageError if the database cannot be read. `after_change` is called at the end of each
  // change's turn.
  Service(
      Session& session, Guard guard, const Cancellation& cancellation,
      AfterChange after_change = [](Database&) {});
  ~Service();

  // May be called on several threads at once. A failure becomes an error response.
  HttpResponse respond(const HttpRequest& request);

 private:
  struct Reader;
  struct Endpoint;

  static std::span<const Endpoint> endpoints();
  static HttpResponse no_route(const HttpRequest& request);
  HttpResponse route(const HttpRequest& request);
  Json accept(const HttpRequest& request) { return judge(request, Status::known); }
  Json reject(const HttpRequest& request) { return judge(request, Status::rejected); }
  Json judge(const HttpRequest& request, Status status);
  Json undo(const HttpRequest& request);
  Json start_search(const HttpRequest& request);
  Json stop_search(const HttpRequest& request);
  Json search_state(const HttpRequest& request);
  Json read(const HttpRequest& request, Question question);
  std::unique_ptr<Reader> take_reader();

  Session& session_;
  AfterChange after_change_;
  Guard guard_;
  const Cancellation& cancellation_;
  Workers workers_;
  std::mutex readers_mutex_;
  std::vector<std::unique_ptr<Reader>> idle_readers_;
  std::mutex search_mutex_;
  std::unique_ptr<BackgroundSearch> search_;  // The latest.
};

}  // namespace unhash

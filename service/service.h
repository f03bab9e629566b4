#pragma once

#include <memory>

#include "service/guard.h"
#include "service/served_game.h"
#include "service/server.h"

namespace unhash {

// The page and the API of one database. Its changes go through a session.
class Service {
 public:
  // Throws StorageError if the database cannot be read.
  Service(Session& session, SearchQueue& searches, Guard guard, const Cancellation& cancellation,
          const ServingOptions& options);

  // Answers the server's requests until it is cancelled.
  void serve(HttpServer& server);

 private:
  // May be called on several threads at once. A failure becomes an error response.
  HttpResponse respond(const HttpRequest& request);
  HttpResponse route(const HttpRequest& request);
  bool is_upload(const HttpRequest& head) const;

  Guard guard_;
  ServedGame game_;
};

}  // namespace unhash

#pragma once

#include <string>
#include <vector>

#include "service/message.h"

namespace unhash {

// Decides who may ask what. Each check throws HttpError.
struct Guard {
  std::string token;
  bool on_loopback = true;
  std::vector<std::string> host_names;  // By which the user says that the server is also reached.

  // Keeps other web sites out: Origin stops their requests, and Host their DNS rebinding.
  void check_source(const HttpRequest& request) const;
  bool has_token(const HttpRequest& request) const;
  // A route that is not guarded needs the token only if the server is not on loopback.
  void check_token(const HttpRequest& request, bool is_guarded) const;
};

std::string random_token();

}  // namespace unhash

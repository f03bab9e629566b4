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
  // A change always needs the token, and so does reading unless the server is on loopback.
  void check_token(const HttpRequest& request, bool changes) const;
};

std::string random_token();

}  // namespace unhash

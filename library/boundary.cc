#include "library/boundary.h"

#include "base/failure.h"

namespace unhash {
namespace {

std::string& reply_of_thread() {
  thread_local std::string reply;
  return reply;
}

}  // namespace

unhash_status reply_with(const std::function<std::string()>& call) noexcept {
  try {
    reply_of_thread() = call();
    return UNHASH_OK;
  } catch (...) {
    Failure failure = current_failure();
    reply_of_thread() = std::move(failure.message);
    return static_cast<unhash_status>(failure.kind);
  }
}

}  // namespace unhash

const char* unhash_reply() {
  return unhash::reply_of_thread().c_str();
}

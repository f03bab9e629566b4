#include "service/background_search.h"

#include "base/platform.h"

namespace unhash {
namespace {

std::vector<std::string> refuse_file(const std::string& /*path*/) {
  throw InputError("the server reads no file for a pattern; use `unhash search`");
}

}  // namespace

BackgroundSearch::BackgroundSearch(Session& session, const SearchBody& body,
                                   const Cancellation& parent, const AfterChange& after_change)
    : request_{.pattern = body.pattern, .scheme = body.scheme, .read_list = refuse_file},
      stop_(parent, body.seconds) {
  const std::string command = "serve: search " + body.pattern;
  // Two searches would only take turns, and each would seem to hang.
  if (!session.is_idle()) throw BusyError("another run is at work");
  auto turn = std::make_unique<Turn>(session, command);
  pattern_tasks(turn->database(), request_);  // So that its faults are the answer to this request.
  thread_ = std::async(std::launch::async, &BackgroundSearch::run, this, std::move(turn), command,
                       after_change);
}

void BackgroundSearch::run(std::unique_ptr<Turn> turn, const std::string& command,
                           const AfterChange& after_change) {
  const auto listen = [this](const Event& event) {
    const std::lock_guard lock(mutex_);
    if (event.kind == Event::Kind::progress) progress_ = event;
  };
  try {
    const Machine machine({.threads = usable_cores()});
    SearchOutcome outcome =
        search_pattern(turn->database(), request_, machine,
                       turn->yielding({command, stop_, machine.workers(), listen}));
    after_change(turn->database());
    listen(progress_event(outcome.summary.progress));
    const std::lock_guard lock(mutex_);
    outcome_ = std::move(outcome);
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    error_ = error.what();
  }
}

void BackgroundSearch::stop() {
  stop_.cancel();
  thread_.wait();
}

Json BackgroundSearch::state() const {
  const bool running = thread_.wait_for(std::chrono::seconds(0)) != std::future_status::ready;
  const std::lock_guard lock(mutex_);
  const bool complete = outcome_ && outcome_->summary.complete;
  return Json::object({{"pattern", request_.pattern},
                       {"running", running},
                       {"seconds", progress_.seconds},
                       {"share_done", complete ? 1 : progress_.share_done},
                       {"run", outcome_ ? Json(outcome_->summary.record.id) : Json()},
                       {"recovered", outcome_ ? Json::array(outcome_->recovered) : Json()},
                       {"error", Json::unless_empty(error_)}});
}

}  // namespace unhash

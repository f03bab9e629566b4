#include "service/background_extraction.h"

#include <span>

#include "base/file_system.h"
#include "service/message.h"

namespace unhash {

BackgroundExtraction::BackgroundExtraction(Session& session, const Cancellation& cancellation,
                                           ExtractOptions options, std::filesystem::path folder)
    : session_(session),
      cancellation_(cancellation),
      options_(std::move(options)),
      folder_(std::move(folder)) {}

// A server may have no home, which must not keep it from starting.
std::filesystem::path BackgroundExtraction::folder() const {
  return folder_.empty() ? usual_extraction_folder(session_.path()) : real_path(folder_);
}

void BackgroundExtraction::start(std::vector<TargetId> targets, bool overwrite) {
  const std::lock_guard lock(mutex_);
  if (is_running_) throw HttpError(409, "an extraction is at work already");
  ExtractOptions options = options_;
  options.overwrite = overwrite;
  stop_.emplace(cancellation_, std::nullopt);
  share_done_ = 0;
  extracted_.reset();
  error_.clear();
  thread_ = std::async(std::launch::async, &BackgroundExtraction::run, this, std::move(targets),
                       std::move(options));
  is_running_ = true;
}

void BackgroundExtraction::run(const std::vector<TargetId>& targets,
                               const ExtractOptions& options) {
  const auto listen = [this](const Event& event) {
    const std::lock_guard lock(mutex_);
    share_done_ = event.share_done;
  };
  std::optional<Extracted> extracted;
  std::string failure;
  try {
    const std::string command = "serve: extract";
    const Workers one_thread(1);
    Turn turn(session_, command);
    extracted = extract_targets(turn.database(), targets, folder(), options,
                                turn.yielding({command, *stop_, one_thread, listen}));
  } catch (const std::exception& error) {
    failure = error.what();
  }
  const std::lock_guard lock(mutex_);
  extracted_ = std::move(extracted);
  error_ = std::move(failure);
  is_running_ = false;
}

void BackgroundExtraction::stop() {
  const std::lock_guard lock(mutex_);
  if (stop_) stop_->cancel();
}

Json BackgroundExtraction::state() const {
  constexpr std::size_t most_reasons = 20;
  const auto outcome_json = [&](const Extracted& done) {
    const std::span reasons(done.skipped.data(), std::min(done.skipped.size(), most_reasons));
    return Json::object({{"named", done.named},
                         {"unnamed", done.unnamed},
                         {"skipped", done.skipped.size()},
                         {"reasons", Json::array(reasons)}});
  };
  const std::lock_guard lock(mutex_);
  return Json::object({{"folder", folder().string()},
                       {"running", is_running_},
                       {"stopped", stop_ && stop_->cancelled()},
                       {"share_done", share_done_},
                       {"outcome", extracted_ ? outcome_json(*extracted_) : Json()},
                       {"error", Json::unless_empty(error_)}});
}

}  // namespace unhash

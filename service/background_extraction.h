#pragma once

#include <future>
#include <mutex>

#include "app/extract.h"
#include "app/session.h"
#include "base/json.h"

namespace unhash {

// Extracts members to the one folder that was fixed when the server started, on a thread of its
// own.
class BackgroundExtraction {
 public:
  // An empty `folder` stands for the usual one.
  BackgroundExtraction(Session& session, const Cancellation& cancellation, ExtractOptions options,
                       std::filesystem::path folder);
  BackgroundExtraction(const BackgroundExtraction&) = delete;
  BackgroundExtraction& operator=(const BackgroundExtraction&) = delete;
  ~BackgroundExtraction() { stop(); }

  // Throws HttpError if it is at work already.
  void start(std::vector<TargetId> targets, bool overwrite);
  // The files that are written stay.
  void stop();
  Json state() const;

 private:
  std::filesystem::path folder() const;
  void run(const std::vector<TargetId>& targets, const ExtractOptions& options);

  Session& session_;
  const Cancellation& cancellation_;
  ExtractOptions options_;
  std::filesystem::path folder_;
  mutable std::mutex mutex_;  // For all that follows.
  std::optional<Cancellation> stop_;
  bool is_running_ = false;
  double share_done_ = 0;
  std::optional<Extracted> extracted_;
  std::string error_;
  std::future<void> thread_;
};

}  // namespace unhash

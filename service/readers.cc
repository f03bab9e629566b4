#include "service/readers.h"

namespace unhash {

Readers::Readers(std::filesystem::path database) : path_(std::move(database)) {
  idle_.push_back(std::make_unique<Reader>(path_));
  // These are read now, so that the first listing is as quick as the later ones.
  idle_.back()->catalogue.first_names();
}

std::unique_ptr<Readers::Reader> Readers::take() {
  const std::lock_guard lock(mutex_);
  std::erase_if(idle_, [](const auto& reader) { return reader->database.is_outdated(); });
  if (idle_.empty()) return std::make_unique<Reader>(path_);
  std::unique_ptr<Reader> reader = std::move(idle_.back());
  idle_.pop_back();
  return reader;
}

}  // namespace unhash

#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "reports/query/catalogue.h"

namespace unhash {

// A pool of connections that read one database, for requests on several threads.
class Readers {
 public:
  // Throws StorageError if the database cannot be read.
  explicit Readers(std::filesystem::path database);

  // Calls `ask` with a catalogue that sees the database as it was at one moment. An exception may
  // leave a connection in the middle of a statement, so then it is not used again.
  template <class Ask>
  auto read(Ask ask) {
    std::unique_ptr<Reader> reader = take();
    auto answer = [&] {
      const ReadTransaction snapshot(reader->database);
      reader->catalogue.refresh();
      return ask(reader->catalogue);
    }();
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(reader));
    return answer;
  }

 private:
  struct Reader {
    explicit Reader(const std::filesystem::path& path)
        : database(path, Access::read), catalogue(database) {}

    Database database;
    Catalogue catalogue;
  };

  std::unique_ptr<Reader> take();

  std::filesystem::path path_;
  std::mutex mutex_;
  std::vector<std::unique_ptr<Reader>> idle_;
};

}  // namespace unhash

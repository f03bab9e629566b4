#pragma once

#include <map>
#include <memory>
#include <tuple>

#include "search/task.h"
#include "storage/ledger.h"

namespace unhash {

// Identifies a task by all that decides its matches, but for its goals. It goes by contents, so a
// column keeps its fingerprint when the list that it is cut from grows.
class Fingerprinter {
 public:
  Fingerprint operator()(const Task& task);

 private:
  Fingerprint of_column(const Column& column);

  // Many tasks share a column, which is hashed once for as long as its list lives.
  struct HashedColumn {
    std::weak_ptr<const Fragments> list;
    Fingerprint fingerprint = 0;
  };
  std::map<std::tuple<const Fragments*, std::uint32_t, std::uint32_t>, HashedColumn> known_;
  std::size_t sweep_at_ = 0;
};

}  // namespace unhash

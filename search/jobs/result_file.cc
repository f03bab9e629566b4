#include "search/jobs/result_file.h"

namespace unhash {

std::string ResultHeader::pack() const {
  return Packer().put(job, shard.number, shard.count, device).bytes();
}

std::string ResultCommit::pack() const {
  Packer out;
  out.put_count(finished.size());
  for (const auto& [entry, range, cost] : finished) {
    out.put(entry, range.begin, range.end, cost.strategy, cost.hashed, cost.covered, cost.seconds,
            cost.matches);
  }
  for (const auto& [task, match] : matches.of_targets) {
    out.put(task, match.target, match.name, match.strategy, match.source, match.pattern_size);
  }
  for (const DecoyMatch& decoy : matches.of_decoys)
    out.put(std::int64_t{0}, decoy.code(), decoy.name, "", "", 0.0);
  return out.bytes();
}

ResultReader::ResultReader(const std::filesystem::path& path)
    : path_(path), records_(path, result_kind) {
  const std::string record = records_.next().value_or("");
  Unpacker in(record, path_);
  Shard& shard = header_.shard;
  in.get(header_.job, shard.number, shard.count, header_.device);
  in.require(shard.valid());
}

std::optional<ResultCommit> ResultReader::next() {
  const std::optional<std::string> record = records_.next();
  if (!record) return std::nullopt;
  Unpacker in(*record, path_);
  ResultCommit commit;
  commit.finished.resize(in.count());
  for (auto& [entry, range, cost] : commit.finished) {
    in.get(entry, range.begin, range.end, cost.strategy, cost.hashed, cost.covered, cost.seconds,
           cost.matches);
  }
  while (!in.done()) {
    TaskMatch found;
    auto& [task, match] = found;
    in.get(task, match.target, match.name, match.strategy, match.source, match.pattern_size);
    if (match.target < 0) {
      commit.matches.of_decoys.push_back(DecoyMatch::decode(match.target, std::move(match.name)));
    } else {
      commit.matches.of_targets.push_back(std::move(found));
    }
  }
  return commit;
}

}  // namespace unhash

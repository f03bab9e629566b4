#include "search/jobs/job_file.h"

#include <algorithm>
#include <map>

namespace unhash {
namespace {

// The rest of a key gets 32 bits, and 64 only under a scheme that needs them.
bool has_wide_rest(const Scheme& scheme) {
  return scheme.layout.rest_bits() > 32;
}

// Tasks share lists of fragments and of goals. Each is written where it is first used, and after
// that only its number is.
class BatchPacker {
 public:
  void put_task(const WorkItem& item) {
    const Task& task = item.task();
    out_.put(task.strategy, task.scheme.id, task.scheme.scheme.toml, task.order, task.seed,
             task.source, task.pattern_size);
    out_.put_space(task.space, [&](const Column& column) { put_column(column); });
    put_goals(item);
    out_.put(std::uint8_t{task.second_start.has_value()});
    if (task.second_start) out_.put(task.second_start->first, task.second_start->second);
  }

  const std::string& bytes() const { return out_.bytes(); }

 private:
  template <class Identity>
  bool put_number(std::map<Identity, std::uint32_t>& numbers, const Identity& identity) {
    const auto [place, added] = numbers.try_emplace(identity, numbers.size());
    out_.put(place->second);
    return added;
  }

  void put_column(const Column& column) {
    out_.put(column.first, column.count);
    if (!put_number(lists_, column.list.get())) return;
    const Fragments& list = *column.list;
    out_.put_count(list.size());
    for (std::uint32_t i = 0; i < list.size(); ++i) out_.put(list[i]);
  }

  void put_goals(const WorkItem& item) {
    Packer goals;
    for (const std::uint32_t place : item.goals) {
      const auto& [value, target, prefix, suffix] = (*item.task().goals)[place];
      goals.put(value, target.id, target.key.hash, static_cast<std::uint32_t>(target.key.rest));
      if (has_wide_rest(item.task().scheme.scheme))
        goals.put(static_cast<std::uint32_t>(target.key.rest >> 32));
      goals.put(prefix, suffix);
    }
    if (put_number(goal_lists_, goals.bytes())) out_.put(goals.bytes());
  }

  Packer out_;
  std::map<const Fragments*, std::uint32_t> lists_;
  std::map<std::string, std::uint32_t> goal_lists_;
};

class BatchUnpacker {
 public:
  BatchUnpacker(std::string_view record, const std::filesystem::path& path)
      : path_(path), in_(record, path) {}

  std::vector<Task> tasks(int format) {
    std::vector<Task> all;
    while (!in_.done()) {
      Task& task = all.emplace_back();
      std::string toml;
      in_.get(task.strategy, task.scheme.id, toml, task.order, task.seed, task.source,
              task.pattern_size);
      task.scheme.scheme = parse_scheme(toml, path_.string());
      task.space = Space(several([&] { return part(); }));
      task.goals = numbered(goal_lists_, [&] { return shared(goals(task.scheme.scheme)); });
      if (format >= 2 && in_.take<std::uint8_t>() != 0)
        task.second_start = SecondStart{in_.take<std::string>(), in_.take<std::string>()};
    }
    return all;
  }

 private:
  template <class Read>
  std::vector<std::invoke_result_t<Read>> several(Read read) {
    std::vector<std::invoke_result_t<Read>> items(in_.count());
    std::ranges::generate(items, read);
    return items;
  }

  template <class Item>
  const Item& numbered(std::vector<Item>& items, auto read) {
    const auto number = in_.take<std::uint32_t>();
    in_.require(number <= items.size());
    if (number == items.size()) items.push_back(read());
    return items[number];
  }

  Part part() {
    const bool is_fill = in_.take<std::uint8_t>() != 0;
    if (is_fill) return Fill{column(), column()};
    const auto product = [&] { return several([&] { return column(); }); };
    return Cross{several(product), several(product)};
  }

  Column column() {
    Column read;
    in_.get(read.first, read.count);
    read.list = numbered(lists_, [&] { return list(); });
    in_.require(std::uint64_t{read.first} + read.count <= read.list->size());
    return read;
  }

  std::shared_ptr<const Fragments> list() {
    auto read = std::make_shared<Fragments>();
    for (std::uint32_t left = in_.count(); left > 0; --left) read->add(in_.take<std::string>());
    return read;
  }

  std::vector<Goal> goals(const Scheme& scheme) {
    const auto packed = in_.take<std::string>();
    std::vector<Goal> read;
    for (Unpacker in(packed, path_); !in.done();) {
      auto& [value, target, prefix, suffix] = read.emplace_back();
      in.get(value, target.id, target.key.hash);
      target.key.rest = has_wide_rest(scheme) ? in.take<std::uint64_t>() : in.take<std::uint32_t>();
      in.get(prefix, suffix);
    }
    return read;
  }

  const std::filesystem::path& path_;
  Unpacker in_;
  std::vector<std::shared_ptr<const Fragments>> lists_;
  std::vector<Goals> goal_lists_;
};

}  // namespace

void write_batch(RecordWriter& writer, std::span<const WorkItem> items) {
  if (items.empty()) return;
  Packer entries;
  BatchPacker tasks;
  for (const WorkItem& item : items) {
    entries.put(item.tracked->number, item.range.begin, item.range.end);
    tasks.put_task(item);
  }
  writer.write(entries.bytes());
  writer.write(tasks.bytes());
}

Job read_job(const std::filesystem::path& path) {
  // It stays open, so a job that is planned over this one does not disturb its workers.
  const auto reader = std::make_shared<RecordReader>(path, job_kind);
  Job job;
  while (const std::optional<std::string> entries = reader->next()) {
    Unpacker in(*entries, path);
    while (!in.done()) {
      Job::TaskRange& entry = job.entries.emplace_back();
      in.get(entry.task, entry.range.begin, entry.range.end);
    }
    job.makers.emplace_back([reader, path, mark = reader->mark()] {
      reader->return_to(mark);
      return BatchUnpacker(reader->next().value_or(""), path).tasks(reader->format());
    });
    in.require(reader->next().has_value());
  }
  job.fingerprint = reader->mark().checksum;
  return job;
}

Range slice_for(Shard shard, Range range) {
  const auto start = [&](Index before) {
    return range.begin + range.size() / shard.count * before +
           std::min(before, range.size() % shard.count);
  };
  return {start(shard.number - 1), start(shard.number)};
}

}  // namespace unhash

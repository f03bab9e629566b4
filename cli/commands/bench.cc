#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "base/error.h"
#include "base/stopwatch.h"
#include "base/text.h"
#include "cli/running.h"
#include "ingest/lists/list_reader.h"
#include "search/benchmark/workloads.h"

namespace unhash {
namespace {

constexpr std::string_view sort_work = "suffix-sort";

// The works that the operands name, or all of them.
std::vector<std::string> chosen_works(const Arguments& arguments) {
  std::vector<std::string> all;
  for (const benchmark::Workload& workload : benchmark::workloads())
    all.emplace_back(workload.name);
  all.emplace_back(sort_work);
  for (const std::string& name : arguments.operands()) {
    if (std::ranges::count(all, name) == 0)
      throw UsageError(fmt::format("unknown work '{}'", name));
  }
  const auto named = arguments.operands();
  return named.empty() ? all : std::vector(named.begin(), named.end());
}

benchmark::SamplePaths read_sample(const Arguments& arguments) {
  constexpr std::size_t most_names = 200'000;
  std::vector<std::string> paths;
  for (const std::string& file : arguments.texts("names")) {
    ListReader list(file);
    for (std::optional<ListRow> row; paths.size() < most_names && (row = list.next());) {
      if (!row->name.empty()) paths.push_back(to_lower(row->name));
    }
    if (paths.empty()) throw InputError(list.name() + ": it holds no name");
  }
  return benchmark::SamplePaths(std::move(paths));
}

std::string bench_line(const auto&... cells) {
  return fmt::format("{:14} {:>8} {:10} {:>11} {:>12} {:>8} {:>9}\n", cells...);
}

void time_search(Engine& engine, const benchmark::Workload& workload,
                 const benchmark::SamplePaths& sample, Order order, double seconds) {
  const benchmark::Measurement measured = measure(engine, workload, sample, order, seconds);
  const auto rate = [&](double count) {
    return fmt::format("{:.4g}", count / measured.seconds / 1e9);
  };
  std::cout << bench_line(workload.name, workload.targets,
                          order == Order::random ? "random" : "exhaustive", rate(measured.hashed),
                          rate(measured.covered), measured.hits,
                          fmt::format("{:.0f}", measured.longest_stride * 1000))
            << std::flush;
}

void time_sort(benchmark::SamplePaths sample, bool has_gpu) {
  const std::string text = sample.varied_paths(100'000'000);
  const auto timed = [&](SortDevice device) {
    const Stopwatch clock;
    std::vector<std::int32_t> starts = sort_suffixes(text, device);
    return std::pair(clock.seconds(), std::move(starts));
  };
  const auto [cpu_seconds, expected] = timed(SortDevice::cpu);
  std::cout << fmt::format("{}: 100 MB of paths, libdivsufsort {:.2f} s", sort_work, cpu_seconds);
  if (has_gpu) {
    const auto [gpu_seconds, starts] = timed(SortDevice::cuda);
    if (starts != expected) throw DeviceError("the GPU sorted the suffixes wrongly");
    std::cout << fmt::format(", GPU {:.3f} s, ratio {:.1f}", gpu_seconds,
                             cpu_seconds / gpu_seconds);
  }
  std::cout << '\n';
}

ExitCode run_bench(const Arguments& arguments) {
  const std::vector<std::string> works = chosen_works(arguments);
  const double seconds = arguments.seconds("time").value_or(2);
  const auto order = arguments.choice("order", {"exhaustive", "random"});
  const benchmark::SamplePaths sample = read_sample(arguments);
  const Machine machine(machine_options(arguments));
  Engine& engine = *machine.engines().all.front();
  if (const std::string& why = machine.engines().why_no_gpu; !why.empty()) {
    std::cerr << "Running on the CPU: " << why << ".\n";
  }

  std::cout << "# " << engine.name() << '\n'
            << bench_line("work", "targets", "order", "hashed G/s", "covered G/s", "hits",
                          "stride ms");
  for (const std::string& work : works) {
    if (work == sort_work) {
      time_sort(sample, engine.is_gpu());
      continue;
    }
    auto workload = *std::ranges::find(benchmark::workloads(), work, &benchmark::Workload::name);
    if (machine.method()) workload.method = machine.method();
    time_search(engine, workload, sample, Order(order.value_or(0)), seconds);
    if (!order && workload.method == Method::forward)
      time_search(engine, workload, sample, Order::random, seconds);
  }
  return ExitCode::success;
}

const Registration bench_command({
    .name = "bench",
    .operands = "[WORK...]",
    .most_operands = any_number,
    .summary = "Measure the speed of the search engines",
    .details = "Times one engine as `search` drives it, with every hit rehashed and planted names\n"
               "checked. Names hashed are shown apart from names covered by a join's algebra.\n"
               "The last column is the longest stride. WORK is any of these, by default all:\n"
               "\n"
               "  js5-mask        12 letters, x31 hash, forward\n"
               "  dunia-mask      12 letters, CRC-64, forward\n"
               "  cod-words       3 words of 5,000, FNV-1a, forward\n"
               "  riot-paths      directory x word x file name, XXH64\n"
               "  riot-frames     a path with one word swapped, XXH64\n"
               "  riot-grids      100,000 grids of 1,000 names, XXH64\n"
               "  mention-starts  10^9 unseen folders x 32 file names, XXH64\n"
               "  mpq-mask        10 characters, MPQ\n"
               "  cod-join        a join against 2^24 heads; a hash is a probe\n"
               "  dunia-best      dunia-mask by the method of the cost model's choice\n"
               "  cod-few         cod-words with 1,000 targets\n"
               "  cod-million     cod-words with 1,000,000 targets\n"
               "  md5-mask        12 letters, MD5\n"
               "  md5-paths       directory x word x file name, MD5\n"
               "  city-paths      the same in UTF-16, CityHash\n"
               "  suffix-sort     the suffix array of 100 MB of paths, which takes 1 GiB",
    .example = "unhash bench\nunhash bench riot-paths --names known.txt --device cpu --threads 1",
    .options = with_machine_options({
        {"time", "TIME", "How long to run each search (default 2s)"},
        {"names", "FILE", "Take the paths from this list (default: made-up ones)"},
        {"order", "exhaustive|random", "Only this order (default: both, for forward searches)"},
        {"method", "forward|join", "Force this method, where the hash allows it"},
    }),
    .run = run_bench,
});

}  // namespace
}  // namespace unhash

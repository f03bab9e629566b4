#include "cli/progress.h"

#include <fmt/core.h>

#include <algorithm>
#include <iostream>
#include <utility>

#include "base/platform.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/warn.h"
#include "reports/query/wording.h"

namespace unhash {

SearchConsole::SearchConsole(std::string command, const MachineOptions& hardware,
                             std::optional<double> time_limit)
    : stop_(signals_.cancellation(), time_limit),
      machine_(hardware),
      caller_{std::move(command), stop_, machine_.workers(),
              [this](const Event& event) { show(event); }} {}

void SearchConsole::introduce() {
  if (std::exchange(introduced_, true)) return;
  const std::string& cause = machine_.engines().why_no_gpu;
  if (!cause.empty()) std::cerr << "No GPU (" << cause << "): searching on the CPU.\n";
  for (const GpuReport& gpu : machine_.engines().gpus) {
    if (cause.empty() && !gpu.problem.empty())
      warn(fmt::format("GPU {} ({}) is left out: {}", gpu.number, gpu.description, gpu.problem));
  }
}

void SearchConsole::show(const Event& event) {
  introduce();
  if (event.kind != Event::Kind::progress) {
    clear();
    return print_event(event);
  }
  static const bool terminal = is_terminal(stderr);
  const double interval = terminal ? 0.2 : std::clamp(event.seconds / 4, 1.0, 600.0);
  if (event.seconds < shown_at_ + interval) return;
  shown_at_ = event.seconds;
  const std::string& line = event.text;
  if (terminal) width_ = std::max(width_, line.size());
  std::cerr << (terminal ? fmt::format("\r{:{}}", line, width_) : line + '\n');
}

void SearchConsole::clear() {
  if (width_ > 0) std::cerr << fmt::format("\r{:{}}\r", "", width_);
  width_ = 0;
  shown_at_ = 0;
}

std::string strategy_table(const RunRecord& run) {
  std::vector<StrategyFigures> rows = run.strategies;
  if (rows.empty()) return "";
  if (rows.size() > 1) rows.push_back(run.total());
  std::size_t width = 8;
  for (const StrategyFigures& row : rows) width = std::max(width, row.strategy.size());
  const auto line = [&](const auto&... cells) {
    return fmt::format("{1:{0}}  {2:>9}  {3:>9}  {4:>11}  {5:>11}  {6:>7}\n", width, cells...);
  };
  std::string table = line("strategy", "hashed", "covered", "time", "matches", "found");
  for (const StrategyFigures& row : rows) {
    table += line(printable(row.strategy), format_amount(row.hashed), format_amount(row.covered),
                  format_duration(row.seconds), format_count(row.matches), format_count(row.found));
  }
  return table;
}

std::string found_line(const RunRecord& run) {
  return fmt::format("Run {} found {} in {} ({}). {} of {} targets are named.\n", run.id,
                     counted(run.total().found, "name"), format_duration(run.seconds), run.outcome,
                     format_count(run.named.value_or(0)), format_count(run.targets.value_or(0)));
}

std::string closing_lines(const RunSummary& summary, const Machine& machine) {
  const RunRecord& run = summary.record;
  std::string text = found_line(run) + describe(summary.false_names);
  if (summary.exhausted)
    text += "Nothing useful is left to try. More names or words would give it more.\n";
  if (!summary.progress.first_search) {
    return text + (summary.complete ? "Nothing new to search.\n" : "Nothing was searched.\n");
  }
  const double busy = run.total().seconds / run.seconds / std::ssize(machine.engines().all);
  return text + fmt::format("{}: busy {:.0f}% of the time; the first search began after {}.\n",
                            run.device, 100 * busy,
                            format_duration(*summary.progress.first_search));
}

}  // namespace unhash

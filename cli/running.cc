#include "cli/running.h"

#include <fmt/core.h>

#include <iostream>
#include <map>
#include <memory>

#include "app/aim.h"
#include "app/search.h"
#include "base/error.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/warn.h"
#include "search/pattern/rules.h"

namespace unhash {
namespace {

std::vector<int> gpu_numbers(const std::string& list) {
  constexpr std::size_t most_engines = 64;
  std::vector<int> numbers;
  for (const std::string_view word : split(list, ',')) {
    const auto number = parse_integer<std::uint8_t>(trim(word));
    if (!number || numbers.size() == most_engines) {
      throw UsageError(fmt::format("--gpus takes numbers such as 0,1, not '{}'", list));
    }
    numbers.push_back(*number);
  }
  return numbers;
}

}  // namespace

std::vector<Option> with_machine_options(std::initializer_list<Option> options) {
  std::vector<Option> all = options;
  all.insert(all.end(),
             {{"device", "auto|cpu|cuda", "Where to search (default auto: every GPU, or the CPU)"},
              {"gpus", "N,N...", "Use only these GPUs, counted from 0"},
              threads_option,
              memory_option});
  return all;
}

MachineOptions machine_options(const Arguments& arguments) {
  MachineOptions options;
  options.device = Device(arguments.choice("device", {"auto", "cpu", "cuda"}).value_or(0));
  if (const auto list = arguments.text("gpus")) {
    if (options.device == Device::cpu) throw UsageError("--gpus contradicts --device cpu");
    options.device = Device::cuda;
    options.gpus = gpu_numbers(*list);
  }
  options.threads = arguments.number("threads", 1, 1024).value_or(usable_cores());
  options.memory = arguments.bytes("memory").value_or(options.memory);
  if (options.memory < least_memory) throw UsageError("--memory takes at least 64M");
  if (const auto method = arguments.choice("method", {"forward", "join"})) {
    options.method = Method(*method);
  }
  return options;
}

MachineOptions host_options(const Arguments& arguments) {
  MachineOptions options = machine_options(arguments);
  options.device = Device::cpu;
  return options;
}

std::string output_path(const Arguments& arguments) {
  std::string path = arguments.text("output").value_or("");
  if (path.empty() || path == "-") throw UsageError("-o must name the file to write");
  return path;
}

RecoverRequest recover_request(const Arguments& arguments) {
  return {arguments.number("effort", 1, 9), arguments.number("seed", 0, UINT64_MAX).value_or(0)};
}

Focus focus_of(const Arguments& arguments, const Database& database) {
  std::vector<std::string> warnings;
  Focus focus = focus_for(database,
                          {arguments.texts("only"), arguments.texts("archive"),
                           arguments.text("under").value_or(""), arguments.texts("hint")},
                          warnings);
  warn_of_all(warnings);
  return focus;
}

void print_settled_scheme(const RunSummary& summary) {
  if (!summary.settled_scheme.empty())
    std::cerr << "These names settle the scheme: " << summary.settled_scheme << ".\n";
}

PatternRequest pattern_request(const Arguments& arguments) {
  // Each scheme reads the pattern again, and standard input can be read only once.
  auto lists = std::make_shared<std::map<std::string, std::vector<std::string>>>();
  const auto read_list = [lists](const std::string& path) {
    if (!lists->contains(path)) (*lists)[path] = read_fragments(path);
    return lists->at(path);
  };
  PatternRequest request = {arguments.operands().size() > 1 ? arguments.operand(1) : "<word>",
                            arguments.text("scheme"),
                            Order(arguments.choice("order", {"exhaustive", "random"}).value_or(0)),
                            recover_request(arguments).seed, read_list};
  const std::optional<std::string> words = arguments.text("words");
  const std::vector<std::string> rules = arguments.texts("rules");
  if (!words && !rules.empty()) throw UsageError("--rules needs --words");
  if (!words && arguments.operands().size() < 2) throw UsageError("give a PATTERN, or --words");
  if (!words) return request;
  if (request.pattern.find("<word>") == std::string::npos)
    throw UsageError("--words fills the <word> of a pattern, and this one has none");
  std::vector<std::string> warnings;
  request.words = apply_rule_files(read_fragments(*words), rules, warnings);
  warn_of_all(warnings);
  if (request.words->empty()) throw InputError(*words + ": gives no word");
  request.words_source = *words;
  for (const std::string& file : rules) request.words_source += " and " + file;
  return request;
}

}  // namespace unhash

#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "cli/command.h"
#include "hash/description.h"

namespace unhash {
namespace {

// Such as "32", "3x32" or "8+32".
std::string width_of(const KeyLayout& layout) {
  const std::vector<KeyPart>& parts = layout.parts();
  if (parts.size() > 1 &&
      std::ranges::count(parts, parts[0].bits, &KeyPart::bits) == std::ssize(parts))
    return fmt::format("{}x{}", parts.size(), parts[0].bits);
  std::string text;
  for (const KeyPart& part : parts) text += fmt::format("{}{}", text.empty() ? "" : "+", part.bits);
  return text;
}

ExitCode run_schemes(const Arguments& arguments) {
  if (!arguments.operands().empty()) {
    std::cout << load_scheme(arguments.operand(0)).toml;
    return ExitCode::success;
  }
  constexpr std::string_view row = "{:<17} {:<14} {:>5}  {:<6} {:<9} {}\n";
  std::cout << fmt::format(row, "SCHEME", "ALGORITHM", "BITS", "CASE", "SLASH", "USED BY");
  std::vector<Scheme> schemes = built_in_schemes();
  std::ranges::sort(schemes, {}, &Scheme::name);
  for (const Scheme& scheme : schemes) {
    std::cout << fmt::format(row, scheme.name, scheme.function.algorithm->word,
                             width_of(scheme.layout),
                             word_for(scheme.spelling.letter_case, case_words),
                             word_for(scheme.spelling.slash, slash_words), scheme.summary);
  }
  return ExitCode::success;
}

const Registration schemes_command({
    .name = "schemes",
    .operands = "[SCHEME]",
    .most_operands = 1,
    .summary = "List the built-in hash schemes, or print the description of one",
    .details =
        "A description is TOML. Save one, change its name and constants, and give the file to\n"
        "--scheme to add a game.",
    .example = "unhash schemes\n"
               "unhash schemes bhd5-32 > my.toml",
    .run = run_schemes,
});

}  // namespace
}  // namespace unhash

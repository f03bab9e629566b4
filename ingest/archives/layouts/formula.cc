#include "ingest/archives/layouts/formula.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

using Number = std::uint64_t;

constexpr std::size_t longest_formula = 200;

struct Operator {
  std::string_view sign;
  int precedence;
  Number (*apply)(Number, Number);
};

// A sign comes before any shorter one that starts it. Comparisons bind less tightly than in C, so
// that "flags & 2 == 2" means what it seems to.
constexpr auto operators = std::to_array<Operator>({
    {"||", 1, [](Number a, Number b) -> Number { return a != 0 || b != 0; }},
    {"&&", 2, [](Number a, Number b) -> Number { return a != 0 && b != 0; }},
    {"<<", 7, [](Number a, Number b) -> Number { return b < 64 ? a << b : 0; }},
    {">>", 7, [](Number a, Number b) -> Number { return b < 64 ? a >> b : 0; }},
    {"==", 3, [](Number a, Number b) -> Number { return a == b; }},
    {"!=", 3, [](Number a, Number b) -> Number { return a != b; }},
    {"<=", 3, [](Number a, Number b) -> Number { return a <= b; }},
    {">=", 3, [](Number a, Number b) -> Number { return a >= b; }},
    {"<", 3, [](Number a, Number b) -> Number { return a < b; }},
    {">", 3, [](Number a, Number b) -> Number { return a > b; }},
    {"|", 4, [](Number a, Number b) { return a | b; }},
    {"^", 5, [](Number a, Number b) { return a ^ b; }},
    {"&", 6, [](Number a, Number b) { return a & b; }},
    {"+", 8, [](Number a, Number b) { return a + b; }},
    {"-", 8, [](Number a, Number b) { return a - b; }},
    {"*", 9, [](Number a, Number b) { return a * b; }},
    {"/", 9, [](Number a, Number b) -> Number { return b != 0 ? a / b : 0; }},
    {"%", 9, [](Number a, Number b) -> Number { return b != 0 ? a % b : 0; }},
});

}  // namespace

// It works by precedence climbing.
class Formula::Parser {
 public:
  Parser(std::string_view text, std::span<const std::string> names, bool may_read)
      : rest_(trim(text)), names_(names), may_read_(may_read) {}

  Node whole() {
    Node node = operation(0);
    if (!rest_.empty()) fail("an operator");
    return node;
  }

 private:
  [[noreturn]] void fail(std::string_view wanted) const {
    throw InputError(fmt::format("needs {} {}", wanted,
                                 rest_.empty() ? "at its end" : "at '" + printable(rest_) + "'"));
  }

  bool take(std::string_view sign) {
    if (!rest_.starts_with(sign)) return false;
    rest_ = trim(rest_.substr(sign.size()));
    return true;
  }

  Node operation(int above) {
    for (Node left = operand();;) {
      const auto* const next = std::ranges::find_if(
          operators, [&](const Operator& one) { return rest_.starts_with(one.sign); });
      if (next == operators.end() || next->precedence <= above) return left;
      take(next->sign);
      left = [apply = next->apply, first = std::move(left), second = operation(next->precedence)](
                 auto values, const Reader& read) {
        return apply(first(values, read), second(values, read));
      };
    }
  }

  Node in_brackets() {
    if (!take("(")) fail("'('");
    Node node = operation(0);
    if (!take(")")) fail("')'");
    return node;
  }

  Node operand() {
    if (rest_.starts_with('(')) return in_brackets();
    const auto is_word = [](char c) { return is_letter(c) || is_digit(c) || c == '_'; };
    const std::string_view word(rest_.begin(), std::ranges::find_if_not(rest_, is_word));
    const auto number = word.starts_with("0x") ? parse_integer<Number>(word.substr(2), 16)
                                               : parse_integer<Number>(word);
    if (number && take(word)) return [value = *number](auto, const Reader&) { return value; };
    const std::size_t place = std::ranges::find(names_, word) - names_.begin();
    if (!word.empty() && place < names_.size() && take(word))
      return [place](auto values, const Reader&) { return values[place]; };
    const auto bits =
        word.starts_with('u') ? parse_integer<unsigned>(word.substr(1)) : std::nullopt;
    if (!may_read_ || !bits || *bits % 8 != 0 || *bits - 1 >= 64) fail("a number or a known name");
    take(word);
    return [size = *bits / 8, offset = in_brackets()](auto values, const Reader& read) {
      return read(offset(values, read), size);
    };
  }

  std::string_view rest_;
  std::span<const std::string> names_;
  bool may_read_;
};

Formula::Formula(std::string_view text, std::span<const std::string> names, bool may_read) {
  if (text.size() > longest_formula)
    throw InputError(fmt::format("is longer than {} characters", longest_formula));
  root_ = Parser(text, names, may_read).whole();
}

}  // namespace unhash

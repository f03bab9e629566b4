#include "search/pattern/texts.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <unordered_set>
#include <utility>

#include "base/error.h"
#include "storage/records.h"

namespace unhash {
namespace {

void check_limit(std::size_t count, std::size_t limit, std::string_view what) {
  if (count > limit) throw InputError(fmt::format("it needs more than {} {}", limit, what));
}

// Neighbouring literals are joined, so that they cost an engine one step.
void append_column(Product& product, const Column& column) {
  if (column.count == 1 && !product.empty() && product.back().count == 1) {
    std::string joined(fragment_of(product.back(), 0));
    joined += fragment_of(column, 0);
    product.back() = one_of({&joined, 1}).front().front();
    return;
  }
  product.push_back(column);
  check_limit(product.size(), most_columns, "varying parts in a row");
}

Texts digits_between(char low, char high) {
  std::vector<std::string> digits;
  for (char digit = low; digit <= high; ++digit) digits.emplace_back(1, digit);
  return one_of(digits);
}

// `low` and `high` have the same number of digits.
Texts numerals_between(const std::string& low, const std::string& high) {
  if (low.empty()) return {Product{}};
  const std::string zeros(low.size() - 1, '0');
  const std::string nines(low.size() - 1, '9');
  const auto block = [](char first, char last, const std::string& from, const std::string& to) {
    return followed_by(digits_between(first, last), numerals_between(from, to));
  };
  if (low[0] == high[0] || (low.ends_with(zeros) && high.ends_with(nines))) {
    return block(low[0], high[0], low.substr(1), high.substr(1));
  }
  Texts all = block(low[0], low[0], low.substr(1), nines);
  all = either(std::move(all), block(low[0] + 1, high[0] - 1, zeros, nines));
  return either(std::move(all), block(high[0], high[0], zeros, high.substr(1)));
}

}  // namespace

Texts one_of(std::span<const std::string> choices) {
  Fragments list;
  std::unordered_set<std::string_view> seen;
  for (const std::string& choice : choices) {
    check_limit(choice.size(), longest_name, "bytes in a name");
    if (seen.insert(choice).second) list.add(choice);
  }
  if (list.size() == 0) return {};
  if (list.bytes().empty()) return {Product{}};
  return {Product{column_of(std::move(list))}};
}

Texts followed_by(Texts left, const Texts& right) {
  check_limit(left.size() * right.size(), most_products, "shapes of name");
  const auto append_all = [](Product& product, const Product& tail) {
    for (const Column& column : tail) append_column(product, column);
  };
  if (right.size() == 1) {
    for (Product& head : left) append_all(head, right.front());
    return left;
  }
  Texts joined;
  for (const Product& head : left) {
    for (const Product& tail : right) append_all(joined.emplace_back(head), tail);
  }
  return joined;
}

Texts either(Texts left, const Texts& right) {
  constexpr Index longest_list = 4096;
  left.insert(left.end(), right.begin(), right.end());
  check_limit(left.size(), most_products, "shapes of name");
  return left.size() > 1 && size_of(left) <= longest_list ? one_of(members_of(left)) : left;
}

Texts repeated(const Texts& texts, std::size_t fewest, std::size_t most) {
  Texts all;
  Texts run = {Product{}};
  for (std::size_t count = 0; count <= most; ++count) {
    if (count > 0) run = followed_by(std::move(run), texts);
    if (count >= fewest) all = either(std::move(all), run);
  }
  return all;
}

Texts numbers(std::uint64_t low, std::uint64_t high, std::size_t width) {
  const std::string first = fmt::format("{:0{}}", low, width);
  const std::string last = fmt::format("{:0{}}", high, width);
  Texts all;
  for (std::size_t digits = first.size(); digits <= last.size(); ++digits) {
    const std::string from = digits == first.size() ? first : '1' + std::string(digits - 1, '0');
    const std::string to = digits == last.size() ? last : std::string(digits, '9');
    all = either(std::move(all), numerals_between(from, to));
  }
  return all;
}

Texts without_suffix(const Product& product, std::string_view suffix) {
  Texts found;
  // The beginnings of the suffix that the columns so far have left for earlier ones to spell.
  std::set<std::string_view> wanted = {suffix};
  for (auto column = product.end(); column != product.begin() && !wanted.empty();) {
    --column;
    std::vector<std::string> remainders;
    for (const std::string_view rest : std::exchange(wanted, {})) {
      for (std::uint32_t i = 0; i < column->count; ++i) {
        const std::string_view text = fragment_of(*column, i);
        if (text.ends_with(rest)) {
          remainders.emplace_back(text.substr(0, text.size() - rest.size()));
        } else if (rest.ends_with(text)) {
          wanted.insert(rest.substr(0, rest.size() - text.size()));
        }
      }
    }
    const Texts ending_here = followed_by({Product(product.begin(), column)}, one_of(remainders));
    found.insert(found.end(), ending_here.begin(), ending_here.end());
  }
  return found;
}

Space space_of(Texts texts) {
  std::ranges::stable_sort(texts, {}, [](const Product& product) { return size_of(product); });
  std::vector<Part> parts;
  for (Product& product : texts) parts.emplace_back(Cross{{std::move(product)}});
  return Space(std::move(parts));
}

std::vector<std::string> members_of(const Texts& texts) {
  const Space space({Cross{texts}});
  std::vector<std::string> members;
  for (Index index = 0; index < space.size(); ++index) members.push_back(space.spell(index));
  return members;
}

}  // namespace unhash

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace unhash {

// Hands out the values of a TOML table by type, and notices those that nobody asked for. Throws
// InputError, naming the line.
class TomlFields {
 public:
  // `origin` names the text in errors.
  TomlFields(std::string_view toml, std::string_view origin);

  void check(bool holds, std::string_view key, std::string_view demand) const;
  bool has(std::string_view key) const;
  void require(std::string_view key) const { check(has(key), key, "is missing"); }

  // A value that is left out is empty, or false.
  std::string text(std::string_view key);
  std::string text_or_number(std::string_view key);
  // A single text is a list of one.
  std::vector<std::string> texts(std::string_view key);
  bool flag(std::string_view key);
  std::vector<TomlFields> tables(std::string_view key);

  // TOML's integers end at 2^63, so a number may also be given as text. Negative ones wrap.
  std::uint64_t number(std::string_view key, std::uint64_t fallback, std::uint64_t mask);
  // With or without a fraction.
  double real(std::string_view key, double fallback);

  // The first of `names` is the default.
  template <class Enum>
  Enum choice(std::string_view key, std::span<const std::string_view> names) {
    return static_cast<Enum>(place_among(key, names));
  }

  // `owner` is what the other keys are not settings of.
  void refuse_the_rest(std::string_view owner) const;

 private:
  struct Table;
  TomlFields(std::shared_ptr<const Table> table, std::string_view origin);
  std::size_t place_among(std::string_view key, std::span<const std::string_view> names);

  std::string origin_;
  std::shared_ptr<const Table> table_;
  std::set<std::string, std::less<>> taken_;
};

}  // namespace unhash

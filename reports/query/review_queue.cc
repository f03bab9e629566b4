#include "reports/query/review_queue.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "dictionary/pattern_lists.h"
#include "dictionary/words.h"
#include "reports/query/shapes.h"

namespace unhash {
namespace {

std::string numbers_blanked(const NameRecord& lead) {
  return grid_of(lead.name);
}

// The text before the last word of a name's stem, and its extension.
std::pair<std::string_view, std::string_view> around_last_word(std::string_view name) {
  const std::string_view extension = extension_of(name);
  const std::size_t end = name.size() - (extension.empty() ? 0 : extension.size() + 1);
  const std::vector<Word> words = words_of(name.substr(0, end));
  return {name.substr(0, words.empty() ? 0 : words.back().begin), name.substr(end)};
}

std::string last_word_blanked(const NameRecord& lead) {
  const auto [head, ending] = around_last_word(lead.name);
  return base_name_of(head).empty() ? "" : fmt::format("{}*{}", head, ending);
}

std::string family_of(const NameRecord& lead) {
  return lead.family;
}

std::string pattern_like(const ReviewGroup& group) {
  constexpr std::ptrdiff_t most_digits = 7;
  const std::string& name = group.members.front().name;
  if (group.is_grid && std::ranges::count_if(name, is_digit) <= most_digits) {
    return with_numbers_replaced(
        name, [](std::string_view number) { return fmt::format("?d{{{}}}", number.size()); },
        pattern_literal);
  }
  auto [head, tail] = around_last_word(name);
  if (group.members.size() > 1) head = tail = name;
  for (const NameRecord& other : std::span(group.members).subspan(1)) {
    head = head.substr(0, shared_prefix(head, other.name));
    tail = tail.substr(tail.size() - shared_suffix(tail, other.name));
  }
  while (!head.empty() && is_word_character(head.back())) head.remove_suffix(1);
  while (!tail.empty() && is_word_character(tail.front())) tail.remove_prefix(1);
  return pattern_literal(head) + "<word>" + pattern_literal(tail);
}

ReviewGroup group_of(const std::string& label, std::vector<NameRecord> members) {
  const std::string grid = grid_of(members.front().name);
  const bool is_grid = members.size() > 1 && grid != members.front().name &&
                       std::ranges::all_of(members, [&](const NameRecord& one) {
                         return grid_of(one.name) == grid;
                       });
  ReviewGroup group = {is_grid ? grid : label, is_grid, "", std::move(members)};
  group.pattern = pattern_like(group);
  return group;
}

}  // namespace

ReviewQueue review_queue(Lookup& lookup, double floor,
                         const std::optional<TargetSources>& sources) {
  std::vector<NameRecord> leads = lookup.leads(floor);
  std::vector<TargetId> with_leads = lookup.targets_with_leads();
  if (sources) {
    const std::vector<TargetId> wanted = lookup.unnamed_targets({.sources = sources});
    const auto is_unwanted = [&](TargetId target) {
      return !std::ranges::binary_search(wanted, target);
    };
    std::erase_if(leads, [&](const NameRecord& lead) { return is_unwanted(lead.target); });
    std::erase_if(with_leads, is_unwanted);
  }
  std::set<TargetId> targets;
  std::erase_if(leads, [&](const NameRecord& lead) { return !targets.insert(lead.target).second; });
  ReviewQueue queue = {.targets = leads.size(), .under_floor = with_leads.size() - leads.size()};
  // Junk has no family, since no hypothesis speaks for it, but it still comes in siblings.
  for (const auto label_of : {numbers_blanked, family_of, last_word_blanked}) {
    std::map<std::string, std::vector<NameRecord>> by_label;
    for (const NameRecord& lead : leads) by_label[label_of(lead)].push_back(lead);
    std::erase_if(by_label, [](auto& one) { return one.first.empty() || one.second.size() < 2; });
    std::erase_if(leads, [&](const NameRecord& lead) { return by_label.contains(label_of(lead)); });
    for (auto& [label, members] : by_label)
      queue.groups.push_back(group_of(label, std::move(members)));
  }
  for (const NameRecord& lead : leads) queue.groups.push_back(group_of(lead.name, {lead}));
  std::ranges::stable_sort(queue.groups, std::greater(), [](const ReviewGroup& group) {
    return group.members.front().confidence;
  });
  return queue;
}

}  // namespace unhash

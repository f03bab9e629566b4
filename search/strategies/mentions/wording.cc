#include "search/strategies/mentions/wording.h"

#include <fmt/core.h>

#include <algorithm>

#include "search/space.h"
#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {
namespace {

std::string describe_group(const MentionIndex& index, GroupId id) {
  const Group& group = index.groups()[id];
  const Shape& shape = index.shape_of_group(id);
  std::string text = shape.extension.size() > 1 ? shape.extension + ' ' : "";
  text += shape.has_folder ? "paths" : shape.extension.empty() ? "words" : "files";
  const std::string_view key = group.key == nobody ? "" : index.key_of(group);
  return key.empty() || key == "text" ? text : fmt::format("{} after \"{}\"", text, key);
}

}  // namespace

std::string describe(const Rules& rules, const Derivation& derivation) {
  const MentionIndex& index = rules.index();
  const Group& group = index.groups()[derivation.group];
  std::string frame = derivation.frame;
  std::string_view where;
  const auto folder = folder_above(rules.name_of(derivation.referrer(index)), 0);
  if (folder && frame.starts_with(*folder)) {
    frame.erase(0, folder->size());
    where = " in their member's own folder";
  }
  std::ranges::replace(frame, Fill::hole, '*');
  const std::string respelling = derivation.form.respelling.describe();
  return fmt::format(
      "{}{}{}, as {}{}",
      describe_group(index, group.referrer == nobody ? derivation.group : group.wider),
      respelling.empty() ? "" : ", each ", respelling, frame == "*" ? "they stand" : frame, where);
}

std::vector<Lead> unresolved_leads(const Rules& rules) {
  constexpr std::size_t most_leads = 100;
  constexpr std::size_t smallest = 5;
  const MentionIndex& index = rules.index();
  std::vector<Lead> leads;
  for (GroupId id = 0; id < index.groups().size() && index.groups()[id].referrer == nobody; ++id) {
    const bool is_file = !index.shape_of_group(id).extension.empty();
    if (is_file != (id < index.shapes()) || rules.promise_of(id) < tuning::path_prior) continue;
    Lead lead;
    for (const TextId text : index.texts_in(id)) {
      if (rules.is_resolved(text) || index.likeness(text) < 0.3) continue;
      if (lead.size++ == 0 || index.likeness(text) > index.likeness(lead.example))
        lead.example = text;
    }
    if (lead.size < smallest || lead.size < rules.resolved_in(id) / 10) continue;
    lead.description = describe_group(index, id);
    leads.push_back(std::move(lead));
  }
  std::ranges::stable_sort(leads, std::greater{}, &Lead::size);
  leads.resize(std::min(leads.size(), most_leads));
  return leads;
}

}  // namespace unhash::mentions

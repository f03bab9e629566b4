#include "search/strategies/mentions/application.h"

#include <algorithm>
#include <map>

#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {
namespace {

// A part of a space has a cost of its own, so the names of a smaller rule are spelled out.
constexpr std::size_t smallest_part = 256;
// What a name that is spelled out costs, against one that an engine puts together.
constexpr double spelling_steps = 16;
// The host spells no faster for having a GPU, so these bound that work whatever the budget is: the
// lowest hit rate that is worth it, and the names of one round.
constexpr float least_spelled_rate = 1e-5;
constexpr double most_spelled = 1 << 21;
// A rule with a lower hit rate is applied only to the mentions that look like names.
constexpr float rare_rate = 1e-3;

Fragments texts_of(const Tally& tally) {
  Fragments texts;
  for (std::uint32_t i = 0; i < tally.size(); ++i) texts.add(tally.text(i));
  return texts;
}

}  // namespace

Space Application::next(double most, float least_rate) {
  const MentionIndex& index = rules_.index();
  const std::vector<Rule>& all = rules_.all();
  applied_.resize(all.size());
  const auto is_spelled = [&](const Rule& rule) {
    return rule.levels_up || rules_.size_of(rule) < smallest_part;
  };
  std::vector<std::pair<float, std::uint32_t>> waiting;
  for (std::uint32_t i = 0; i < all.size(); ++i) {
    const Rule& rule = all[i];
    if (applied_[i] == (rule.levels_up ? rules_.named_groups_in(rule.group).size() : 1)) continue;
    if (rules_.size_of(rule) <= rule.names && !rule.levels_up) continue;
    if (is_spelled(rule) && rules_.rate_of(rule) < least_spelled_rate) continue;
    const float rate = rules_.rate_of(rule) / (is_spelled(rule) ? spelling_steps : 1);
    if (rate >= least_rate) waiting.emplace_back(-rate, i);
  }
  std::ranges::sort(waiting);

  Tally spelled;
  add_usual(spelled);
  std::map<std::tuple<GroupId, std::uint8_t, bool>, std::vector<const Rule*>> by_group;
  double steps = 0;
  for (const auto& [rate, i] : waiting) {
    if (steps + spelled.total() * spelling_steps > most) break;
    const Rule& rule = all[i];
    if (is_spelled(rule) && spelled.total() > most_spelled) continue;
    if (rule.levels_up) {
      const std::span<const GroupId> groups = rules_.named_groups_in(rule.group);
      for (const GroupId group : groups.subspan(applied_[i]))
        add_relative(group, rule.respelling, rules_.frame_of(rule), *rule.levels_up, spelled);
      applied_[i] = groups.size();
      continue;
    }
    applied_[i] = 1;
    if (!is_spelled(rule)) {
      steps += rules_.size_of(rule);
      by_group[{rule.group, rule.respelling.code(), -rate < rare_rate}].push_back(&rule);
      continue;
    }
    index.for_each_form(rule.group, rule.respelling, [&](const Form& form) {
      spelled.add(filled(rules_.frame_of(rule), index.terms().text(form.term)));
    });
  }

  std::vector<Part> parts;
  // Any mention may be a name as it stands.
  if (!std::exchange(has_begun_, true) && index.terms().size() > 0)
    parts.emplace_back(Cross{{{column_of(texts_of(index.terms()))}}});
  if (spelled.size() > 0) parts.emplace_back(Cross{{{column_of(texts_of(spelled))}}});
  for (const auto& [group, rules] : by_group) {
    Fragments frames;
    for (const Rule* rule : rules) frames.add(rules_.frame_of(*rule));
    Fragments terms;
    const bool is_rare = std::get<bool>(group);
    index.for_each_form(rules.front()->group, rules.front()->respelling, [&](const Form& form) {
      if (!is_rare || index.likeness(form.text) > 0.1) terms.add(index.terms().text(form.term));
    });
    if (terms.size() > 0)
      parts.emplace_back(Fill{column_of(std::move(frames)), column_of(std::move(terms))});
  }
  return Space(std::move(parts));
}

void Application::add_relative(GroupId group, Respelling respelling, std::string_view frame,
                               int levels_up, Tally& names) const {
  const MentionIndex& index = rules_.index();
  const auto folder = folder_above(rules_.name_of(index.groups()[group].referrer), levels_up);
  if (!folder) return;
  const std::string whole = std::string(*folder).append(frame);
  index.for_each_form(group, respelling, [&](const Form& form) {
    names.add(filled(whole, index.terms().text(form.term)));
  });
}

// Any game may mean a path to start in the folder of the member that has it, or above.
void Application::add_usual(Tally& names) {
  const MentionIndex& index = rules_.index();
  usual_applied_.resize(index.shapes());
  for (GroupId shape = 0; shape < index.shapes(); ++shape) {
    const std::span<const GroupId> groups = rules_.named_groups_in(shape);
    for (const GroupId group : groups.subspan(usual_applied_[shape])) {
      for (int levels = 0; levels <= tuning::most_levels_up; ++levels)
        add_relative(group, {}, {&Fill::hole, 1}, levels, names);
    }
    usual_applied_[shape] = groups.size();
  }
}

}  // namespace unhash::mentions

#include "search/strategies/mentions/rules.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "ingest/references/cutting.h"
#include "search/space.h"
#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {
namespace {

constexpr std::uint64_t bytes_of_a_rule = 100;  // With its share of the frames and the tables.

std::uint64_t identity_of(GroupId group, Respelling respelling,
                          std::optional<std::uint8_t> levels_up = {}) {
  return std::uint64_t{group} << 16 | respelling.code() << 8 | (levels_up ? *levels_up + 1 : 0);
}

}  // namespace

std::optional<std::string_view> folder_above(std::string_view name, int levels) {
  std::string_view folder = directory_of(name);
  for (; levels > 0 && !folder.empty(); --levels)
    folder = directory_of(folder.substr(0, folder.size() - 1));
  return folder.empty() ? std::nullopt : std::optional(folder);
}

Rules::Rules(const MentionIndex& index, std::size_t referrers, std::uint64_t memory)
    : index_(index),
      most_rules_(memory / bytes_of_a_rule),
      resolved_(index.texts().size()),
      resolved_counts_(index.groups().size()),
      folder_counts_(index.groups().size()),
      member_names_(referrers, nobody) {}

void Rules::learn(std::string_view name, std::span<const ReferrerId> members) {
  const std::uint32_t before = names_.size();
  const std::uint32_t number = names_.add(name);
  for (const ReferrerId member : members) {
    if (member_names_[member] != nobody) continue;
    member_names_[member] = number;
    for (const GroupId group : index_.groups_in(member)) {
      named_groups_[index_.groups()[group].wider].push_back(group);
      named_mentions_[index_.groups()[group].wider] += index_.texts_in(group).size();
    }
  }
  if (number < before || number > most_rules_ / 4) return;
  learn_layout(name);
  for_each_parse(index_, name, [&](const Parse& parse) { learn_parse(name, parse); });
}

void Rules::learn_layout(std::string_view name) {
  std::string_view folder = directory_of(name);
  const std::string_view file = name.substr(folder.size());
  const std::string_view end = file.substr(std::min(file.find('.', 1), file.size()));
  layout_.file_names.add(file);
  layout_.starts.add(folder);
  layout_.ends.add(end);
  layout_.frames.add(std::string(folder) + Fill::hole + std::string(end));
  for (int levels = 0; levels < 2; ++levels) {
    const auto own = folder_above(name, levels);
    if (!own) break;
    const std::size_t begin = directory_of(own->substr(0, own->size() - 1)).size();
    layout_.folder_frames.add(
        std::string(name).replace(begin, own->size() - 1 - begin, 1, Fill::hole));
  }
  for (bool is_new = true; is_new && !folder.empty();) {
    is_new = !layout_.folders.find(folder);
    layout_.folders.add(folder);
    const std::string_view bare = folder.substr(0, folder.size() - 1);
    folder = directory_of(bare);
    if (!is_new) break;
    layout_.parents.add(folder);
    layout_.folder_names.add(bare.substr(folder.size()));
  }
}

void Rules::learn_parse(std::string_view name, const Parse& parse) {
  const std::string_view term = index_.terms().text(parse.term);
  const std::span<const Form> forms = index_.forms_giving(parse.term);
  if (!parse.is_folder) {
    const float weight = parse.fit * parse.fit;
    layout_.starts.add(start_of(parse.frame), weight);
    if (!directory_of(term).empty()) layout_.roots.add(start_of(parse.frame), weight);
    if (plain_extension_of(term).empty()) {
      layout_.frames.add(parse.frame, weight);
      layout_.ends.add(end_of(parse.frame), weight);
    }
  }
  // The mentions that differ least from the term come first.
  std::vector<Form> likeliest(forms.begin(), forms.end());
  std::ranges::stable_sort(likeliest, std::greater{},
                           [](const Form& form) { return form.respelling.weight(); });
  likeliest.resize(std::min(likeliest.size(), tuning::most_groups));
  for (const Form& form : likeliest) {
    if (restores_extension(index_, form, parse.frame)) continue;
    const bool resolves = !parse.is_folder && parse.fit > 0.6 && !resolved_[form.text] &&
                          form.respelling.cut == Respelling::whole;
    const bool names_folder = parse.is_folder && folder_texts_.insert(form.text).second;
    for (const GroupId group :
         resolves || names_folder ? index_.groups_of(form.text) : std::span<const GroupId>())
      ++(resolves ? resolved_counts_ : folder_counts_)[group];
    if (resolves) resolved_[form.text] = true;
    const float plainness = form.respelling.weight() / likeliest.front().respelling.weight();
    for_each_group(form.text, name, [&](GroupId group, float says) {
      if (rules_.size() > (parse.fit > 0.6 ? most_rules_ : most_rules_ / 2) &&
          find(group, form.respelling, parse.frame) == nullptr)
        return;
      Rule& rule = rule_for(group, form.respelling, parse.frame, std::nullopt);
      rule.fits += parse.fit;
      if (++rule.names > 1) return;
      rule.first_fit = parse.fit * says * plainness;
      if (index_.groups()[group].referrer != nobody) related_.emplace_back(rules_.size() - 1, 0);
    });
  }
}

void Rules::for_each_group(TextId text, std::string_view name,
                           const std::function<void(GroupId, float)>& visit) const {
  constexpr std::size_t most_scanned = 4096;
  const std::span<const GroupId> groups = index_.groups_of(text);
  const auto of_members = std::ranges::partition_point(
      groups, [&](GroupId group) { return index_.groups()[group].referrer == nobody; });
  const std::span by_key(groups.begin() + 1, of_members);
  const std::span by_member(of_members, groups.end());
  visit(groups.front(), 1);
  for (const std::span<const GroupId> some : {by_key, by_member}) {
    if (some.size() > tuning::most_groups) continue;
    for (const GroupId group : some) visit(group, 1 / static_cast<float>(some.size()));
  }
  if (by_key.size() > tuning::most_groups) {
    std::vector<GroupId> best(by_key.begin(), by_key.end());
    const auto middle = best.begin() + tuning::most_groups;
    std::ranges::partial_sort(best, middle, std::greater{},
                              [&](GroupId group) { return std::pair(resolved_in(group), group); });
    std::for_each(best.begin(), middle, [&](GroupId group) { visit(group, 0.05); });
  }
  if (by_member.size() <= tuning::most_groups) return;
  // Of many members, only one that lies near the name is likely to mean it.
  std::size_t near = 0;
  for (const GroupId group : by_member.first(std::min(by_member.size(), most_scanned))) {
    const std::string_view folder = directory_of(name_of(index_.groups()[group].referrer));
    if (folder.empty() || !name.starts_with(folder)) continue;
    visit(group, 0.2);
    if (++near == tuning::most_groups) return;
  }
}

void Rules::relate() {
  for (auto& [place, counted] : related_) {
    const Rule own = rules_[place];
    const Group& group = index_.groups()[own.group];
    if (own.names == counted || name_of(group.referrer).empty()) continue;
    const std::string frame(frame_of(own));
    for (std::uint8_t levels = 0; levels <= tuning::most_levels_up; ++levels) {
      const auto folder = folder_above(name_of(group.referrer), levels);
      if (!folder || !frame.starts_with(*folder)) continue;
      Rule& rule = rule_for(group.wider, own.respelling, frame.substr(folder->size()), levels);
      if (rule.names == 0) rule.first_fit = own.first_fit;
      rule.names += own.names - counted;
      rule.fits += own.fits * static_cast<float>(own.names - counted) / own.names;
      break;
    }
    counted = own.names;
  }
}

Rule& Rules::rule_for(GroupId group, Respelling respelling, std::string_view frame,
                      std::optional<std::uint8_t> levels_up) {
  const std::uint32_t number = frames_.add(frame);
  const auto [place, is_new] =
      places_.try_emplace({identity_of(group, respelling, levels_up), number}, rules_.size());
  if (!is_new) return rules_[place->second];
  if (!levels_up) {
    const auto [size, is_first] = sizes_.try_emplace(identity_of(group, respelling), 0);
    std::uint32_t& count = size->second;
    if (is_first) index_.for_each_form(group, respelling, [&](const Form&) { ++count; });
  }
  return rules_.emplace_back(group, number, respelling, levels_up);
}

const Rule* Rules::find(GroupId group, Respelling respelling, std::string_view frame,
                        std::optional<std::uint8_t> levels_up) const {
  const auto number = frames_.find(frame);
  if (!number) return nullptr;
  const auto place = places_.find({identity_of(group, respelling, levels_up), *number});
  return place == places_.end() ? nullptr : &rules_[place->second];
}

std::uint32_t Rules::size_of(const Rule& rule) const {
  return rule.levels_up ? named_mentions_.at(rule.group)
                        : sizes_.at(identity_of(rule.group, rule.respelling));
}

float Rules::rate_of(const Rule& rule) const {
  const auto names = static_cast<float>(rule.names);
  const float expected = rule.fits * (names - 1) / names + tuning::lone_example * rule.first_fit;
  return std::min(expected / static_cast<float>(size_of(rule)), 1.0F);
}

float Rules::promise_of(GroupId group) const {
  const auto size = static_cast<float>(index_.texts_in(group).size());
  const GroupId wider = index_.groups()[group].wider;
  float prior = wider == nobody ? index_.shape_of_group(group).prior : promise_of(wider);
  // A key that many unnamed members have once, each with a text of its own, may hold their titles.
  const auto members = static_cast<float>(index_.groups()[group].members);
  if (members >= 5 && size > 0.7 * members && size < 1.3 * members) {
    const auto named = static_cast<float>(named_groups_in(group).size());
    prior = std::max(prior, tuning::title_prior * (1 - named / members));
  }
  // A few examples do not make a rule, and a lack of them may mean only that it is not found yet.
  return std::max(prior, (static_cast<float>(resolved_in(group)) - 0.5F) / (size + 2));
}

std::string_view Rules::name_of(ReferrerId member) const {
  return member_names_[member] == nobody ? "" : names_.text(member_names_[member]);
}

std::span<const GroupId> Rules::named_groups_in(GroupId wider) const {
  const auto found = named_groups_.find(wider);
  return found == named_groups_.end() ? std::span<const GroupId>() : found->second;
}

}  // namespace unhash::mentions

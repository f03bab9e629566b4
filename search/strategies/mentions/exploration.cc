#include "search/strategies/mentions/exploration.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "dictionary/logarithm.h"
#include "search/strategies/mentions/sweeps.h"

namespace unhash::mentions {
namespace {

Ranked only(std::string_view text) {
  Fragments one;
  one.add(text);
  return std::make_shared<const Fragments>(std::move(one));
}

Tally since(const Tally& all, std::uint32_t first) {
  Tally newer;
  for (std::uint32_t i = first; i < all.size(); ++i)
    newer.add(all.text(i), std::sqrt(all.weight(i)));
  return newer;
}

// What may stand between two unseen words of a folder: a slash, or a gap that the game's folders
// have.
Ranked folder_gaps(const Layout& layout) {
  Tally inner;
  for (const std::string_view gap : {"_", "-", " "}) {
    for (std::uint32_t i = 0; i < layout.folder_names.size(); ++i) {
      if (layout.folder_names.text(i).find(gap) != std::string_view::npos) inner.add(gap);
    }
  }
  Tally gaps;
  gaps.add("/", 0.6);
  gaps.add("", 0.1);
  add_share(gaps, inner, 0.3);
  return ranked(gaps);
}

// Shares a budget among spaces.
class Spaces {
 public:
  explicit Spaces(const Budget& budget) : budget_(budget) {}

  void cross(double share, const Chain& heads, const Chain& tails) {
    const auto is_empty = [](const Ranked& list) { return list->size() == 0; };
    if (std::ranges::none_of(heads, is_empty) && std::ranges::none_of(tails, is_empty))
      all.push_back(cover(heads, tails, part(share)));
  }
  void fill(double share, const Ranked& frames, const Ranked& terms) {
    if (frames->size() > 0 && terms->size() > 0)
      all.push_back(cover_frames(frames, terms, part(share)));
  }
  Budget part(double share) const {
    return {budget_.steps * share, budget_.goals, budget_.most_names * share, budget_.joins};
  }
  double names(double share) const { return std::min(budget_.steps, budget_.most_names) * share; }

  std::vector<Space> all;

 private:
  const Budget& budget_;
};

}  // namespace

std::vector<Space> Exploration::follow_up(const Leads& leads, const Budget& budget) {
  const Layout& layout = rules_.layout();
  Spaces spaces(budget);
  const Ranked starts =
      ranked(since(layout.starts, std::exchange(starts_seen_, layout.starts.size())));
  const Ranked frames =
      ranked(since(layout.frames, std::exchange(frames_seen_, layout.frames.size())));
  spaces.cross(0.3, {starts}, {leads.files});
  spaces.cross(0.2, {starts}, {leads.stems, leads.ranked_ends});
  spaces.fill(0.5, frames, leads.stems);
  return std::move(spaces.all);
}

std::vector<Space> Exploration::explore(const Leads& leads, const FolderLeads& folders,
                                        const Places& places, const Budget& budget) const {
  const Ranked starts = ranked(places.starts);
  const Ranked parents = ranked(places.parents);
  const Ranked roots = ranked(places.roots);
  const Ranked slash = only("/");
  const Ranked& words = folders.ranked_words;
  const Ranked& ends = leads.ranked_ends;
  Tally frames;
  add_share(frames, rules_.layout().frames, 1, 0.7);
  // The file that most of a folder's folders have stands for all of them.
  const Ranked by_count = ranked(rules_.layout().folder_frames);
  Tally parents_met;
  Tally folder_frames;
  for (std::uint32_t i = 0; i < by_count->size(); ++i) {
    const float folders_with_it = rules_.layout().folder_frames.weight_of((*by_count)[i]);
    if (folders_with_it < 2) break;
    const float met = parents_met.weight(parents_met.add(start_of((*by_count)[i])));
    folder_frames.add((*by_count)[i], std::sqrt(folders_with_it) / (met * met));
  }
  // A folder is often named after its file.
  Tally doubled;
  for (std::uint32_t i = 0; i < std::min(parents->size(), 1000U); ++i) {
    for (std::uint32_t end = 0; end < std::min(ends->size(), 10U); ++end)
      doubled.add(fmt::format("{0}{1}/{1}{2}", (*parents)[i], Fill::hole, (*ends)[end]),
                  from_bits(-parents->costs()[i] - ends->costs()[end]));
  }
  // If that folder's name is mentioned by itself too, the file is a probe that reaches a level
  // deeper.
  Tally doubly_mentioned;
  for (std::uint32_t i = 0; i < leads.in_own_folder.size(); ++i) {
    const std::string_view path = leads.in_own_folder.text(i);
    const float as_folder = folders.words.weight_of(path.substr(0, path.find('/')));
    if (as_folder > 0) doubly_mentioned.add(path, leads.in_own_folder.weight(i) * as_folder);
  }
  const Ranked deep_probes = ranked(doubly_mentioned);
  Spaces spaces(budget);
  spaces.cross(0.06, {starts}, {leads.files});
  spaces.cross(0.1, {starts}, {leads.stems, ends});
  spaces.cross(0.02, {leads.placed_stems}, {ends});
  spaces.fill(0.08, ranked(frames), leads.stems);
  spaces.cross(0.4, {parents, words, slash}, {leads.files});
  spaces.cross(0.12, {parents, words, slash}, {leads.stems, ends});
  spaces.cross(0.16, {parents, words, folder_gaps(rules_.layout()), words, slash}, {leads.files});
  spaces.cross(0.02, {parents, words, slash}, {deep_probes});
  spaces.cross(0.08, {roots, words, slash, words, slash}, {deep_probes});
  spaces.fill(0.08, ranked(folder_frames), words);
  spaces.fill(0.04, ranked(doubled), leads.stems);
  spaces.all.push_back(
      fill_templates(rules_.index(), {starts, words, leads.stems, ends}, spaces.names(0.06)));
  spaces.all.push_back(sweep_extensions(roots, leads.stems, spaces.names(0.02)));
  spaces.all.push_back(sweep_stem_ends(rules_.names(), spaces.names(0.02)));
  spaces.all.push_back(sweep_versions(rules_, hints_, leads, roots, spaces.names(0.25)));
  return std::move(spaces.all);
}

}  // namespace unhash::mentions

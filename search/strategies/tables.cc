#include "search/strategies/tables.h"

#include <boost/unordered/unordered_flat_map.hpp>
#include <cmath>
#include <map>

#include "dictionary/tables.h"
#include "search/strategies/likeliest.h"
#include "search/tuning.h"

namespace unhash {
namespace {

using tuning::names_per_frame;

constexpr std::size_t most_columns = 6;  // Of one filler.

// A filler of the seeds' slots.
struct Filler {
  SlotKind kind = SlotKind::word;
  std::string_view text;
  std::vector<std::uint32_t> seeds;  // Their numbers in the index.
  float weight = 0;                  // Of those, added up.
  std::vector<Partner> partners;
};

// A filler's seeds with some of its partners, or all the names of one partner with the filler.
struct RowOrColumn {
  float rate = 0;
  double size = 0;
  const Filler* filler = nullptr;
  bool is_column = false;
  std::uint32_t first = 0;  // Among the partners.
  std::uint32_t last = 0;
};

// The heads or the tails of a name that are worth a table. Of those that the same names share, the
// longest has all the partners of the rest. Of those that it has alone, the shortest say most.
template <class Use>
void for_each_end_slot(const NameIndex& index, std::uint32_t id, SlotKind kind, Use use) {
  constexpr int most_alone = 2;
  const std::string_view name = index[id];
  const std::span<const Word> words = index.words(id);
  const bool is_head = kind == SlotKind::head;
  const auto filler = [&](std::size_t i) {
    return is_head ? name.substr(0, words[i].begin) : name.substr(words[words.size() - 1 - i].end);
  };
  int alone = 0;
  for (std::size_t i = 0; i < words.size() && alone < most_alone; ++i) {
    const NameIndex::Ids sharing = index.with_filler(kind, id, filler(i));
    if (sharing.size() == 1) {
      const std::size_t fixed = name.size() - filler(i).size();
      if ((is_head ? index.ending_like(id, fixed) : index.starting_like(id, fixed)).size() == 1)
        continue;
      ++alone;
    } else if (i + 1 < words.size()) {
      const auto goes_on = [&](std::uint32_t other) {
        return is_head ? index[other].starts_with(filler(i + 1))
                       : index[other].ends_with(filler(i + 1));
      };
      if (goes_on(sharing.front()) && goes_on(sharing.back())) continue;
    }
    use(kind, filler(i));
  }
}

std::vector<Filler> fillers_of(std::span<const StartingName> seeds, const NameIndex& index) {
  std::vector<Filler> fillers;
  boost::unordered_flat_map<std::uint64_t, std::uint32_t> places;
  for (const StartingName& seed : seeds) {
    const std::uint32_t id = index.find(seed.text).value_or(0);
    const auto add = [&](SlotKind kind, std::string_view text) {
      const auto [place, is_new] =
          places.try_emplace(fingerprint_of(text) + static_cast<int>(kind), fillers.size());
      Filler& filler = is_new ? fillers.emplace_back(Filler{kind, text}) : fillers[place->second];
      if (!is_new && filler.seeds.back() == id) return;
      filler.seeds.push_back(id);
      filler.weight += seed.weight;
    };
    const std::span<const Word> words = index.words(id);
    for (const Word word : words) {
      if (!is_numeral(word.in(seed.text))) add(SlotKind::word, word.in(seed.text));
    }
    for_each_repeated_directory(seed.text, words,
                                [&](std::string_view text) { add(SlotKind::word, text); });
    for_each_end_slot(index, id, SlotKind::head, add);
    for_each_end_slot(index, id, SlotKind::tail, add);
  }
  return fillers;
}

std::vector<RowOrColumn> lines_of(Filler& filler, const NameIndex& index, PartnerSample sample,
                                  bool follows_up) {
  const NameIndex::Ids names = index.with_filler(filler.kind, filler.seeds[0], filler.text);
  // The partners of a filler with one name are all in that name's row already.
  const bool has_rows = names.size() > 1 || filler.kind == SlotKind::word;
  filler.partners = partners_of(index, filler.kind, filler.text, names,
                                has_rows ? sample : PartnerSample{1, 2 * most_columns});
  const auto count = static_cast<std::uint32_t>(filler.partners.size());
  const auto seeds = static_cast<double>(filler.seeds.size());
  const auto own = static_cast<float>(names.size());

  std::vector<RowOrColumn> lines;
  for (std::uint32_t first = 0, last = 0; has_rows && first < count; first = last) {
    last = std::min(count, 4 * first + 16);
    // A partner seen in one frame may owe that to the seed itself.
    const float share = filler.partners[(first + last) / 2].share * (own - 0.9F) / own;
    const double size = seeds * (last - first + (first == 0 ? names_per_frame : 0));
    lines.push_back({static_cast<float>(share * filler.weight * (last - first) / size), size,
                     &filler, false, first, last});
  }
  // A filler that most of its names had before has had its columns.
  if (follows_up && 8 * seeds < own) return lines;
  for (std::uint32_t i = 0; i < std::min<std::size_t>(count, most_columns); ++i) {
    const auto others = static_cast<double>(
        index.with_filler(filler.kind, filler.partners[i].name, filler.partners[i].text).size());
    if (others < 2) continue;
    const double rate = filler.partners[i].share * filler.weight / (others + own);
    lines.push_back({static_cast<float>(rate), others + names_per_frame, &filler, true, i, i + 1});
  }
  return lines;
}

// Lays many small tables out in two lists.
class TableSpace {
 public:
  explicit TableSpace(const NameIndex& index) : index_(index) {}

  // The names of a full row would each try much the same partners in it, so only the first few do.
  void add_rows(const Filler& filler, std::span<const std::string_view> partners) {
    constexpr int most_turns = 3;
    std::vector<std::uint32_t> names;
    for (const std::uint32_t id : filler.seeds) {
      index_.frame_of(frame_, filler.kind, id, filler.text);
      if (++turns_[fingerprint_of(frame_)] <= most_turns) names.push_back(id);
    }
    add(filler.kind, filler.text, names, partners);
  }

  void add(SlotKind kind, std::string_view filler, NameIndex::Ids names,
           std::span<const std::string_view> texts) {
    // The engine takes as long to start on a part as to search some hundreds of names.
    constexpr std::size_t smallest_part = 48;
    if (names.size() * texts.size() < smallest_part)
      return spell_table(whole_, index_, kind, filler, names, texts);
    const std::uint32_t first_frame = frames_->size();
    for (const std::uint32_t id : names) {
      index_.frame_of(frame_, kind, id, filler);
      frames_->add(frame_);
    }
    parts_.emplace_back(Fill{{frames_, first_frame, frames_->size() - first_frame},
                             {words_, words_->size(), static_cast<std::uint32_t>(texts.size())}});
    for (const std::string_view text : texts) words_->add(text);
  }

  Space finish() {
    if (whole_.size() > 0) parts_.emplace_back(Cross{{{column_of(std::move(whole_))}}});
    return Space(std::move(parts_));
  }

 private:
  const NameIndex& index_;
  std::shared_ptr<Fragments> frames_ = std::make_shared<Fragments>();
  std::shared_ptr<Fragments> words_ = std::make_shared<Fragments>();
  Fragments whole_;
  std::vector<Part> parts_;
  boost::unordered_flat_map<std::uint64_t, int> turns_;
  std::string frame_;
};

Space space_of(std::span<const RowOrColumn> lines, const NameIndex& index,
               std::size_t most_frames) {
  TableSpace space(index);
  struct Columns {
    NameIndex::Ids names;
    double worth = 0;
    std::vector<std::string_view> fillers;
  };
  std::map<std::pair<SlotKind, std::string_view>, Columns> by_partner;
  std::vector<std::string_view> texts;
  for (const RowOrColumn& line : lines) {
    const Filler& filler = *line.filler;
    if (line.is_column) {
      const Partner& partner = filler.partners[line.first];
      Columns& columns = by_partner[{filler.kind, partner.text}];
      if (columns.names.empty())
        columns.names = index.with_filler(filler.kind, partner.name, partner.text);
      columns.worth += line.rate;
      columns.fillers.push_back(filler.text);
      continue;
    }
    for (std::uint32_t i = line.first; i < line.last; ++i) texts.push_back(filler.partners[i].text);
    const RowOrColumn* next = &line + 1;
    if (next == lines.data() + lines.size() || next->filler != &filler || next->is_column)
      space.add_rows(filler, std::exchange(texts, {}));
  }

  // The columns of one partner share its frames, which are now what is scarce.
  struct Shared {
    float rate;
    double size;
    const decltype(by_partner)::value_type* entry;
  };
  std::vector<Shared> all;
  for (const auto& entry : by_partner)
    all.push_back({static_cast<float>(entry.second.worth),
                   static_cast<double>(entry.second.names.size()), &entry});
  keep_likeliest(all, static_cast<double>(most_frames));
  for (const Shared& shared : all) {
    const auto& [kind, partner] = shared.entry->first;
    space.add(kind, partner, shared.entry->second.names, shared.entry->second.fillers);
  }
  return space.finish();
}

}  // namespace

std::vector<Task> table_tasks(const StrategyContext& context) {
  const NameIndex& index = context.names.index();
  const std::span<const StartingName> seeds = context.names.seeds(context.batch);
  const double names = context.budget().filled_frames();
  if (seeds.empty()) return {};
  std::vector<Filler> fillers = fillers_of(seeds, index);
  // The more there is to spend on a seed, the more of the index is read for it.
  const double breadth = std::sqrt(names / static_cast<double>(seeds.size()));
  const PartnerSample sample = {static_cast<std::size_t>(std::clamp(breadth / 2, 8.0, 64.0)),
                                static_cast<std::size_t>(std::clamp(breadth, 16.0, 400.0))};
  std::vector<std::vector<RowOrColumn>> lines_by_filler(fillers.size());
  context.workers.for_each_run(fillers.size(), 64, [&](std::size_t begin, std::size_t end) {
    for (std::size_t i = begin; i < end; ++i)
      lines_by_filler[i] = lines_of(fillers[i], index, sample, context.names.follows_up());
  });
  std::vector<RowOrColumn> lines;
  for (const std::vector<RowOrColumn>& some : lines_by_filler)
    lines.insert(lines.end(), some.begin(), some.end());
  keep_likeliest(lines, names);
  // Enough for any one column of a small game, and few enough to hold.
  const std::size_t most_frames =
      index.size() / context.names.batches() +
      std::min<std::size_t>(names / names_per_frame, context.names.training().memory() / 1000);
  std::vector<Task> tasks;
  context.add(tasks, space_of(lines, index, most_frames));
  return tasks;
}

}  // namespace unhash

#include "search/strategies/round_names.h"

#include <algorithm>

#include "base/text.h"
#include "dictionary/logarithm.h"
#include "scoring/tuning.h"

namespace unhash {
namespace {

// FragmentCounts and their ranked lists take about this many bytes for each byte of names.
constexpr std::uint64_t growth = 250;
// A name's grids or tables take about a third of this, and three batches may be in hand.
constexpr std::uint64_t batch_growth = 12'000;

}  // namespace

bool RoundNames::takes(const TrainingName& name, bool only_fresh) const {
  return name.within(snapshot_) && !(only_fresh && older_ && name.within(*older_));
}

bool RoundNames::is_seed(const TrainingName& name) const {
  return takes(name, true) && name.text.starts_with(directory_);
}

template <class Names>
std::vector<std::string_view> RoundNames::texts_of(const Names& names, bool only_fresh) const {
  const bool are_words = static_cast<const void*>(&names) == &training_.words();
  std::vector<std::string_view> texts;
  for (const TrainingName& name : names) {
    if (takes(name, only_fresh))
      texts.push_back(are_words ? name.text : part_in(view_, training_.path_of(name.text)));
  }
  return texts;
}

const std::vector<StartingName>& RoundNames::seeds() {
  if (seeds_) return *seeds_;
  std::vector<StartingName>& seeds = seeds_.emplace();
  for (const TrainingName& name : training_.recovered()) {
    if (is_seed(name)) seeds.push_back({part_in(view_, training_.path_of(name.text))});
  }
  for (const TrainingName& name : training_.given()) {
    if (is_seed(name))
      seeds.push_back(
          {part_in(view_, training_.path_of(name.text)), tuning::given_hidden, name.id == 0});
  }
  workers_.sort(seeds.begin(), seeds.end(), [](const StartingName& a, const StartingName& b) {
    return std::tie(a.text, b.weight, a.is_example) < std::tie(b.text, a.weight, b.is_example);
  });
  seeds.erase(std::ranges::unique(seeds, {}, &StartingName::text).begin(), seeds.end());
  return seeds;
}

std::size_t RoundNames::batches() const {
  if (!batches_) {
    std::size_t count = 0;
    training_.for_each_name([&](const TrainingName& name) { count += is_seed(name) ? 1 : 0; });
    batches_ = count * batch_growth / training_.memory() + 1;
  }
  return *batches_;
}

std::span<const StartingName> RoundNames::seeds(std::size_t batch) {
  const std::span<const StartingName> all = seeds();
  const std::size_t first = all.size() * batch / batches();
  return all.subspan(first, all.size() * (batch + 1) / batches() - first);
}

const NameIndex& RoundNames::index() {
  if (view_ == View::path) return training_.index(workers_);
  if (!index_) {
    index_.emplace(training_.segmenter()).add(texts_of(training_.given()), workers_);
    index_->add(texts_of(training_.recovered()), workers_);
  }
  return *index_;
}

std::vector<std::string> RoundNames::sample(std::vector<std::string_view> texts,
                                            std::uint64_t salt) const {
  texts = distinct_sample(std::move(texts), training_.memory() / growth / 2, salt);
  return {texts.begin(), texts.end()};
}

FragmentCounts RoundNames::count(std::span<const std::string> names,
                                 std::span<const std::string> words) const {
  return {names, words, training_.segmenter(), sort_device_, workers_};
}

const Lexicon& RoundNames::lexicon() {
  if (lexicon_) return *lexicon_;
  const std::vector<std::string_view> given = texts_of(training_.given());
  const std::vector<std::string_view> words = texts_of(training_.words());
  const std::vector<std::string_view> recovered = texts_of(training_.recovered());
  if (kept_.given != given.size() + words.size()) kept_ = {given.size() + words.size()};
  const std::vector<std::string> sampled = sample(recovered, snapshot_.round);
  std::uint64_t fingerprint = recovered.size();
  for (const std::string& name : sampled) fingerprint += fingerprint_of(name);
  if (kept_.lexicon && kept_.recovered == fingerprint) return lexicon_.emplace(*kept_.lexicon);
  kept_.lexicon.reset();

  FragmentCounts of_recovered;
  workers_.for_each(2, [&](std::size_t i) {
    if (i == 0 && !kept_.of_given)
      kept_.of_given = with_prior(count(sample(given), sample(words)), workers_);
    if (i == 1) of_recovered = count(sampled, {});
  });
  // The names still hidden are more like those recovered than like those given.
  const double weight = 8.0 * std::ssize(recovered);
  const double share = std::min(weight / (weight + std::ssize(given) + 100), 0.75);
  kept_.recovered = fingerprint;
  kept_.lexicon = lexicon_.emplace(of_recovered, workers_, *kept_.of_given, share);
  return *lexicon_;
}

const Lexicon& RoundNames::fresh_lexicon() {
  if (fresh_lexicon_) return *fresh_lexicon_;
  std::vector<std::string_view> names;
  for (const StartingName& seed : seeds()) names.push_back(seed.text);
  return fresh_lexicon_.emplace(
      count(sample(std::move(names)), sample(texts_of(training_.words(), true))), workers_);
}

std::shared_ptr<const Fragments> RoundNames::in_directory(
    const std::shared_ptr<const Fragments>& starts) {
  if (directory_.empty() || view_ == View::stem) return starts;
  std::shared_ptr<const Fragments>& list = in_directory_[starts];
  if (list) return list;
  Tally own;
  Tally moved;  // All that there is to go on in a directory with no names.
  for (std::uint32_t i = 0; i < starts->size(); ++i) {
    const std::string_view text = (*starts)[i];
    const float weight = from_bits(-starts->costs()[i]);
    if (text.starts_with(directory_)) {
      own.add(text, weight);
    } else {
      moved.add(directory_ + std::string(base_name_of(text)), weight);
    }
  }
  const std::vector<Share> shares = {{&own, 3}, {&moved, 1}};
  list = std::make_shared<Fragments>(rank(mix(shares)));
  return list;
}

}  // namespace unhash

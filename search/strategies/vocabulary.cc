#include "search/strategies/vocabulary.h"

#include <algorithm>

namespace unhash {
namespace {

// Pieces and their ranked lists take about this many bytes for each byte of names.
constexpr std::uint64_t growth = 250;

}  // namespace

std::shared_ptr<const Vocabulary> VocabularyCache::vocabulary(
    View view, const Horizon& horizon, const std::optional<Horizon>& followed) {
  std::vector<std::string> fresh_names;
  std::vector<std::string> fresh_words;
  const auto texts = [&](const std::vector<Lesson>& lessons, std::vector<std::string>& fresh) {
    std::vector<std::string> all;
    for (const Lesson& lesson : lessons) {
      if (!lesson.within(horizon)) continue;
      all.emplace_back(&lessons == &corpus_.words ? lesson.text
                                                  : part_in(view, corpus_.path_of(lesson.text)));
      if (followed && !lesson.within(*followed)) fresh.push_back(all.back());
    }
    return distinct_sample(std::move(all), options_.memory / growth / 2);
  };
  auto vocabulary = std::make_shared<Vocabulary>();
  vocabulary->given = texts(corpus_.given, fresh_names);
  vocabulary->recovered = texts(corpus_.recovered, fresh_names);
  const std::vector<std::string> words = texts(corpus_.words, fresh_words);
  fresh_names = distinct_sample(std::move(fresh_names), options_.memory / growth / 4);

  const auto within = [&](const Lesson& lesson) { return lesson.within(horizon); };
  const std::size_t lessons =
      std::ranges::count_if(corpus_.given, within) + std::ranges::count_if(corpus_.words, within);
  Given& given = given_[view];
  if (given.lessons != lessons) given = {lessons, std::nullopt};
  const auto cut = [&](std::span<const std::string> names, std::span<const std::string> more) {
    return Pieces(names, more, options_.sort_device, workers_);
  };
  Pieces recovered;
  workers_.for_each(3, [&](std::size_t i) {
    if (i == 0 && !given.pieces) given.pieces = with_stock(cut(vocabulary->given, words), workers_);
    if (i == 1) recovered = cut(vocabulary->recovered, {});
    if (i == 2 && followed) vocabulary->fresh = Lexicon(cut(fresh_names, fresh_words), workers_);
  });
  // The names still hidden are more like those recovered than like those given.
  const double weight = 8.0 * std::ssize(vocabulary->recovered);
  const double share = std::min(weight / (weight + std::ssize(vocabulary->given) + 100), 0.75);
  vocabulary->all = Lexicon(recovered, workers_, *given.pieces, share);
  return vocabulary;
}

}  // namespace unhash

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
  if (given.lessons != lessons) given = {lessons, nullptr};
  std::shared_ptr<const Pieces> recovered;
  std::shared_ptr<const Pieces> fresh;
  const auto cut = [&](std::span<const std::string> names, std::span<const std::string> more) {
    return std::make_shared<const Pieces>(names, more, options_.sort_device, workers_);
  };
  workers_.for_each(3, [&](std::size_t i) {
    if (i == 0 && !given.pieces) given.pieces = cut(vocabulary->given, words);
    if (i == 1) recovered = cut(vocabulary->recovered, {});
    if (i == 2 && followed) fresh = cut(fresh_names, fresh_words);
  });

  // The names still hidden are more like those recovered than like those given.
  constexpr double recovered_weight = 8;
  vocabulary->all =
      Lexicon({{given.pieces.get(), std::ssize(vocabulary->given) + 1.0},
               {recovered.get(), recovered_weight * std::ssize(vocabulary->recovered)}},
              true, workers_);
  if (followed) vocabulary->fresh = Lexicon({{fresh.get()}}, false, workers_);
  return vocabulary;
}

}  // namespace unhash

#include "search/strategies/strategies.h"

#include "dictionary/model/enumeration.h"
#include "search/strategies/folders.h"
#include "search/strategies/grids.h"
#include "search/strategies/repeats.h"
#include "search/strategies/rewrites.h"
#include "search/strategies/second_starts.h"
#include "search/strategies/shared_heads.h"
#include "search/strategies/tables.h"

namespace unhash {
namespace {

static_assert(frame_hole == Fill::hole);

// Which kinds of fragment a space puts together. A join meets in the middle, between the two.
struct Recipe {
  std::vector<FragmentKind> heads;
  std::vector<FragmentKind> tails;
};

// In a follow-up round each recipe is used twice, with fresh heads and with fresh tails.
std::vector<Task> follow_recipes(const StrategyContext& context, const Goals& goals,
                                 const std::vector<Recipe>& recipes) {
  if (goals->empty()) return {};
  RoundNames& names = context.names;
  const int uses = names.follows_up() ? 2 : 1;
  const Budget budget = context.budget(goals, 1.0 / std::ssize(recipes) / uses);
  const auto chain_of = [&](const std::vector<FragmentKind>& kinds) {
    Chain chain;
    for (const FragmentKind kind : kinds) chain.push_back(names.lexicon()[kind]);
    return chain;
  };
  std::vector<Task> tasks;
  for (const Recipe& recipe : recipes) {
    for (int use = 0; use < uses; ++use) {
      Chain heads = chain_of(recipe.heads);
      Chain tails = chain_of(recipe.tails);
      if (names.follows_up() && use == 0)
        heads.front() = names.fresh_lexicon()[recipe.heads.front()];
      if (use == 1) {
        if (tails.empty()) continue;
        tails.back() = names.fresh_lexicon()[recipe.tails.back()];
      }
      heads.front() = names.in_directory(heads.front());
      const bool fills = recipe.heads[0] == FragmentKind::frame;
      context.add(tasks,
                  fills ? cover_frames(heads[0], tails[0], budget) : cover(heads, tails, budget),
                  goals);
    }
  }
  return tasks;
}

Strategy by_recipes(std::string_view name, std::vector<Recipe> recipes) {
  return {name, RoundSource::new_words,
          [recipes = std::move(recipes)](const StrategyContext& context) {
            return follow_recipes(context, context.group.goals, recipes);
          }};
}

// Follows recipes for the heads that several targets share before tails of one kind.
std::vector<Task> follow_for_shared_heads(const StrategyContext& context, FragmentKind tails,
                                          const std::vector<Recipe>& recipes) {
  const Scheme& scheme = context.scheme.scheme;
  if (!runs_backwards(scheme.function)) return {};
  return follow_recipes(
      context,
      shared(shared_heads(scheme, *context.group.goals, *context.names.lexicon()[tails],
                          context.steps, context.workers)),
      recipes);
}

std::vector<Task> family_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  return follow_for_shared_heads(context, tail,
                                 {{{head}, {phrase}},
                                  {{head, phrase}, {link}},
                                  {{head, phrase}, {link, link}},
                                  {{head, short_word}, {short_word}}});
}

// Numbered series show in the hashes alone. Where many differ only in their last word, as those of
// "voice_ann_001" and "voice_bob_001" do, just the start that they share is left to guess.
std::vector<Task> series_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  const Scheme& scheme = context.scheme.scheme;
  if (!runs_backwards(scheme.function)) return {};
  const Lexicon& lexicon = context.names.lexicon();
  StrategyContext half = context;
  half.steps /= 2;
  const Goals series = shared(series_heads(scheme, *context.group.goals, *lexicon[number_tail]));
  if (series->empty()) return {};
  std::vector<Task> tasks = follow_recipes(
      half, shared(shared_heads(scheme, *series, *lexicon[link], half.steps, context.workers)),
      {{{head}, {phrase}}, {{head, phrase}, {link}}});
  std::ranges::move(follow_recipes(half, series, {{{head}, {phrase}}, {{head, phrase}, {link}}}),
                    std::back_inserter(tasks));
  return tasks;
}

// At 32 bits some id fits any target in any place, so only families are worth trying.
std::vector<Task> id_tasks(const StrategyContext& context) {
  using enum FragmentKind;
  if (is_wide(context.scheme.scheme.function))
    return follow_recipes(context, context.group.goals, {{{id_head, half_id}, {half_id, id_tail}}});
  return follow_for_shared_heads(context, id_tail, {{{id_head, half_id}, {half_id}}});
}

// The model's own likeliest names, and its likeliest new heads before the rests of other names.
std::vector<Task> model_tasks(const StrategyContext& context) {
  constexpr double steps_per_place = 100;
  constexpr double bytes_per_place = 300;
  constexpr double fewest_places = 50'000;  // Fewer would not repay learning the model.
  const TrainingSet& training = context.names.training();
  const double places = std::min(context.steps / steps_per_place,
                                 static_cast<double>(training.memory()) / bytes_per_place);
  if (places < fewest_places || context.group.view != View::path) return {};
  const Enumeration found =
      enumerate(training.model().contexts(), training.index(), places, context.workers);
  std::vector<Task> tasks;
  const auto starts = [&](const Tally& texts) {
    return context.names.in_directory(std::make_shared<Fragments>(rank(texts)));
  };
  const std::shared_ptr<const Fragments> whole = starts(found.names);
  context.add(tasks, Space({Cross{{{Column{whole, 0, whole->size()}}}}}));
  context.add(tasks, cover({starts(found.heads)}, {context.names.lexicon()[FragmentKind::rest]},
                           context.budget()));
  return tasks;
}

// The hints in the place of a word, alone and beside other words.
std::vector<Task> hint_tasks(const StrategyContext& context, std::span<const std::string> hints) {
  using enum FragmentKind;
  const auto words = std::make_shared<Fragments>();
  const auto links = std::make_shared<Fragments>();
  for (const std::string& hint : hints) {
    const std::string word = context.scheme.scheme.spelling.fold(hint);
    words->add(word);
    for (const char* gap : {"_", "-", ""}) links->add(gap + word);
  }
  const Lexicon& lexicon = context.names.lexicon();
  const auto heads = context.names.in_directory(lexicon[head]);
  const Budget budget = context.budget(1.0 / 5);
  std::vector<Task> tasks;
  context.add(tasks, cover_frames(context.names.in_directory(lexicon[frame]), words, budget));
  context.add(tasks, cover({heads, words}, {lexicon[tail]}, budget));
  context.add(tasks, cover({heads, words}, {lexicon[link], lexicon[tail]}, budget));
  context.add(tasks, cover({heads, lexicon[phrase]}, {links, lexicon[tail]}, budget));
  context.add(tasks, cover({heads, words, lexicon[link]}, {lexicon[link], lexicon[tail]}, budget));
  return tasks;
}

// A scheme's counterparts are a table that no name has to show.
std::vector<Task> table_and_counterpart_tasks(const StrategyContext& context) {
  constexpr std::string_view arrow = " -> ";
  const Scheme& scheme = context.scheme.scheme;
  Fragments names;
  for (const std::string& written : scheme.hints.counterparts) {
    const std::string pair = scheme.spelling.fold(written);
    const std::size_t size = pair.find(arrow);
    for (const StartingName& name : context.names.seeds(context.batch)) {
      const std::size_t at = name.text.find(std::string_view(pair).substr(0, size));
      if (at != std::string_view::npos)
        names.add(std::string(name.text).replace(at, size, pair, size + arrow.size()));
    }
  }
  std::vector<Task> tasks = table_tasks(context);
  if (names.size() > 0) context.add(tasks, Space({Cross{{{column_of(std::move(names))}}}}));
  return tasks;
}

}  // namespace

Strategy hint_strategy(std::vector<std::string> hints) {
  return {"hints", RoundSource::all_names,
          [hints = std::move(hints)](const StrategyContext& context) {
            return hint_tasks(context, hints);
          }};
}

std::span<const Strategy> strategies() {
  using enum FragmentKind;
  static const std::vector<Strategy> all = {
      {"grids", RoundSource::new_names, grid_tasks},
      {"tables", RoundSource::new_names, table_and_counterpart_tasks},
      {"rewrites", RoundSource::all_names, rewrite_tasks},
      by_recipes("directory-name",
                 {{{directory}, {base_name}}, {{stem}, {extension}}, {{variant}, {}}}),
      by_recipes("splices", {{{head}, {rest}}, {{number_head, number}, {number_tail}}}),
      by_recipes("edits", {{{frame}, {word}}}),
      {"repeats", RoundSource::new_words, repeat_tasks, true},
      by_recipes("head-word-tail", {{{head, phrase}, {tail}}}),
      {"model", RoundSource::all_names, model_tasks},
      {"families", RoundSource::all_names, family_tasks},
      {"series", RoundSource::all_names, series_tasks, true},
      {"folders", RoundSource::all_names, folder_tasks, true},
      {"second-starts", RoundSource::all_names, second_start_tasks, true},
      {"ids", RoundSource::all_names, id_tasks},
      by_recipes("two-words", {{{head, phrase}, {link, tail}}, {{head, phrase, link}, {tail}}}),
      by_recipes("short-names",
                 {{{head, short_word}, {tail}}, {{head, short_word}, {short_word, tail}}}),
  };
  return all;
}

}  // namespace unhash

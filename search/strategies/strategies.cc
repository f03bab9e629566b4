#include "search/strategies/strategies.h"

#include <algorithm>
#include <cmath>

#include "dictionary/frames.h"
#include "dictionary/guesses.h"
#include "dictionary/logarithm.h"
#include "search/strategies/columns.h"
#include "search/strategies/shared_heads.h"

namespace unhash {
namespace {

static_assert(frame_hole == Fill::hole);

// Weighing a match takes as long as this many steps.
constexpr double steps_per_match = 8000;
// Past this many in one space, they grow only slowly with the budget: few of the rest are likely
// enough to be believed.
constexpr double ample_matches = 4000;

// Which kinds of fragment a space puts together. A join meets in the middle, between the two.
struct Recipe {
  std::vector<PieceKind> heads;
  std::vector<PieceKind> tails;

  bool fills() const { return heads[0] == PieceKind::frame || heads[0] == PieceKind::number_frame; }
};

Budget budget_for(const Brief& brief, std::size_t goal_count, double steps) {
  const HashFunction& function = brief.scheme.scheme.function;
  const auto goals = static_cast<double>(goal_count);
  double matches = steps / steps_per_match;
  if (matches > ample_matches)
    matches = ample_matches * (1 + log_bits(matches / ample_matches) / 8);
  // A second hash weeds most of them out before they are weighed.
  if (brief.scheme.scheme.layout != Layout::whole) matches *= 8;
  return {steps, goals, std::ldexp(matches / goals, function.bits), runs_backwards(function)};
}

void add_task(const Brief& brief, const std::vector<Goal>& goals, Space space,
              std::vector<Task>& tasks) {
  if (space.size() == 0) return;
  Task& task =
      tasks.emplace_back(Task{.scheme = brief.scheme, .space = std::move(space), .goals = goals});
  if (!is_wide(brief.scheme.scheme.function)) return;
  // Its size is then evidence: what each of the subject's targets has been tried against, on
  // average.
  task.pattern_size =
      static_cast<double>(task.space.size()) * std::ssize(goals) / std::ssize(brief.subject.goals);
}

// In a follow-up round each recipe is used twice, with fresh heads and with fresh tails.
std::vector<Task> follow_recipes(const Brief& brief, const std::vector<Goal>& goals,
                                 const std::vector<Recipe>& recipes) {
  if (goals.empty()) return {};
  const Vocabulary& vocabulary = brief.vocabulary;
  const int uses = vocabulary.fresh ? 2 : 1;
  const Budget budget = budget_for(brief, goals.size(), brief.steps / std::ssize(recipes) / uses);
  const auto chain_of = [&](const std::vector<PieceKind>& kinds) {
    Chain chain;
    for (const PieceKind kind : kinds) chain.push_back(vocabulary.all[kind]);
    return chain;
  };
  std::vector<Task> tasks;
  for (const Recipe& recipe : recipes) {
    for (int use = 0; use < uses; ++use) {
      Chain heads = chain_of(recipe.heads);
      Chain tails = chain_of(recipe.tails);
      if (vocabulary.fresh && use == 0) heads.front() = (*vocabulary.fresh)[recipe.heads.front()];
      if (vocabulary.fresh && use == 1) {
        if (tails.empty()) continue;
        tails.back() = (*vocabulary.fresh)[recipe.tails.back()];
      }
      add_task(
          brief, goals,
          recipe.fills() ? cover_frames(heads[0], tails[0], budget) : cover(heads, tails, budget),
          tasks);
    }
  }
  return tasks;
}

Strategy by_recipes(std::string_view name, std::vector<Recipe> recipes) {
  return {name, [recipes = std::move(recipes)](const Brief& brief) {
            return follow_recipes(brief, brief.subject.goals, recipes);
          }};
}

std::vector<Task> column_tasks(const Brief& brief) {
  const std::vector<Goal>& goals = brief.subject.goals;
  const double most_names =
      std::min(brief.steps, budget_for(brief, goals.size(), brief.steps).most_names);
  std::vector<Task> tasks;
  add_task(brief, goals,
           crossed_columns(brief.vocabulary.given, brief.vocabulary.recovered, most_names), tasks);
  return tasks;
}

// Follows recipes for the heads that several targets share before tails of one kind.
std::vector<Task> follow_for_shared_heads(const Brief& brief, PieceKind tails,
                                          const std::vector<Recipe>& recipes) {
  const Scheme& scheme = brief.scheme.scheme;
  if (!runs_backwards(scheme.function)) return {};
  const std::vector<Goal> goals = shared_heads(
      scheme, brief.subject.goals, *brief.vocabulary.all[tails], brief.steps, brief.workers);
  return follow_recipes(brief, goals, recipes);
}

std::vector<Task> family_tasks(const Brief& brief) {
  using enum PieceKind;
  if (brief.vocabulary.fresh) return {};
  return follow_for_shared_heads(brief, tail,
                                 {{{head}, {phrase}},
                                  {{head, phrase}, {link}},
                                  {{head, phrase}, {link, link}},
                                  {{head, short_word}, {short_word}}});
}

// At 32 bits some id fits any target in any place, so only families are worth trying.
std::vector<Task> id_tasks(const Brief& brief) {
  using enum PieceKind;
  if (brief.vocabulary.fresh) return {};
  if (is_wide(brief.scheme.scheme.function)) {
    return follow_recipes(brief, brief.subject.goals, {{{id_head, half_id}, {half_id, id_tail}}});
  }
  return follow_for_shared_heads(brief, id_tail, {{{id_head, half_id}, {half_id}}});
}

std::vector<Task> guess_tasks(const Brief& brief) {
  constexpr double steps_per_draw = 2000;
  constexpr std::uint64_t bytes_per_draw = 8000;
  const Vocabulary& vocabulary = brief.vocabulary;
  if (vocabulary.fresh) return {};
  const auto draws = std::min(static_cast<std::uint64_t>(brief.steps / steps_per_draw),
                              brief.options.memory / bytes_per_draw);
  Guesses guesses = draw_guesses(vocabulary.given, vocabulary.recovered, draws, brief.options.seed,
                                 brief.round, brief.options.sort_device, brief.workers);
  const std::vector<Goal>& goals = brief.subject.goals;
  std::vector<Task> tasks;
  add_task(brief, goals,
           cover({std::make_shared<Fragments>(std::move(guesses.heads))},
                 {std::make_shared<Fragments>(std::move(guesses.rests))},
                 budget_for(brief, goals.size(), brief.steps)),
           tasks);
  return tasks;
}

}  // namespace

std::span<const Strategy> strategies() {
  using enum PieceKind;
  static const std::vector<Strategy> all = {
      {"columns", column_tasks},
      by_recipes("directory-name",
                 {{{directory}, {base_name}}, {{stem}, {extension}}, {{variant}, {}}}),
      by_recipes("splices", {{{head}, {rest}}}),
      by_recipes("numbers", {{{number_frame}, {number}}, {{number_head, number}, {number_tail}}}),
      by_recipes("edits", {{{frame}, {word}}}),
      by_recipes("head-word-tail", {{{head, phrase}, {tail}}}),
      {"families", family_tasks},
      {"ids", id_tasks},
      by_recipes("two-words", {{{head, phrase}, {link, tail}}, {{head, phrase, link}, {tail}}}),
      {"guesses", guess_tasks},
      by_recipes("short-names",
                 {{{head, short_word}, {tail}}, {{head, short_word}, {short_word, tail}}}),
  };
  return all;
}

}  // namespace unhash

#include "search/strategies/mentions/leads.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "dictionary/words.h"
#include "ingest/references/cutting.h"
#include "search/space.h"
#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {
namespace {

// How much each mention is worth trying. The more of its group are unresolved, the more one match
// would open, but the fewer of them need be tried.
std::vector<float> promise_of_mentions(const Rules& rules, std::uint64_t salt) {
  const MentionIndex& index = rules.index();
  std::vector<float> promise(index.texts().size());
  std::vector<float> in_members(promise.size());
  for (GroupId group = 0; group < index.groups().size(); ++group) {
    const std::span<const TextId> texts = index.texts_in(group);
    std::vector<float>& sums = index.groups()[group].referrer == nobody ? promise : in_members;
    const float each = rules.promise_of(group);
    float waiting = 0;
    for (const TextId text : texts) waiting += rules.is_resolved(text) ? 0 : index.likeness(text);
    const float opens = from_bits(0.75F * log_bits(waiting));
    // Steps of a large prime visit every place once, in an order that the salt shifts.
    constexpr std::uint64_t prime = 2'654'435'761;
    const std::size_t step = prime % texts.size();
    std::size_t place = (salt * 40'503 + group) * prime % texts.size();
    float rank = 0;
    for (std::size_t left = texts.size(); left > 0; --left) {
      const TextId text = texts[place];
      const float likeness = index.likeness(text);
      rank += rules.is_resolved(text) ? 0 : likeness;
      sums[text] += each * likeness *
                    (rules.is_resolved(text) ? tuning::spent_mention : 1 + opens / (rank + 1));
      place += step;
      if (place >= texts.size()) place -= texts.size();
    }
  }
  // A word that every script has is no likelier to be a name for that.
  for (TextId text = 0; text < promise.size(); ++text) {
    const float members = index.texts().weight(text);
    promise[text] = (promise[text] + in_members[text]) / from_bits(0.4F * log_bits(members));
  }
  return promise;
}

Tally likely_ends(const Rules& rules, const NameHints& hints, const Tally& open_kinds,
                  const std::vector<float>& promise) {
  const MentionIndex& index = rules.index();
  Tally mentioned;
  Tally suffixes;
  for (TextId text = 0; text < index.texts().size(); ++text) {
    const Shape& shape = index.shape_of_text(text);
    if (shape.extension.size() < 2 || index.forms_of(text).empty()) continue;
    mentioned.add(shape.extension, promise[text] * shape.prior);
    if (shape.prior == tuning::file_prior && !is_word_character(index.texts().text(text)[0]) &&
        !shape.has_folder)
      suffixes.add(index.terms().text(index.forms_of(text)[0].term));
  }
  for (const auto& [text, pattern] : index.templates()) {
    if (directory_of(pattern.pieces.back()).empty()) suffixes.add(pattern.pieces.back());
  }
  Tally of_kinds;
  for (std::uint32_t i = 0; i < open_kinds.size(); ++i) {
    const std::string_view kind = open_kinds.text(i);
    if (kind != "text" && !plain_extension_of(fmt::format("x.{}", kind)).empty())
      of_kinds.add(fmt::format(".{}", kind), open_kinds.weight(i));
  }
  Tally ends;
  add_share(ends, rules.layout().ends, 0.25, 0.7);
  add_share(ends, of_kinds, 0.5 * of_kinds.total() / std::max(open_kinds.total(), 1.0));
  add_share(ends, mentioned, 0.2, 0.7);
  add_share(ends, tally_of(hints.extensions, "."), 0.2);
  add_share(ends, tally_of(hints.suffixes), 0.2);
  add_share(ends, suffixes, 0.03);
  add_share(ends, prior(Prior::extensions), 0.02);
  ends.add("", 0.02);

  // A series is found by its first member, and a variant by its usual suffix.
  Tally variants;
  add_share(variants, prior(Prior::endings), 1);
  for (const std::string_view gap : {"_", "-", "", "/", ".", " ", "+", "~", "#", "@", "=", "^"}) {
    const float weight = gap.empty() || gap == "_" || gap == "-" ? 0.06 : 0.006;
    if (!gap.empty()) variants.add(gap, weight / 4);
    for (const int width : {1, 2, 3, 4}) {
      for (const int first : {0, 1})
        variants.add(fmt::format("{}{:0{}}", gap, first, width), weight / width);
    }
  }
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    variants.add({&letter, 1}, 0.002);
    variants.add(fmt::format("_{}", letter), 0.002);
  }
  const Ranked plain = ranked(ends);
  for (std::uint32_t i = 0; i < std::min(plain->size(), 16U); ++i) {
    for (std::uint32_t v = 0; v < variants.size() && (*plain)[i].starts_with('.'); ++v) {
      ends.add(std::string(variants.text(v)).append((*plain)[i]),
               0.2F * from_bits(-plain->costs()[i]) * variants.weight(v) / variants.total());
    }
  }
  return ends;
}

// For each group of many members, the few rules that explain most of its names.
std::vector<const Rule*> main_rules(const Rules& rules) {
  constexpr std::size_t most_of_a_group = 2;
  std::vector<const Rule*> all;
  for (const Rule& rule : rules.all()) {
    if (rule.fits >= 3 && !rule.levels_up &&
        rules.index().groups()[rule.group].referrer == nobody && rules.rate_of(rule) > 0.002)
      all.push_back(&rule);
  }
  std::ranges::stable_sort(all, std::greater{}, &Rule::fits);
  std::map<std::pair<GroupId, std::uint8_t>, std::size_t> counts;
  std::erase_if(all, [&](const Rule* rule) {
    return ++counts[{rule->group, rule->respelling.code()}] > most_of_a_group;
  });
  return all;
}

}  // namespace

Leads::Leads(const Rules& rules, const NameHints& hints, const Tally& open_kinds, std::size_t most,
             std::uint64_t salt)
    : promise(promise_of_mentions(rules, salt)) {
  const MentionIndex& index = rules.index();
  std::vector<float> as_file(index.terms().size());
  std::vector<float> as_stem(index.terms().size());
  for (TextId text = 0; text < index.texts().size(); ++text) {
    const bool has_extension = !index.shape_of_text(text).extension.empty();
    for (const Form& form : index.forms_of(text)) {
      (has_extension && !form.respelling.drops_extension ? as_file : as_stem)[form.term] +=
          promise[text] * form.respelling.weight();
    }
  }
  const Tally mentioned = heaviest(index.terms(), as_file, most);
  stems = ranked(heaviest(index.terms(), as_stem, most));

  // A mention that its group's rule does not resolve may have only another start, or another end.
  Tally placed;
  Tally ended;
  for (const Rule* rule : main_rules(rules)) {
    const std::string_view frame = rules.frame_of(*rule);
    const std::string_view start = frame.substr(0, frame.rfind(Fill::hole) + 1);
    const float rate = rules.rate_of(*rule);
    index.for_each_form(rule->group, rule->respelling, [&](const Form& form) {
      if (rules.is_resolved(form.text) || rules.names_a_folder(form.text) ||
          ended.size() + placed.size() > 2 * most)
        return;
      const std::string_view term = index.terms().text(form.term);
      const std::string path = filled(start, term);
      if (directory_of(end_of(frame)).empty())
        placed.add(path.substr(0, path.size() - plain_extension_of(path).size()),
                   rate * promise[form.text]);
      if (!end_of(frame).empty())
        ended.add(std::string(term).append(end_of(frame)), rate * promise[form.text]);
    });
  }
  placed_stems = ranked(placed);

  // A file that many folders have is likely in the next one too.
  Tally repeated;
  const Tally& known = rules.layout().file_names;
  for (std::uint32_t i = 0; i < known.size(); ++i)
    repeated.add(known.text(i), known.weight(i) - 0.9F);
  // And a folder is often named after one of its files.
  for (std::uint32_t i = 0; i < mentioned.size(); ++i) {
    const std::string_view file = mentioned.text(i);
    if (directory_of(file).empty())
      in_own_folder.add(fmt::format("{}/{}", file.substr(0, file.find('.', 1)), file),
                        mentioned.weight(i));
  }
  Tally all_files;
  add_share(all_files, mentioned, 0.5);
  add_share(all_files, repeated, 0.1, 0.7);
  add_share(all_files, ended, 0.2);
  add_share(all_files, in_own_folder, 0.15);
  add_share(all_files, prior(Prior::files), 0.01);
  files = ranked(all_files);
  ends = likely_ends(rules, hints, open_kinds, promise);
  ranked_ends = ranked(ends);
}

}  // namespace unhash::mentions

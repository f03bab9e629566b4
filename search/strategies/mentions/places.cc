#include "search/strategies/mentions/places.h"

#include <algorithm>
#include <cmath>

#include "dictionary/logarithm.h"
#include "dictionary/prior.h"
#include "dictionary/words.h"
#include "ingest/references/cutting.h"
#include "search/strategies/mentions/likeness.h"

namespace unhash::mentions {
namespace {

// The words that any game may name a folder by.
const Tally& usual_folder_names() {
  static const Tally usual = [] {
    const Tally& paths = prior(Prior::directories);
    Tally folders;
    for (std::uint32_t i = 0; i < paths.size(); ++i) {
      if (paths.text(i).size() > 1)
        folders.add(paths.text(i).substr(0, paths.text(i).size() - 1), paths.weight(i));
    }
    const auto first = [](const Tally& all, std::uint32_t count) {
      Tally some;
      for (std::uint32_t i = 0; i < std::min(all.size(), count); ++i)
        some.add(all.text(i), all.weight(i));
      return some;
    };
    Tally words;
    add_share(words, folders, 0.25);
    add_share(words, prior(Prior::words), 0.15);
    add_share(words, first(english_words(), 20'000), 0.35);
    add_share(words, first(plain_numbers(), 2'000), 0.15);
    add_share(words, first(short_words(), 1'400), 0.1);
    return words;
  }();
  return usual;
}

// What the groups that a mention is in say of it as the name of a folder.
struct GroupSigns {
  std::vector<float> like_folders;  // Others of its group name folders.
  std::vector<float> as_choice;     // It is one of a few values that many members choose from.
};

GroupSigns signs_in_groups(const Rules& rules) {
  const MentionIndex& index = rules.index();
  GroupSigns signs = {std::vector<float>(index.texts().size()),
                      std::vector<float>(index.texts().size())};
  for (GroupId group = 0; group < index.groups().size(); ++group) {
    const std::span<const TextId> texts = index.texts_in(group);
    const auto size = static_cast<float>(texts.size());
    const float rate = (static_cast<float>(rules.folders_in(group)) - 0.8F) / (size + 2);
    const float choice =
        std::sqrt(static_cast<float>(index.groups()[group].members) - 1) / (size + 2);
    if (rate <= 0 && choice == 0) continue;
    for (const TextId text : texts) {
      signs.like_folders[text] = std::max(signs.like_folders[text], rate);
      signs.as_choice[text] = std::max(signs.as_choice[text], choice);
    }
  }
  return signs;
}

}  // namespace

FolderLeads::FolderLeads(const Rules& rules, const std::vector<float>& promise, std::size_t most) {
  const MentionIndex& index = rules.index();
  Tally pieces;
  const auto add_path = [&](std::string_view path, float weight) {
    if (weight < 0.02 || path.find_first_of(":<>|*?%$") != std::string_view::npos) return;
    for (std::string_view folder = directory_of(path); folder.size() > 2; weight *= 0.7F) {
      paths.add(folder, weight);
      folder.remove_suffix(1);
      pieces.add(base_name_of(folder), weight);
      // The path may have started elsewhere when the game was made.
      if (!directory_of(folder).empty())
        paths.add(std::string(base_name_of(folder)) + '/', weight / 8);
      folder = directory_of(folder);
    }
  };
  // A program that holds a folder apart from a file's name means to put them together.
  constexpr float held_apart = 8;
  for (const auto& [text, pattern] : index.templates()) {
    for (const std::string& piece : pattern.pieces)
      add_path(bare_path(piece), held_apart * likeness_of(directory_of(bare_path(piece))));
  }
  const GroupSigns signs = signs_in_groups(rules);
  std::vector<float> grouped(index.terms().size());
  std::vector<float> chosen(grouped.size());
  std::vector<float> frequent(grouped.size());
  for (TextId text = 0; text < index.texts().size(); ++text) {
    const Shape& shape = index.shape_of_text(text);
    for (const Form& form : index.forms_of(text)) {
      const std::string_view term = index.terms().text(form.term);
      if (shape.has_folder && form.respelling.code() == 0) {
        const bool is_folder = term == directory_of(term);
        add_path(term,
                 is_folder ? held_apart * index.likeness(text) : std::min(promise[text], 2.0F));
        if (shape.extension.empty() && !is_folder && !rules.is_resolved(text) &&
            term.find(' ') == std::string_view::npos)
          add_path(std::string(term) + '/', 0.2F * index.likeness(text));
      }
      if ((shape.has_folder && !directory_of(term).empty()) ||
          (!shape.extension.empty() && !form.respelling.drops_extension))
        continue;
      const bool is_phrase = term.find(' ') != std::string_view::npos;
      const float weight = form.respelling.weight() * (is_phrase ? 0.2F : 1) * index.likeness(text);
      grouped[form.term] += weight * signs.like_folders[text];
      chosen[form.term] += weight * signs.as_choice[text];
      frequent[form.term] +=
          weight * std::sqrt(index.texts().weight(text)) * (shape.is_path() ? 4 : 1);
      // The files of a folder often start with its name.
      if (const std::string_view first = through_first_word(term);
          shape.is_path() && first.size() < term.size())
        pieces.add(first, std::min(promise[text], 0.3F));
    }
  }
  for (TermId term = 0; term < frequent.size(); ++term) {
    if (frequent[term] == 0) continue;
    const bool is_english = usual_folder_names().find(index.terms().text(term)).has_value();
    frequent[term] *= is_english ? 4 : 1;
    chosen[term] *= is_english ? 3 : 1;
  }
  // A folder of ships is called "ships", where the files say <ship> or "ship".
  Tally plurals;
  const Tally common = heaviest(index.terms(), frequent, 2'000);
  for (std::uint32_t i = 0; i < common.size(); ++i)
    plurals.add(std::string(common.text(i)) + 's', common.weight(i));
  // The first folder of a series, numbered as others of this game are, or as is usual.
  Tally numberings;
  for (const std::string_view number : {"1", "01", "001", "0", "00", "_1", "_01"})
    numberings.add(number);
  const Tally& known = rules.layout().folder_names;
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    const std::string_view name = known.text(i);
    const std::size_t digits = name.find_last_not_of("0123456789_-") + 1;
    if (digits > 0 && name.ends_with('1')) numberings.add(name.substr(digits), known.weight(i));
  }
  // The folders in "levels/" may be "level1/" and so on.
  Tally singulars;
  for (std::uint32_t i = 0; i < known.size(); ++i) {
    if (known.text(i).size() > 3 && known.text(i).ends_with('s'))
      singulars.add(known.text(i).substr(0, known.text(i).size() - 1));
  }
  Tally counted;
  add_share(counted, common, 0.7, 2);
  add_share(counted, singulars, 0.3);
  Tally numbered;
  const Ranked best = ranked(numberings);
  for (std::uint32_t i = 0; i < counted.size(); ++i) {
    for (std::uint32_t n = 0; n < std::min(best->size(), 8U); ++n)
      numbered.add(std::string(counted.text(i)).append((*best)[n]),
                   counted.weight(i) * from_bits(-best->costs()[n]));
  }
  Tally bare_paths;
  for (std::uint32_t i = 0; i < paths.size(); ++i)
    bare_paths.add(paths.text(i).substr(0, paths.text(i).size() - 1), paths.weight(i));

  add_share(words, bare_paths, 0.15, 0.5);
  add_share(words, pieces, 0.15, 0.7);
  add_share(words, heaviest(index.terms(), grouped, most), 0.15);
  add_share(words, heaviest(index.terms(), chosen, most), 0.15);
  add_share(words, heaviest(index.terms(), frequent, most), 0.2);
  add_share(words, plurals, 0.03);
  add_share(words, numbered, 0.05);
  add_share(words, rules.layout().folder_names, 0.06, 0.7);
  add_share(words, usual_folder_names(), 0.1);
  ranked_words = ranked(words);
}

Places::Places(const Rules& rules, const FolderLeads& leads, const NameHints& hints) {
  const Layout& layout = rules.layout();
  roots.add("", hints.roots.empty() ? 0.2 : 0.02);
  add_share(roots, layout.roots, 0.6, 0.7);
  add_share(roots, tally_of(hints.roots), 0.3);
  add_share(roots, layout.parents, 0.1);
  add_share(roots, prior(Prior::directories), 0.01);

  // A folder that is mentioned, and has no name under any root, has yet to be opened. It is likely
  // to be real if the names have its first level.
  constexpr std::uint32_t most_roots = 3;
  const Ranked best_roots = ranked(roots);
  Tally unopened;
  for (std::uint32_t i = 0; i < leads.paths.size(); ++i) {
    const std::string_view path = leads.paths.text(i);
    const std::string_view top = path.substr(0, path.find_first_of("/\\") + 1);
    const float weight = from_bits(0.7F * log_bits(leads.paths.weight(i)));
    for (std::uint32_t r = 0; r < std::min(best_roots->size(), most_roots); ++r) {
      const std::string root((*best_roots)[r]);
      const std::string whole = root + std::string(path);
      if (layout.folders.find(whole)) break;
      const bool is_rooted = layout.folders.find(root + std::string(top)).has_value();
      unopened.add(whole, weight * (is_rooted ? 2 : from_bits(-best_roots->costs()[r])));
    }
  }
  add_share(starts, layout.starts, 0.5, 0.5);
  add_share(starts, layout.folders, 0.15, 0.1);
  add_share(starts, unopened, 0.2);
  add_share(starts, roots, 0.15);
  add_share(parents, layout.parents, 0.3, 0.4);
  add_share(parents, layout.folders, 0.2, 0.2);
  add_share(parents, unopened, 0.3);
  add_share(parents, roots, 0.2);
}

}  // namespace unhash::mentions

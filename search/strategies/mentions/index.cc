#include "search/strategies/mentions/index.h"

#include <algorithm>
#include <map>

#include "base/text.h"
#include "dictionary/prior.h"
#include "ingest/references/cutting.h"
#include "ingest/references/mention.h"
#include "search/strategies/mentions/likeness.h"
#include "search/strategies/mentions/tuning.h"

namespace unhash::mentions {

MentionIndex::MentionIndex(std::span<const Referrer> referrers, const Spelling& spelling,
                           std::uint64_t memory, const Workers& workers) {
  const Lists<Occurrence> occurrences = read(referrers, memory, workers);
  find_likenesses(occurrences);
  find_shapes();
  find_groups(occurrences);
  respell(spelling, workers);
}

Lists<MentionIndex::Occurrence> MentionIndex::read(std::span<const Referrer> referrers,
                                                   std::uint64_t memory, const Workers& workers) {
  // What one takes with its forms, its groups and the lists that a search makes of them.
  constexpr std::uint64_t text_bytes = 400;
  constexpr std::uint64_t occurrence_bytes = 30;
  std::uint64_t taken = 0;
  Lists<Occurrence> occurrences;
  for (ReferrerId referrer = 0; referrer < referrers.size(); ++referrer) {
    workers.throw_if_stopped();
    occurrences.add_list();
    const auto add = [&](std::string_view text, std::string_view key) {
      if (text.size() < 2 || taken > (is_path_like(text) ? memory : memory / 2)) return;
      const TextId id = texts_.add(text);
      if (id == first_referrers_.size()) {
        first_referrers_.push_back(referrer);
        taken += text_bytes;
      }
      occurrences.add_to_last({id, keys_.add(key)});
      taken += occurrence_bytes;
    };
    for_each_mention(referrers[referrer].mentions, [&](const Mention& mention) {
      const std::string path = bare_path(mention.text);
      const std::vector<std::string> instances = instances_of(path);
      if (instances.empty() || parse_template(path)) add(path, mention.key);
      for (const std::string& instance : instances) add(instance, mention.key);
    });
  }
  return occurrences;
}

// Where nearly all of a member's mentions are noise, so are the few that look like names.
void MentionIndex::find_likenesses(const Lists<Occurrence>& occurrences) {
  for (TextId text = 0; text < texts_.size(); ++text)
    likenesses_.push_back(likeness_of(texts_.text(text)));
  std::vector<float> trust(texts_.size());
  for (ReferrerId referrer = 0; referrer < occurrences.size(); ++referrer) {
    float sum = 0.3;
    for (const Occurrence occurrence : occurrences[referrer]) sum += likeness(occurrence.text);
    const float mean = sum / static_cast<float>(occurrences[referrer].size() + 1);
    const float own = std::min(mean / tuning::likeness_of_text, 1.0F);
    for (const Occurrence occurrence : occurrences[referrer])
      trust[occurrence.text] = std::max(trust[occurrence.text], own * own);
  }
  for (TextId text = 0; text < texts_.size(); ++text) {
    if (!prior(Prior::extensions).find(plain_extension_of(texts_.text(text))))
      likenesses_[text] *= trust[text];
  }
}

void MentionIndex::find_shapes() {
  Tally extensions;
  for (TextId text = 0; text < texts_.size(); ++text)
    extensions.add(to_lower(plain_extension_of(texts_.text(text))), likeness(text));
  std::map<std::pair<std::string, bool>, std::uint32_t> numbers;
  for (TextId text = 0; text < texts_.size(); ++text) {
    std::string extension = to_lower(plain_extension_of(texts_.text(text)));
    const float count = extensions.weight_of(extension);
    const bool is_usual = prior(Prior::extensions).find(extension).has_value();
    // In code, "self.x" and "ship.position" look like files too.
    const bool is_file = is_usual || (extension.size() >= 3 && extension.size() <= 7 &&
                                      count >= tuning::common_extension);
    if (!extension.empty() && !is_usual && count < tuning::common_extension) extension.resize(1);
    const bool has_folder = !directory_of(texts_.text(text)).empty();
    const auto [number, is_new] = numbers.try_emplace({extension, has_folder}, shapes_.size());
    text_shapes_.push_back(number->second);
    if (!is_new) continue;
    const int signs = static_cast<int>(has_folder) + (is_file ? 2 : extension.empty() ? 0 : 1);
    shapes_.push_back({extension, has_folder,
                       signs >= 2   ? tuning::file_prior
                       : signs == 1 ? tuning::path_prior
                                    : tuning::word_prior});
  }
}

void MentionIndex::find_groups(const Lists<Occurrence>& occurrences) {
  for (std::uint32_t shape = 0; shape < shapes_.size(); ++shape) groups_.push_back({shape});
  boost::unordered_flat_map<std::pair<std::uint32_t, std::uint32_t>, GroupId> by_key;
  std::vector<std::pair<GroupId, TextId>> members;
  for (TextId text = 0; text < texts_.size(); ++text)
    members.emplace_back(text_shapes_[text], text);
  const auto key_group = [&](Occurrence occurrence) {
    const std::uint32_t shape = text_shapes_[occurrence.text];
    const auto [place, is_new] = by_key.try_emplace({shape, occurrence.key}, groups_.size());
    if (is_new) groups_.push_back({shape, occurrence.key});
    return place->second;
  };
  for (ReferrerId referrer = 0; referrer < occurrences.size(); ++referrer) {
    for (const Occurrence occurrence : occurrences[referrer])
      members.emplace_back(key_group(occurrence), occurrence.text);
  }
  std::ranges::sort(members);
  members.erase(std::unique(members.begin(), members.end()), members.end());

  // An extension says more of a path than its key does.
  std::vector<std::pair<GroupId, TextId>> own;
  std::vector<char> is_first(groups_.size(), true);
  for (ReferrerId referrer = 0; referrer < occurrences.size(); ++referrer) {
    own.clear();
    for (const Occurrence occurrence : occurrences[referrer]) {
      const bool is_file = !shape_of_text(occurrence.text).extension.empty();
      own.emplace_back(is_file ? text_shapes_[occurrence.text] : key_group(occurrence),
                       occurrence.text);
    }
    std::ranges::sort(own);
    groups_by_referrer_.add_list();
    for (std::size_t i = 0; i < own.size(); ++i) {
      const auto [wider, text] = own[i];
      if (i == 0 || wider != own[i - 1].first) {
        groups_by_referrer_.add_to_last(groups_.size());
        groups_.push_back({groups_[wider].shape, groups_[wider].key, referrer, 1, wider});
        if (wider >= shapes() && !std::exchange(is_first[wider], false)) ++groups_[wider].members;
      }
      if (i == 0 || own[i] != own[i - 1]) members.emplace_back(groups_.size() - 1, text);
    }
  }
  texts_by_group_ = {groups_.size(), [&](auto add) {
                       for (const auto& [group, text] : members) add(group, text);
                     }};
  groups_by_text_ = {texts_.size(), [&](auto add) {
                       for (const auto& [group, text] : members) add(text, group);
                     }};
}

void MentionIndex::respell(const Spelling& spelling, const Workers& workers) {
  const Spelling of_pieces = {spelling.letter_case, spelling.slash};
  for (TextId text = 0; text < texts_.size(); ++text) {
    workers.throw_if_stopped();
    forms_by_text_.add_list();
    if (std::optional<Template> found = parse_template(texts_.text(text))) {
      for (std::string& piece : found->pieces) piece = of_pieces.fold(piece);
      templates_.emplace_back(text, std::move(*found));
      continue;
    }
    for_each_respelling(texts_.text(text), spelling, [&](std::string_view term, Respelling how) {
      forms_by_text_.add_to_last({text, terms_.add(term), how});
    });
  }
  forms_by_term_ = {terms_.size(), [&](auto add) {
                      for (TextId text = 0; text < texts_.size(); ++text) {
                        for (const Form& form : forms_of(text)) add(form.term, form);
                      }
                    }};
}

}  // namespace unhash::mentions

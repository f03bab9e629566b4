#include "reports/query/mention_links.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "ingest/references/cutting.h"
#include "reports/query/folder_tree.h"
#include "reports/query/reading.h"
#include "storage/browsing.h"

namespace unhash {
namespace {

// "../Art/a.png" gives "art/a.png".
std::string end_of_path(std::string_view mention) {
  std::string path = plain_path(mention);
  while (path.starts_with("./") || path.starts_with("../")) path.erase(0, path.find('/') + 1);
  return path;
}

std::size_t hash_of_path(std::string_view path) {
  return std::hash<std::string_view>()(path);
}

// "a/b/c.png" gives itself, "a/b/c", "b/c.png", "b/c" and "c.png". A bare stem says too little.
std::vector<std::string_view> ends_of_path(std::string_view path) {
  std::vector<std::string_view> ends;
  const std::size_t extension = plain_extension_of(path).size();
  for (std::size_t slash = 0; slash != std::string_view::npos; path.remove_prefix(slash + 1)) {
    ends.push_back(path);
    slash = path.find('/');
    if (slash != std::string_view::npos && extension > 0)
      ends.push_back(path.substr(0, path.size() - extension));
  }
  return ends;
}

std::optional<TargetId> target_with_key(Catalogue& catalogue, Key key) {
  for (const StoredScheme& scheme : catalogue.schemes()) {
    if (const auto target = catalogue.lookup().target_with(scheme.id, key)) return target;
  }
  return std::nullopt;
}

MentionLinks links_to_keys(Catalogue& catalogue, const std::vector<Key>& keys) {
  MentionLinks found;
  for (const Key key : keys) {
    if (found.has_more) break;
    if (const auto target = target_with_key(catalogue, key)) found.add({"", target});
  }
  return found;
}

MentionLink link_to_referrer(Catalogue& catalogue, FileId file, std::int64_t position,
                             std::string_view mention) {
  MentionLink link = {std::string(mention)};
  if (const auto key = key_of_referrer(catalogue.database(), file, position))
    link.target = target_with_key(catalogue, *key);
  if (!link.target) link.loose_file = base_name_of(source_of_file(catalogue.database(), file));
  return link;
}

// A hash alone could match by chance, so the target must have that name.
std::optional<TargetId> target_called(Catalogue& catalogue, const std::string& name) {
  for (const StoredScheme& stored : catalogue.schemes()) {
    for (const NamedTarget& found : read_as_name(catalogue.lookup(), stored, name)) {
      const TargetRecord target = catalogue.target(found.target);
      const NameRecord* record = find_spelling(target, stored.scheme, found.name);
      if (record != nullptr && record->believed()) return target.id;
    }
  }
  return std::nullopt;
}

// Sentences have dots too, and so do the chance letters in packed bytes.
bool looks_like_a_file(std::string_view text) {
  constexpr std::size_t shortest = 7;
  const auto is_plain = [](char c) {
    return is_letter(c) || is_digit(c) || std::string_view("_-./\\%").find(c) != std::string::npos;
  };
  return text.size() >= shortest && plain_extension_of(text).size() > 2 &&
         std::ranges::all_of(text, is_plain);
}

}  // namespace

void MentionLinks::add(MentionLink link) {
  has_more = links.size() == most;
  if (!has_more) links.push_back(std::move(link));
}

MentionIndex::MentionIndex(const Database& database, const Cancellation& cancellation) {
  for (const Referrer& referrer : current_referrers(database)) {
    cancellation.throw_if_cancelled();
    for_each_mention(referrer.mentions, [&](const Mention& mention) {
      if (postings_.size() == most_postings || !is_path_like(mention.text)) return;
      postings_.push_back({hash_of_path(end_of_path(mention.text)),
                           static_cast<std::uint32_t>(referrer.file),
                           static_cast<std::uint32_t>(referrer.position)});
    });
  }
  std::ranges::sort(postings_);
}

std::span<const MentionIndex::Posting> MentionIndex::find(std::string_view plain_path) const {
  return std::ranges::equal_range(postings_, hash_of_path(plain_path), {}, &Posting::text);
}

MentionLinks mentions_of(Catalogue& catalogue, const TargetRecord& target,
                         const MentionIndex* index) {
  MentionLinks found = links_to_keys(catalogue, references_to(catalogue.database(), target.key));
  if (target.names.empty() || target.names.front().status == Status::rejected) return found;
  const NameRecord& name = target.names.front();
  std::set<std::pair<FileId, std::int64_t>> seen;
  if (const auto from = find_derivation(catalogue.database(), name.target, name.name)) {
    seen.emplace(from->file, from->position);
    MentionLink link = link_to_referrer(catalogue, from->file, from->position, from->mention);
    link.rule = from->rule;
    found.add(std::move(link));
  }
  if (index == nullptr) return found;
  const std::string path = plain_path(name.name);
  for (const std::string_view end : ends_of_path(path)) {
    for (const MentionIndex::Posting& posting : index->find(end)) {
      if (found.has_more) return found;
      if (seen.emplace(posting.file, posting.position).second)
        found.add(link_to_referrer(catalogue, posting.file, posting.position, end));
    }
  }
  return found;
}

MentionLinks mentions_in(Catalogue& catalogue, const TargetRecord& member) {
  MentionLinks found = links_to_keys(catalogue, references_from(catalogue.database(), member.key));
  const std::optional<Referrer> referrer = referrer_with_key(catalogue.database(), member.key);
  if (!referrer) return found;
  std::set<std::string, std::less<>> seen;
  for (StoredDerivation& made :
       derivations_from(catalogue.database(), referrer->file, referrer->position)) {
    seen.insert(made.mention);
    found.add({std::move(made.mention), made.target, "", std::move(made.rule)});
  }
  const std::string folder(member.named() ? directory_of(member.names.front().name) : "");
  for_each_mention(referrer->mentions, [&](const Mention& mention) {
    if (found.has_more || plain_extension_of(mention.text).empty()) return;
    const std::string text(mention.text);
    if (!seen.insert(text).second) return;
    std::optional<TargetId> target = target_called(catalogue, text);
    if (!target) target = target_called(catalogue, folder + text);
    if (!target) target = target_derived_from(catalogue.database(), text);
    if (target || looks_like_a_file(text)) found.add({text, target});
  });
  return found;
}

}  // namespace unhash

#include "reports/query/wording.h"

#include <fmt/core.h>

#include <cmath>

#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/hash_list.h"
#include "ingest/lists/wwnames.h"
#include "ingest/references/mention.h"
#include "reports/patch.h"
#include "reports/query/shapes.h"

namespace unhash {
namespace {

using Lines = std::vector<std::string>;

std::string describe_clues(const TargetClues& clues) {
  if (clues.unplaced)
    return fmt::format("file {} in the unknown folder {}", clues.unplaced->name,
                       clues.unplaced->start);
  std::string text;
  for (const Placement& place : clues.placements) {
    if (!text.empty()) text += " or ";
    text += place.directory.empty() ? "in the root directory" : "directory " + place.directory;
    if (!place.directory.empty() && place.stem_length > 0)
      text += ", stem of " + counted(place.stem_length, "character");
  }
  if (clues.extension_is_certain && text.empty()) text = "in a directory not seen yet";
  if (clues.extension.empty()) return text;
  return fmt::format("{}{}extension {}{}", text, text.empty() ? "" : ", ",
                     clues.extension_is_certain ? "" : "probably ", clues.extension);
}

std::string describe_entries(Catalogue& catalogue, TargetId target) {
  std::string text;
  std::uint64_t count = 0;
  catalogue.lookup().each_entry({&target, 1}, [&](const ListedEntry& entry) {
    if (count++ > 0) return;
    if (entry.archive.starts_with(listed_banks)) {
      const std::string bank = entry.archive.substr(listed_banks.size());
      text = entry.detail + (bank == no_bank ? "" : " in " + bank);
      return;
    }
    if (entry.archive.starts_with(listed_archives)) {
      text = "listed in " + entry.archive.substr(listed_archives.size());
      return;
    }
    text = fmt::format("entry {} of {}", entry.position, base_name_of(entry.archive));
    if (entry.size) text += ", " + counted(*entry.size, "byte");
    if (!entry.detail.empty()) text += ", " + entry.detail;
  });
  return count > 1 ? fmt::format("{}, and {} more", text, format_count(count - 1)) : text;
}

std::string describe_twin(Catalogue& catalogue, const TargetRecord& target) {
  const auto twin = target.named() ? std::nullopt : catalogue.lookup().earlier_twin(target.id);
  return twin ? "has the bytes of " + file_label(catalogue, *twin) : "";
}

std::string explain_status(const NameRecord& name) {
  const std::string confidence = format_confidence(name.confidence);
  if (name.status == Status::rejected) return "Rejected by a user, so no search brings it back.";
  if (name.status == Status::known) return "Known: it was given, and it hashes to this target.";
  if (name.status == Status::recovered) {
    return fmt::format(
        "Recovered: with confidence {}, it outweighs its rivals and the chance of a false match.",
        confidence);
  }
  return fmt::format(
      "A candidate: it hashes to this target, but with confidence {} it may be chance.",
      confidence);
}

std::string explain_origin(const NameRecord& name) {
  return fmt::format("Strategy: {}{}. It has been {} since {}{}.", name.strategy,
                     name.source.empty() ? "" : ", from " + name.source, to_string(name.status),
                     name.time, name.run ? fmt::format(" (run {})", *name.run) : "");
}

template <class Name>
void list_first(Lines& lines, const std::vector<Name>& names, const auto& line_for) {
  constexpr std::size_t most = 10;
  for (const Name& name : std::span(names).first(std::min(names.size(), most)))
    lines.push_back("  " + line_for(name));
  if (names.size() > most) lines.push_back(fmt::format("  and {} more", names.size() - most));
}

void list_names(Lines& lines, const std::vector<NameRecord>& names) {
  list_first(lines, names, [](const NameRecord& name) {
    return fmt::format("{:<9} {:>6}  {}  ({})", to_string(name.status),
                       format_confidence(name.confidence), name.name, name.strategy);
  });
}

void explain_family(Lines& lines, Lookup& lookup, const NameRecord& name) {
  std::vector<NameRecord> family = lookup.family(name.family);
  std::erase_if(family, [&](const NameRecord& member) { return member.id == name.id; });
  if (!family.empty()) {
    lines.push_back(fmt::format("Its family shares \"{}\", and has {}:", name.family,
                                counted(family.size(), "other member")));
    list_names(lines, family);
  }
  if (const auto [shape, known] = known_names_like(lookup, name); !known.empty()) {
    lines.push_back(
        fmt::format("It shares \"{}\" with {}:", shape, counted(known.size(), "known name")));
    list_first(lines, known, std::identity());
  } else if (name.family.empty()) {
    lines.emplace_back("It belongs to no family.");
  } else if (family.empty()) {
    lines.push_back(fmt::format("Its family is \"{}\".", name.family));
  }
}

// Nothing if no target has the key.
std::optional<std::string> name_or_hash(Catalogue& catalogue, Key key) {
  for (const StoredScheme& stored : catalogue.schemes()) {
    const auto id = catalogue.lookup().target_with(stored.id, key);
    if (!id) continue;
    const TargetRecord member = catalogue.target(*id);
    return member.named() ? member.names.front().name : stored.scheme.format(key);
  }
  return std::nullopt;
}

void list_references(Lines& lines, Catalogue& catalogue, std::string_view title,
                     const std::vector<Key>& keys) {
  if (!keys.empty()) lines.emplace_back(title);
  list_first(lines, keys, [&](Key key) {
    return name_or_hash(catalogue, key).value_or(fmt::format("{:x}", key.hash));
  });
}

// The member or the loose file that has a mention, and where.
std::string describe_referrer(Catalogue& catalogue, const StoredDerivation& derivation) {
  const Database& database = catalogue.database();
  const std::optional<Referrer> referrer =
      find_referrer(database, derivation.file, derivation.position);
  std::string where = source_of_file(database, derivation.file);
  if (!referrer) return where;
  if (const auto member = referrer->key ? name_or_hash(catalogue, *referrer->key) : std::nullopt)
    where = fmt::format("member {} of {}", *member, base_name_of(where));
  std::optional<std::uint64_t> offset;
  for_each_mention(referrer->mentions, [&](const Mention& mention) {
    if (!offset && mention.text.ends_with(derivation.mention)) offset = mention.offset;
  });
  return offset ? fmt::format("{}, at byte {}", where, *offset) : where;
}

void explain_name(Lines& lines, Catalogue& catalogue, const NameRecord& name) {
  lines.push_back(explain_status(name));
  lines.push_back(explain_origin(name));
  if (const auto derivation = find_derivation(catalogue.database(), name.target, name.name)) {
    lines.push_back(fmt::format("Mentioned as \"{}\" in {}.", derivation->mention,
                                describe_referrer(catalogue, *derivation)));
    lines.push_back("Rule: " + derivation->rule);
  }
  if (!name.reason.empty()) lines.push_back("Evidence: " + name.reason);
  explain_family(lines, catalogue.lookup(), name);
}

}  // namespace

std::string format_confidence(double confidence) {
  const double thousandths = std::floor(confidence * 1000 + 1e-9);
  return thousandths == 0 && confidence > 0 ? "<0.001" : fmt::format("{:.3f}", thousandths / 1000);
}

std::string describe_origin(const NameRecord& name) {
  std::string text = name.strategy;
  if (!name.source.empty()) {
    text += name.strategy == "pattern" ? ' ' + name.source
                                       : " from " + std::string(base_name_of(name.source));
  }
  return name.run ? fmt::format("{}, run {}", text, *name.run) : text;
}

std::string describe_target(Catalogue& catalogue, const Answer& answer) {
  const std::optional<std::string> id = answer.decimal_id();
  std::string text;
  for (const std::string& part :
       {id ? "id " + *id : "", describe_clues(answer.clues),
        describe_entries(catalogue, answer.target.id), describe_twin(catalogue, answer.target)}) {
    if (!part.empty()) text.append(text.empty() ? "" : "; ") += part;
  }
  return text;
}

Lines explain(Catalogue& catalogue, const Answer& answer) {
  Lines lines;
  std::vector<NameRecord> rivals = answer.rivals;
  if (answer.name) {
    explain_name(lines, catalogue, *answer.name);
  } else if (!rivals.empty() && rivals.front().status == Status::candidate) {
    lines.push_back("No name is believed yet. The best lead is " + rivals.front().name);
    explain_name(lines, catalogue, rivals.front());
    rivals.erase(rivals.begin());
  } else {
    lines.emplace_back("No name is believed yet, and there is no lead.");
  }
  if (!rivals.empty()) {
    lines.push_back(counted(rivals.size(), "rival") + " with the same hash:");
    list_names(lines, rivals);
  } else if (!answer.target.names.empty()) {
    lines.emplace_back("It has no rival: no other name with this hash is kept.");
  }
  list_references(lines, catalogue, "By its archive's table, it refers to:",
                  references_from(catalogue.database(), answer.target.key));
  list_references(lines, catalogue, "By their archives' tables, these refer to it:",
                  references_to(catalogue.database(), answer.target.key));
  const std::vector<Neighbour> neighbours = catalogue.lookup().neighbours(answer.target.id);
  if (!neighbours.empty()) lines.emplace_back("Named neighbours in the archive's table:");
  for (const auto& [distance, name] : neighbours) {
    lines.push_back(fmt::format("  {:+}  {}", distance, name));
  }
  return lines;
}

}  // namespace unhash

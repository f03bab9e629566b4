#include "reports/summary/clusters.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.h"
#include "dictionary/pattern_lists.h"

namespace unhash {
namespace {

struct ClusterKey {
  SchemeId scheme = 0;
  std::optional<std::string> directory;
  std::optional<ArchiveId> archive;  // Only where the directory is unknown.
  std::optional<std::string> extension;

  auto operator<=>(const ClusterKey&) const = default;
};

struct ClusterMembers {
  std::int64_t count = 0;
  LocatedBy weakest = LocatedBy::hashes;
  std::size_t shortest_stem = SIZE_MAX;
  std::size_t longest_stem = 0;
};

std::string shell_word(std::string_view text) {
  const auto safe = [](char c) {
    return is_letter(c) || is_digit(c) ||
           std::string_view("_-./:+").find(c) != std::string_view::npos;
  };
  if (std::ranges::all_of(text, safe)) return std::string(text);
  // Between $' and ', a shell reads the \xNN that printable writes.
  const bool needs_escapes = printable(text) != text;
  std::string word = needs_escapes ? "$'" : "'";
  for (const char c : text) {
    if (c == '\'') {
      word += needs_escapes ? "\\'" : "'\\''";
    } else {
      word.append(needs_escapes && c == '\\' ? 2 : 1, c);
    }
  }
  return printable(word) + '\'';
}

std::string dotted(const std::optional<std::string>& extension) {
  return extension && !extension->empty() ? '.' + *extension : "";
}

std::string cluster_pattern(const ClusterKey& key, const ClusterMembers& members) {
  // Past this, a 32-bit hash has a chance match for every target, so only words say anything.
  constexpr std::size_t longest_brute_force = 6;
  const std::string ending = key.extension ? pattern_literal(dotted(key.extension)) : "<tail>";
  if (!key.directory) return "<head><word>" + ending;
  const bool short_stems = members.shortest_stem > 0 && members.longest_stem <= longest_brute_force;
  return pattern_literal(*key.directory) +
         (short_stems
              ? fmt::format("[a-z0-9_]{{{},{}}}", members.shortest_stem, members.longest_stem)
              : "<word>(_<word>){0,2}") +
         ending;
}

std::string cluster_evidence(const ClusterMembers& members) {
  if (members.weakest == LocatedBy::none) return "directory unknown";
  if (members.weakest == LocatedBy::neighbours) return "likely, from neighbours in the table";
  if (members.shortest_stem == 0) return "from the hashes";
  if (members.shortest_stem == members.longest_stem) {
    return fmt::format("from the hashes; stems of {} characters", members.longest_stem);
  }
  return fmt::format("from the hashes; stems of {} to {} characters", members.shortest_stem,
                     members.longest_stem);
}

std::map<ClusterKey, ClusterMembers> group_unnamed(const std::vector<TargetLocation>& all) {
  std::map<ClusterKey, ClusterMembers> groups;
  for (const TargetLocation& target : all) {
    if (target.named()) continue;
    ClusterMembers& members =
        groups[target.located_by == LocatedBy::none
                   ? ClusterKey{target.scheme, {}, target.archive, target.extension}
                   : ClusterKey{target.scheme, target.directory, {}, target.extension}];
    ++members.count;
    members.weakest = std::max(members.weakest, target.located_by);
    members.shortest_stem = std::min(members.shortest_stem, target.stem_length);
    members.longest_stem = std::max(members.longest_stem, target.stem_length);
  }
  return groups;
}

}  // namespace

std::vector<Cluster> find_clusters(Catalogue& catalogue, const std::vector<TargetLocation>& all) {
  const std::map<ArchiveId, std::string> archives = catalogue.lookup().archives();
  const std::string path = catalogue.database().path().string();
  const std::string database = shell_word(path.starts_with('-') ? "./" + path : path);
  std::vector<Cluster> clusters;
  for (const auto& [key, members] : group_unnamed(all)) {
    Cluster& cluster = clusters.emplace_back(
        Cluster{members.count, key.directory.value_or("") + '*' + dotted(key.extension),
                cluster_evidence(members),
                fmt::format("unhash search {} {} --time 60s", database,
                            shell_word(cluster_pattern(key, members)))});
    cluster.pattern = cluster_pattern(key, members);
    if (key.archive) cluster.place.append(" in ") += base_name_of(archives.at(*key.archive));
    if (catalogue.schemes().size() > 1) {
      const std::string& scheme = catalogue.scheme(key.scheme).name;
      cluster.scheme = scheme;
      cluster.place += " (" + scheme + ')';
      cluster.command += " --scheme " + shell_word(scheme);
    }
  }
  std::ranges::stable_sort(clusters, std::greater(), &Cluster::targets);
  return clusters;
}

}  // namespace unhash

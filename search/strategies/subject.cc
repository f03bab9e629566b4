#include "search/strategies/subject.h"

#include <map>

#include "base/text.h"
#include "hash/placement.h"

namespace unhash {

std::string_view part_in(View view, std::string_view path) {
  return view == View::stem        ? base_name_of(path)
         : view == View::directory ? directory_of(path)
                                   : path;
}

std::vector<Subject> subjects_for(const Corpus& corpus, std::span<const Target> targets,
                                  std::span<const std::string> names) {
  const Scheme& scheme = corpus.scheme.scheme;
  Subject paths{View::path};
  if (scheme.layout == Layout::whole) {
    for (const Target& target : targets) paths.goals.push_back({target.key.hash, target});
    return {paths};
  }
  std::map<std::uint64_t, std::string_view> known_stems;
  for (const std::string& name : names) {
    const std::string_view stem = base_name_of(corpus.path_of(name));
    known_stems.try_emplace(scheme.hash(stem), stem);
  }
  Subject stems{View::stem};
  Subject directories{View::directory};
  std::map<std::uint64_t, int> askers;
  const Placer placer(scheme, names);
  for (const Target& target : targets) {
    const std::optional<Deduction> deduction = placer.deduce(target.key);
    if (!deduction) continue;
    const std::string extension = '.' + deduction->extension;
    for (const Placement& placement : deduction->placements) {
      stems.goals.push_back({deduction->stem_hash, target, placement.directory, extension});
    }
    if (!deduction->placements.empty()) continue;
    const auto stem = known_stems.find(deduction->stem_hash);
    if (stem == known_stems.end()) {
      paths.goals.push_back({deduction->path_hash, target, "", extension});
      continue;
    }
    // Two targets are enough to find a directory, which then places the rest.
    const std::uint64_t directory = placer.directory_hash(*deduction, stem->second.size());
    if (++askers[directory] > 2) continue;
    directories.goals.push_back({directory, target, "", std::string(stem->second) + extension});
  }
  return {stems, directories, paths};
}

}  // namespace unhash

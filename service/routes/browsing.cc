#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "reports/query/reading.h"
#include "service/routes/answers.h"
#include "service/routes/routes.h"

// The routes that browse a game. None of them scans its names.
namespace unhash {
namespace {

Json counts_of_folder(const Folder* folder) {
  return Json::object({{"path", folder->path},
                       {"named", folder->named},
                       {"unnamed", folder->unnamed},
                       {"subfolders", folder->folders.size()}});
}

// The tree may be older than the database, and so hold a target that has gone.
void add_matches(Catalogue& catalogue, std::span<const TargetId> targets,
                 std::vector<Json>& matches) {
  for (const TargetId id : targets) {
    if (catalogue.lookup().target(id)) matches.push_back(hit_json(catalogue, {id}, ""));
  }
}

// Takes the part of `items` that is left of a range, which then goes on in the next list.
template <class T>
std::span<const T> take_rows(PageRange& range, const std::vector<T>& items) {
  const std::span<const T> taken = range.of(items);
  range.offset -= std::min(range.offset, items.size());
  range.limit -= taken.size();
  return taken;
}

Json folder_json(Catalogue& catalogue, const Folder& folder, const Parameters& parameters) {
  const std::string show = parameters.text("show").value_or("all");
  if (show != "all" && show != "named" && show != "unnamed" && show != "folders")
    throw UsageError(fmt::format("'show' is all, named, unnamed or folders, not '{}'", show));
  std::vector<const Folder*> folders = folder.folders;
  std::erase_if(folders, [&](const Folder* one) {
    return (show == "named" && one->named == 0) || (show == "unnamed" && one->unnamed == 0);
  });
  PageRange left(parameters);
  const std::size_t offset = left.offset;
  const std::span<const Folder* const> shown_folders = take_rows(left, folders);
  std::size_t total = folders.size();
  std::vector<Json> matches;
  for (const auto& [word, files] :
       {std::pair("named", &folder.named_files), std::pair("unnamed", &folder.unnamed_files)}) {
    if (show != "all" && show != word) continue;
    total += files->size();
    add_matches(catalogue, take_rows(left, *files), matches);
  }
  return counts_of_folder(&folder).joined(
      Json::object({{"total", total},
                    {"offset", offset},
                    {"folders", Json::array(shown_folders, counts_of_folder)},
                    {"results", Json::array(matches)}}));
}

// Adds to an answer whether the database has changed since the overview that it came from.
template <class Describe>
Json from_overview(ServedGame& game, Describe describe) {
  return game.readers.read([&](Catalogue& catalogue) {
    const auto [overview, is_stale] = game.overview.required(catalogue.database());
    return describe(catalogue, *overview).joined(Json::object({{"stale", is_stale}}));
  });
}

Json answer_folder(ServedGame& game, const HttpRequest& request) {
  const Parameters parameters(request.target, {"path", "show", "offset", "limit"});
  const std::string path = parameters.text("path").value_or("");
  return from_overview(game, [&](Catalogue& catalogue, const Overview& overview) {
    const Folder* folder = overview.tree.find(path);
    if (folder == nullptr) throw HttpError(404, fmt::format("the game has no folder {}", path));
    return folder_json(catalogue, *folder, parameters);
  });
}

Json answer_pictures(ServedGame& game, const HttpRequest& request) {
  const PageRange range(Parameters(request.target, {"offset", "limit"}));
  return from_overview(game, [&](Catalogue& catalogue, const Overview& overview) {
    const std::vector<TargetId>& pictures = overview.tree.unnamed_pictures();
    std::vector<Json> matches;
    add_matches(catalogue, range.of(pictures), matches);
    return Json::object(
        {{"total", pictures.size()}, {"offset", range.offset}, {"results", Json::array(matches)}});
  });
}

Json answer_overview(ServedGame& game, const HttpRequest& /*request*/) {
  constexpr std::size_t most_rules = 100;
  const auto step_json = [](const NamingStep& step) {
    return Json::object({{"seconds", step.seconds}, {"names", step.names}});
  };
  const auto rule_json = [](const FoundRule& rule) {
    return Json::object({{"rule", rule.rule}, {"names", rule.names}, {"example", rule.example}});
  };
  return from_overview(game, [&](Catalogue& catalogue, const Overview& overview) {
    const TargetCounts& counts = overview.tree.counts();
    const std::span rules(overview.rules.data(), std::min(overview.rules.size(), most_rules));
    return Json::object({{"database", game.session.path().filename().string()},
                         {"targets", counts.targets},
                         {"known", counts.known},
                         {"recovered", counts.recovered},
                         {"with_leads", counts.with_leads},
                         {"unnamed_pictures", overview.tree.unnamed_pictures().size()},
                         {"seconds", seconds_of_all_runs(catalogue.database())},
                         {"curve", Json::array(overview.curve, step_json)},
                         {"rule_count", overview.rules.size()},
                         {"rules", Json::array(rules, rule_json)}});
  });
}

// Enough of a target to show as a link.
Json link_json(Catalogue& catalogue, TargetId id) {
  const TargetRecord target = catalogue.target(id);
  return Json::object({{"target", id},
                       {"hash", catalogue.scheme(target.scheme).format(target.key)},
                       {"name", target.named() ? Json(target.names.front().name) : Json()}});
}

Json mentions_json(Catalogue& catalogue, const MentionLinks& found) {
  const auto mention_json = [&](const MentionLink& link) {
    return Json::object({{"mention", Json::unless_empty(link.mention)},
                         {"member", link.target ? link_json(catalogue, *link.target) : Json()},
                         {"file", Json::unless_empty(link.loose_file)},
                         {"rule", Json::unless_empty(link.rule)}});
  };
  return Json::object(
      {{"links", Json::array(found.links, mention_json)}, {"more", found.has_more}});
}

Json answer_details(ServedGame& game, const HttpRequest& request) {
  return from_overview(game, [&](Catalogue& catalogue, const Overview& overview) {
    const TargetRecord target = target_in(catalogue, Parameters(request.target, {"id"}));
    const auto nearby = [&](const auto& visit) {
      for (const NameRecord& name : target.names) {
        for (const TargetId id : overview.tree.named_around(name.name)) {
          if (const auto other = catalogue.lookup().target(id); other && other->named())
            visit(other->names.front().name);
        }
      }
    };
    const auto row_json = [&](const NearbyEntry& entry) {
      return link_json(catalogue, entry.target)
          .joined(Json::object({{"distance", entry.distance}}));
    };
    const auto [index, is_index_stale] = game.mentions.latest(catalogue.database());
    const MentionLinks referrers = mentions_of(catalogue, target, index.get());
    return target_json(catalogue, target.id, nearby)
        .joined(Json::object(
            {{"rows", Json::array(nearby_entries(catalogue.database(), target.id), row_json)},
             {"mentions", mentions_json(catalogue, mentions_in(catalogue, target))},
             {"mentioned_by", mentions_json(catalogue, referrers)},
             {"indexing", is_index_stale}}));
  });
}

// A person who sees a picture knows its file's name more often than its folder or its extension.
std::optional<std::string> completed_name(Catalogue& catalogue, const TargetRecord& target,
                                          const FolderTree& tree, const std::string& typed) {
  constexpr std::size_t most_folders = 20'000;
  const Scheme& scheme = catalogue.scheme(target.scheme);
  const std::string with_extension = typed + '.' + catalogue.clues(target).extension;
  std::size_t tried = 0;
  for (const auto& [plain, folder] : tree.folders()) {
    if (++tried > most_folders) break;
    for (const std::string& name : {folder.path + typed, folder.path + with_extension}) {
      if (scheme.key(name) == target.key) return name;
    }
  }
  return std::nullopt;
}

Json answer_fit(ServedGame& game, const HttpRequest& request) {
  const Parameters parameters(request.target, {"name", "id"});
  const std::string typed = parameters.text("name").value_or("");
  if (typed.empty() || typed.size() > longest_name)
    throw UsageError(fmt::format("fit needs a name of up to {} bytes, as ?name=", longest_name));
  return from_overview(game, [&](Catalogue& catalogue, const Overview& overview) {
    std::vector<NamedTarget> fits;
    for (const StoredScheme& stored : catalogue.schemes())
      std::ranges::move(read_as_name(catalogue.lookup(), stored, typed), std::back_inserter(fits));
    if (parameters.text("id")) {
      const TargetRecord target = target_in(catalogue, parameters);
      if (std::ranges::count(fits, target.id, &NamedTarget::target) == 0) {
        if (auto name = completed_name(catalogue, target, overview.tree, typed))
          fits.insert(fits.begin(), {target.id, std::move(*name)});
      }
    }
    const auto fit_json = [&](const NamedTarget& fit) {
      const TargetRecord target = catalogue.target(fit.target);
      const NameRecord* record = find_spelling(target, catalogue.scheme(target.scheme), fit.name);
      return Json::object({{"name", fit.name},
                           {"status", record != nullptr ? Json(to_string(record->status)) : Json()},
                           {"member", link_json(catalogue, fit.target)}});
    };
    return Json::object({{"fits", Json::array(fits, fit_json)}});
  });
}

}  // namespace

std::vector<Route> browsing_routes() {
  return {
      {"GET", "overview", answer_overview}, {"GET", "folder", answer_folder},
      {"GET", "pictures", answer_pictures}, {"GET", "details", answer_details},
      {"GET", "fit", answer_fit},
  };
}

}  // namespace unhash

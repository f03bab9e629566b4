#include "reports/query/answer_json.h"

namespace unhash {
namespace {

Json placement_json(const Placement& placement) {
  const std::size_t length = placement.stem_length;
  return Json::object(
      {{"directory", placement.directory}, {"stem_length", length == 0 ? Json() : Json(length)}});
}

Json clues_json(const TargetClues& clues) {
  return Json::object({{"extension", Json::unless_empty(clues.extension)},
                       {"extension_is_certain", clues.extension_is_certain},
                       {"file_name", clues.unplaced ? Json(clues.unplaced->name) : Json()},
                       {"unknown_folder", clues.unplaced ? Json(clues.unplaced->start) : Json()},
                       {"placements", Json::array(clues.placements, placement_json)}});
}

// The members of name_json, so that every hit has the same shape.
Json no_name_json() {
  return Json::object({{"name"},
                       {"status", "unnamed"},
                       {"confidence"},
                       {"strategy"},
                       {"source"},
                       {"reason"},
                       {"family"},
                       {"run"},
                       {"time"}});
}

}  // namespace

Json name_json(const NameRecord& name) {
  return Json::object({{"name", name.name},
                       {"status", to_string(name.status)},
                       {"confidence", name.confidence},
                       {"strategy", name.strategy},
                       {"source", Json::unless_empty(name.source)},
                       {"reason", Json::unless_empty(name.reason)},
                       {"family", Json::unless_empty(name.family)},
                       {"run", name.run},
                       {"time", name.time}});
}

Json entry_json(const ListedEntry& entry) {
  return Json::object({{"archive", entry.archive},
                       {"position", entry.position},
                       {"offset", entry.offset},
                       {"stored_size", entry.stored_size},
                       {"size", entry.size},
                       {"detail", Json::unless_empty(entry.detail)}});
}

Json neighbour_json(const Neighbour& neighbour) {
  return Json::object({{"distance", neighbour.distance}, {"name", neighbour.name}});
}

Json hit_json(Catalogue& catalogue, const QueryHit& hit, std::string_view term) {
  const Answer answer = catalogue.answer(hit.target, hit.name);
  std::vector<ListedEntry> entries;
  catalogue.lookup().each_entry({&hit.target, 1},
                                [&](const ListedEntry& entry) { entries.push_back(entry); });
  const Json name = answer.name ? name_json(*answer.name) : no_name_json();
  return Json::object({{"target", hit.target},
                       {"scheme", answer.scheme->name},
                       {"hash", answer.hash()},
                       {"id", answer.decimal_id()}})
      .joined(name)
      .joined(Json::object({{"rivals", Json::array(answer.rivals, name_json)},
                            {"clues", answer.target.named() ? Json() : clues_json(answer.clues)},
                            {"entries", Json::array(entries, entry_json)},
                            {"query", Json::unless_empty(term)},
                            {"read_as", term.empty() ? Json() : Json(hit.how)},
                            {"byte_swapped", hit.swapped}}));
}

}  // namespace unhash

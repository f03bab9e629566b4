#include <fmt/core.h>

#include <algorithm>

#include "base/text.h"
#include "base/units.h"
#include "ingest/archives/limits.h"
#include "ingest/members/file_layout.h"
#include "ingest/members/output_folder.h"
#include "service/body.h"
#include "service/routes/routes.h"
#include "service/zip.h"

// The routes that give many members at once: as a zip file, or as files on the server's disk.
namespace unhash {
namespace {

std::vector<std::string_view> selection_keys() {
  return {"folder", "targets", "q", "status", "scheme", "directory", "extension"};
}

// The targets that pass every part of a request's selection, sorted.
std::vector<TargetId> selected_targets(ServedGame& game, Catalogue& catalogue,
                                       const RequestBody& body) {
  const QueryFilter filter = {.status = body.text("status"),
                              .scheme = body.scheme(),
                              .directory = body.text("directory"),
                              .extension = body.text("extension")};
  std::optional<std::vector<TargetId>> selected = body.numbers("targets");
  if (selected) {
    std::ranges::sort(*selected);
    selected->erase(std::ranges::unique(*selected).begin(), selected->end());
  }
  const auto narrow = [&](std::vector<TargetId> allowed) {
    if (selected)
      std::erase_if(allowed,
                    [&](TargetId id) { return !std::ranges::binary_search(*selected, id); });
    selected = std::move(allowed);
  };
  // The root has every target, even those that are newer than the tree.
  if (const std::string path = body.text("folder").value_or(""); !path.empty()) {
    const std::shared_ptr overview = game.overview.required(catalogue.database()).value;
    const Folder* folder = overview->tree.find(path);
    if (folder == nullptr) throw HttpError(404, fmt::format("the game has no folder {}", path));
    narrow(targets_under(*folder));
  }
  if (const auto term = body.text("q"); term || filter != QueryFilter{} || !selected) {
    Finder finder(catalogue, filter);
    narrow(targets_of(term ? finder.find_part(*term) : finder.everything()));
  }
  return std::move(*selected);
}

// Puts members in a zip file, each under its name, or else under _unknown by its hash.
class MemberZip {
 public:
  MemberZip(Catalogue& catalogue, OpenArchives& archives)
      : catalogue_(catalogue), archives_(archives) {}

  void add(const ListedEntry& entry) {
    const TargetRecord target = catalogue_.target(entry.target);
    const std::size_t room = most_bytes_held - std::min<std::size_t>(zip_.size(), most_bytes_held);
    try {
      const MemberBytes member = archives_.read(catalogue_.database(), target, entry, room);
      if (!member.is_whole) refuse_size();
      zip_.add(unused_path(path_in_zip(target) + member.ending), member.bytes);
    } catch (const InputError& error) {
      skipped_ += printable(path_in_zip(target) + ": " + error.what()) + '\n';
    }
  }

  std::string finish() && {
    if (zip_.files() == 0)
      throw InputError(skipped_.empty() ? "no archive holds any of these members"
                                        : skipped_.substr(0, skipped_.find('\n')));
    if (!skipped_.empty()) zip_.add(unused_path("_skipped.txt"), skipped_);
    return std::move(zip_).finish();
  }

  [[noreturn]] static void refuse_size() {
    throw HttpError(413, fmt::format("a download may hold {} MiB and {} files; extract these",
                                     most_bytes_held >> 20, format_count(ZipWriter::most_files)));
  }

 private:
  std::string path_in_zip(const TargetRecord& target) {
    if (const auto path = path_of_member(target.named() ? target.names.front().name : "", ""))
      return path->generic_string();
    std::string file = catalogue_.scheme(target.scheme).format(target.key);
    std::ranges::replace(file, ' ', '_');
    const std::string extension = catalogue_.clues(target).extension;
    const auto is_plain = [](char c) { return is_letter(c) || is_digit(c); };
    if (!extension.empty() && std::ranges::all_of(extension, is_plain)) file += '.' + extension;
    return fmt::format("{}/{}", folder_of_unnamed, file);
  }

  // Several archives may hold one name, and the zip may be unpacked where case does not matter.
  std::string unused_path(const std::string& path) {
    const std::size_t uses = ++uses_[to_lower(path)];
    return uses == 1 ? path : unused_path(fmt::format("{}~{}", path, uses));
  }

  Catalogue& catalogue_;
  OpenArchives& archives_;
  ZipWriter zip_;
  std::map<std::string, std::size_t> uses_;
  std::string skipped_;
};

HttpResponse send_zip(ServedGame& game, const HttpRequest& request) {
  const RequestBody body(request.body, selection_keys());
  return download_response(game.readers.read([&](Catalogue& catalogue) {
    const std::vector<TargetId> targets = selected_targets(game, catalogue, body);
    if (targets.size() > ZipWriter::most_files) MemberZip::refuse_size();
    std::vector<ListedEntry> entries;
    double bytes = 0;
    catalogue.lookup().each_entry(targets, [&](const ListedEntry& entry) {
      entries.push_back(entry);
      bytes += static_cast<double>(entry.size.value_or(0));
    });
    if (entries.size() > ZipWriter::most_files || bytes > most_bytes_held) MemberZip::refuse_size();
    MemberZip zip(catalogue, game.archives);
    for (const ListedEntry& entry : entries) zip.add(entry);
    return std::move(zip).finish();
  }));
}

Json answer_extraction(ServedGame& game, const HttpRequest& /*request*/) {
  return game.extraction.state();
}

Json steer_extraction(ServedGame& game, const HttpRequest& request) {
  std::vector<std::string_view> keys = selection_keys();
  keys.insert(keys.end(), {"overwrite", "stop"});
  const RequestBody body(request.body, keys);
  if (body.flag("stop")) {
    game.extraction.stop();
  } else {
    game.extraction.start(game.readers.read([&](Catalogue& catalogue) {
      return selected_targets(game, catalogue, body);
    }),
                          body.flag("overwrite"));
  }
  return game.extraction.state();
}

}  // namespace

std::vector<Route> take_out_routes() {
  return {
      {"POST", "zip", send_zip},
      {"GET", "extract", answer_extraction},
      {"POST", "extract", steer_extraction},
  };
}

}  // namespace unhash

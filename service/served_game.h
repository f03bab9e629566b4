#pragma once

#include "app/search_queue.h"
#include "ingest/members/open_archives.h"
#include "reports/query/folder_tree.h"
#include "reports/query/mention_links.h"
#include "service/background_extraction.h"
#include "service/readers.h"
#include "service/refreshed.h"
#include "storage/browsing.h"

namespace unhash {

// All that the page shows of a game and that takes a scan of its names.
struct Overview {
  explicit Overview(Catalogue& catalogue);

  FolderTree tree;
  std::vector<NamingStep> curve;  // Each step has the number of names up to it.
  std::vector<FoundRule> rules;
};

struct ServingOptions {
  ExtractOptions archives;                  // What it takes to read their members.
  std::filesystem::path extraction_folder;  // Empty for the usual one.
};

// What the routes of one server share. Each member may be used from several threads.
struct ServedGame {
  ServedGame(Session& own_session, SearchQueue& queue, const Cancellation& stop,
             const ServingOptions& options);

  // Calls `operation(database, caller)` in a turn of the session, and returns what it does.
  template <class Operation>
  auto change(const std::string& command, Operation operation) {
    Turn turn(session, command);
    auto outcome = operation(turn.database(), Caller{command, cancellation, workers});
    searches.after_change(turn.database());
    return outcome;
  }

  Session& session;
  SearchQueue& searches;
  const Cancellation& cancellation;
  Workers workers;
  Readers readers;
  Refreshed<Overview> overview;
  Refreshed<MentionIndex> mentions;
  OpenArchives archives;
  BackgroundExtraction extraction;
};

}  // namespace unhash

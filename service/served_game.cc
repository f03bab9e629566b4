#include "service/served_game.h"

#include "base/platform.h"

namespace unhash {
namespace {

// Adds the steps up, and keeps only as many as a chart can show.
std::vector<NamingStep> curve_of(const std::vector<NamingStep>& steps) {
  constexpr double most_steps = 200;
  std::vector<NamingStep> curve;
  std::int64_t names = 0;
  for (const NamingStep& step : steps) {
    names += step.names;
    if (curve.empty() || step.seconds > curve.back().seconds + steps.back().seconds / most_steps)
      curve.push_back(step);
    curve.back().names = names;
  }
  return curve;
}

std::shared_ptr<const Overview> make_overview(const Database& database) {
  Catalogue catalogue(database);
  return std::make_shared<Overview>(catalogue);
}

std::string revision_of_mentions(const Database& database) {
  return std::to_string(version_of_files(database));
}

}  // namespace

Overview::Overview(Catalogue& catalogue)
    : tree(catalogue),
      curve(curve_of(naming_steps(catalogue.database()))),
      rules(found_rules(catalogue.database())) {}

ServedGame::ServedGame(Session& own_session, SearchQueue& queue, const Cancellation& stop,
                       const ServingOptions& options)
    : session(own_session),
      searches(queue),
      cancellation(stop),
      workers(usable_cores()),
      readers(session.path()),
      overview(session.path(), revision_of_names, make_overview),
      mentions(session.path(), revision_of_mentions,
               [&stop](const Database& database) {
                 return std::make_shared<MentionIndex>(database, stop);
               }),
      archives({.keys = options.archives.keys, .oodle = options.archives.oodle}),
      extraction(session, stop, options.archives, options.extraction_folder) {}

}  // namespace unhash

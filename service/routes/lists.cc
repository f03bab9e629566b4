#include <sstream>

#include "app/learn.h"
#include "reports/update/update_list.h"
#include "service/routes/routes.h"
#include "service/upload.h"

// The routes that take a list in, or give one out.
namespace unhash {
namespace {

ExportOptions export_options_in(const Parameters& parameters) {
  ExportOptions options = {.scheme = parameters.scheme(),
                           .unknown = parameters.flag("unknown"),
                           .keep_case = parameters.flag("keep_case")};
  if (const auto format = parameters.text("format")) options.format = parse_export_format(*format);
  if (const auto statuses = parameters.text("status")) options.statuses = parse_statuses(*statuses);
  return options;
}

Json answer_formats(Catalogue& catalogue, const HttpRequest& /*request*/) {
  const auto name_of = [](const StoredScheme& stored) { return stored.scheme.name; };
  return Json::object({{"formats", Json::array(export_format_names)},
                       {"schemes", Json::array(catalogue.schemes(), name_of)}});
}

HttpResponse send_export(ServedGame& game, const HttpRequest& request) {
  const ExportOptions options = export_options_in(
      Parameters(request.target, {"format", "status", "scheme", "unknown", "keep_case"}));
  return download_response(game.readers.read([&](Catalogue& catalogue) {
    std::ostringstream text;
    write_export(catalogue.database(), options, text);
    return std::move(text).str();
  }));
}

// Calls `use` with the body of a request as a file.
template <class Use>
auto with_upload(const Parameters& parameters, const HttpRequest& request, Use use) {
  const Upload upload(parameters.text("name").value_or("uploaded.txt"), request.body);
  try {
    return use(upload);
  } catch (const InputError& error) {
    throw InputError(upload.without_folder(error.what()));
  } catch (const UsageError& error) {
    throw UsageError(upload.without_folder(error.what()));
  }
}

// The first few, of what may be one for each line.
Json warnings_json(const Upload& upload, std::vector<std::string> warnings) {
  constexpr std::size_t most_warnings = 10;
  warnings.resize(std::min(warnings.size(), most_warnings));
  return Json::array(warnings,
                     [&](const std::string& text) { return upload.without_folder(text); });
}

Json learn_upload(ServedGame& game, const HttpRequest& request) {
  return with_upload(Parameters(request.target, {"name"}), request, [&](const Upload& upload) {
    const auto [learned, run] =
        game.change("serve: learn " + upload.path().filename().string(),
                    [&](Database& database, const Caller& caller) {
                      Learned names = learn_names(database, {&upload.path(), 1}, caller);
                      return std::pair(std::move(names), latest_runs(database, 1).back().id);
                    });
    game.searches.follow_up();
    return Json::object({{"run", run},
                         {"names", learned.names},
                         {"matched", learned.matched},
                         {"known", learned.changes.known},
                         {"examples", learned.examples},
                         {"warnings", warnings_json(upload, learned.changes.warnings)}});
  });
}

HttpResponse update_upload(ServedGame& game, const HttpRequest& request) {
  const Parameters parameters(request.target, {"name", "status", "scheme"});
  return with_upload(parameters, request, [&](const Upload& upload) {
    UpdatedList updated = game.readers.read([&](Catalogue& catalogue) {
      return update_list(catalogue.database(), upload.path(), export_options_in(parameters), {});
    });
    HttpResponse response = download_response(std::move(updated.bytes));
    response.headers.emplace_back("X-New-Names", std::to_string(updated.solved + updated.added));
    response.headers.emplace_back("X-Warnings", std::to_string(updated.warnings.size()));
    return response;
  });
}

}  // namespace

std::vector<Route> list_routes() {
  return {
      {"GET", "formats", answer_formats},
      {"GET", "export", send_export},
      {"POST", "learn", learn_upload, RouteKind::upload},
      {"POST", "update", update_upload, RouteKind::upload},
  };
}

}  // namespace unhash

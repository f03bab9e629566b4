#include "app/extract.h"

#include <fmt/core.h>

#include <iostream>

#include "base/units.h"
#include "cli/command.h"
#include "cli/key_option.h"
#include "cli/layout_option.h"
#include "cli/oodle_option.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

ExitCode run_extract(const Arguments& arguments) {
  const Oodle oodle = named_oodle(arguments);
  Writer writer(arguments, Access::write, Signals::OnInterrupt::finish_up);
  const MemberChoice choice = {{.status = arguments.text("status"),
                                .directory = arguments.text("directory"),
                                .extension = arguments.text("extension")},
                               {arguments.operands(3).begin(), arguments.operands(3).end()}};
  const Extracted extracted = extract_files(
      writer.database, arguments.operand(1), arguments.operand(2),
      {key_paths(arguments), arguments.has("overwrite"), oodle, layout_paths(arguments)},
      writer.caller, choice);
  list_skipped(extracted.skipped);
  warn_of_all(extracted.warnings);
  std::cout << fmt::format("{} written ({} by name, {} under _unknown), {} skipped\n",
                           counted(extracted.named + extracted.unnamed, "file"),
                           format_count(extracted.named), format_count(extracted.unnamed),
                           format_count(extracted.skipped.size()));
  return signal_exit_code();
}

const Registration extract_command({
    .name = "extract",
    .operands = "DB ARCHIVE DIR [HASH|NAME|GLOB...]",
    .fewest_operands = 3,
    .most_operands = any_number,
    .summary = "Write the members of an archive under their names",
    .details =
        "Members with no known or recovered name go to DIR/_unknown, by hash. Those that cannot\n"
        "be unpacked are listed as skipped. Nothing is written outside DIR or through a link.\n"
        "A member's first bytes are kept in DB as a hint of its extension.\n\n"
        "Terms and filters choose among the members, as they do in `unhash query`.",
    .example = "unhash extract game.db UI.wad.client files\n"
               "unhash extract game.db UI.wad.client files 'ui/icons/*.dds'\n"
               "unhash extract game.db UI.wad.client files --status unnamed --extension png",
    .options = {{"status", "LIST", "Only known, recovered, candidate, rejected or unnamed"},
                {"directory", "DIR", "Only names in or under this directory"},
                {"extension", "EXT", "Only names, or unnamed members, of this extension"},
                {"overwrite", "", "Replace the files that are already in DIR"},
                key_option,
                layout_option,
                oodle_option,
                wait_option},
    .run = run_extract,
});

}  // namespace
}  // namespace unhash

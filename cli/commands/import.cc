#include "app/import.h"

#include <fmt/core.h>

#include <iostream>

#include "base/error.h"
#include "base/text.h"
#include "base/units.h"
#include "cli/command.h"
#include "cli/key_option.h"
#include "cli/layout_option.h"
#include "cli/list_options.h"
#include "cli/name_changes.h"
#include "cli/warn.h"
#include "cli/writer.h"
#include "reports/query/wording.h"

namespace unhash {
namespace {

void print_imported(const Imported& imported) {
  for (const ImportedFile& file : imported.files) {
    std::string kind = file.format;
    for (const std::string& scheme : file.schemes) kind += ", " + scheme;
    std::cout << fmt::format("{} ({}): {}, {}\n", printable(file.path), kind,
                             counted(file.entries, "row"), counted(file.new_targets, "new target"));
  }
  if (imported.files.size() > 1 || !imported.skipped.empty() || imported.other_files > 0) {
    std::cout << fmt::format("{} imported, {} skipped: {}\n",
                             counted(imported.files.size(), "file"),
                             format_count(imported.skipped.size() + imported.other_files),
                             counted(imported.new_targets(), "new target"));
  }
  if (const auto& patch = imported.patch;
      patch && patch->changes.size() > patch->count(ChangeKind::added))
    std::cout << fmt::format("Since run {}: {}; `unhash diff` lists them\n", patch->from,
                             patch->headline());
  const NameChanges& changes = imported.learned.changes;
  if (changes.known > 0) std::cout << counted(changes.known, "new known name") << '\n';
  print_side_effects(changes);
}

ExitCode run_import(const Arguments& arguments) {
  const ImportOptions options = {arguments.text("scheme"), list_options(arguments),
                                 key_paths(arguments), layout_paths(arguments)};
  Writer writer(arguments, Access::create);
  const Imported imported =
      import_files(writer.database, arguments.paths(1), options, writer.caller);
  list_skipped(imported.skipped);
  warn_of_all(imported.learned.changes.warnings);
  print_imported(imported);
  return ExitCode::success;
}

const Registration import_command({
    .name = "import",
    .operands = "DB FILE|DIR...",
    .fewest_operands = 2,
    .most_operands = any_number,
    .summary = "Read the hashes of archives and hash lists into a database",
    .details =
        "Creates DB if need be. Importing again changes nothing, and a patched archive adds\n"
        "its new hashes. Names that come with the hashes are learned. A folder is walked: a\n"
        "damaged archive or a link that leads out is named, and other files are counted.\n"
        "FILE may be - for standard input. If a FILE is bad, nothing is imported.",
    .example = "unhash import game.db GameFolder\n"
               "unhash import game.db hashes.txt --scheme joaat",
    .options = {{"scheme", "SCHEME", "For files that do not tell theirs: a name, or a TOML file"},
                {"base", "hex|decimal", "For a list whose hashes have digits only"},
                hash_column_option,
                name_column_option,
                skip_bad_lines_option,
                key_option,
                layout_option,
                wait_option},
    .run = run_import,
});

}  // namespace
}  // namespace unhash

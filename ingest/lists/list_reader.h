#pragma once

#include <cstdint>
#include <deque>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lines.h"
#include "ingest/lists/layout.h"
#include "ingest/lists/row.h"

namespace unhash {

// Reads a list of hashes, of names or of both, in any of the text forms in docs/formats.md. The
// first lines decide the form for all. Throws InputError.
class ListReader {
 public:
  static constexpr std::uint64_t most_lines = 50'000'000;
  static constexpr std::uint64_t largest_file = std::uint64_t{4} << 30;
  static constexpr std::size_t most_lines_reported = 10;

  explicit ListReader(const std::filesystem::path& path, const ListOptions& options = {},
                      const ListUse& use = {});

  const std::string& name() const { return name_; }
  // Whether its rows are the records of one JSON document, and not lines.
  bool is_json_document() const { return !lines_; }
  const ListLayout& layout() const { return layout_; }
  LineForm form() const { return layout_.form; }
  // The first rows, whether or not `next` has returned them.
  const std::vector<ListRow>& preview() const { return preview_; }

  std::optional<ListRow> next();

  // "FILE: line N: `text`", as every message about a row is worded.
  std::string about(std::uint64_t line, std::string_view text) const;

  // Notes that a line cannot be read, and that so many more cannot.
  void note_bad_line(std::uint64_t line, std::string cause, std::uint64_t more = 0);
  // After the last row: refuses the list if it has bad lines that are not to be skipped, and
  // otherwise returns all that there is to warn of.
  std::vector<std::string> finish() const;

 private:
  void open(const std::filesystem::path& path);
  std::optional<ListRow> next_record();
  std::optional<ListRow> next_line();
  std::optional<ListRow> read_row();

  std::string name_;
  std::optional<LineReader> lines_;
  std::string document_;
  std::vector<std::string_view> records_;  // Of the document.
  std::size_t records_read_ = 0;
  ListRow last_record_ = {.line = 1};
  bool skips_bad_lines_;
  std::deque<ListRow> put_back_;  // Lines that were read to choose the layout.
  ListLayout layout_;
  std::vector<ListRow> preview_;
  std::size_t previewed_ = 0;
  std::map<std::uint64_t, std::string> first_bad_lines_;
  std::uint64_t bad_lines_ = 0;
};

}  // namespace unhash

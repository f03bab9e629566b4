#include "ingest/lists/list_reader.h"

#include <fmt/core.h>

#include <algorithm>
#include <istream>

#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/json_text.h"
#include "ingest/lists/list_file.h"
#include "storage/records.h"

namespace unhash {

ListReader::ListReader(const std::filesystem::path& path, const ListOptions& options,
                       const ListUse& use)
    : name_(input_name(path)), skips_bad_lines_(options.skip_bad_lines) {
  constexpr std::size_t deciding_lines = 1000;
  std::error_code unsized;
  if (std::filesystem::file_size(path, unsized) > largest_file && !unsized) {
    throw InputError(fmt::format("{}: larger than the limit of {} bytes for a list", name(),
                                 format_count(largest_file)));
  }
  open(path);
  std::vector<ListRow> first_lines;
  for (std::optional<ListRow> line; first_lines.size() < deciding_lines && (line = next_line());)
    first_lines.push_back(std::move(*line));
  layout_ =
      choose_layout(name(), first_lines, is_json_document() && !records_.empty(), options, use);
  put_back_.assign(first_lines.begin(), first_lines.end());
  while (!put_back_.empty()) preview_.push_back(read_row().value());
}

void ListReader::open(const std::filesystem::path& path) {
  ListFile file = open_list(path);
  const TextEncoding encoding = marked_encoding(file.start);
  // Blanks take the place of the byte order mark, so that each record keeps its place.
  const auto unmarked = [&](std::string bytes) {
    std::string text = decode_text(std::move(bytes), encoding);
    if (text.starts_with("\xEF\xBB\xBF")) text.replace(0, 3, 3, ' ');
    return text;
  };
  if (!starts_json_document(unmarked(file.start.substr(0, LineReader::longest_line)))) {
    lines_.emplace(name_, std::move(file.start), std::move(file.rest));
    return;
  }
  file.read_whole();
  document_ = unmarked(std::move(file.start));
  // DOS's end-of-file mark.
  if (document_.ends_with('\x1A')) document_.pop_back();
  records_ = json_records(name_, document_);
}

std::optional<ListRow> ListReader::next_record() {
  if (records_read_ == records_.size()) return std::nullopt;
  const std::string_view record = records_[records_read_++];
  const std::uint64_t start = record.data() - document_.data();
  last_record_.line +=
      std::count(document_.data() + last_record_.range.start, document_.data() + start, '\n');
  last_record_.range = {start, start + record.size()};
  return ListRow{last_record_.line, last_record_.range, std::string(record)};
}

std::optional<ListRow> ListReader::next() {
  return previewed_ < preview_.size() ? preview_[previewed_++] : read_row();
}

std::string ListReader::about(std::uint64_t line, std::string_view text) const {
  return fmt::format("{}: line {}: {}", name(), line, text);
}

void ListReader::note_bad_line(std::uint64_t line, std::string cause, std::uint64_t more) {
  bad_lines_ += 1 + more;
  first_bad_lines_.emplace(line, std::move(cause));
  if (first_bad_lines_.size() > most_lines_reported)
    first_bad_lines_.erase(std::prev(first_bad_lines_.end()));
}

std::vector<std::string> ListReader::finish() const {
  std::vector<std::string> warnings = layout_.warnings;
  if (bad_lines_ == 0) return warnings;
  if (!skips_bad_lines_) {
    const auto& [line, cause] = *first_bad_lines_.begin();
    throw InputError(fmt::format("{}\nThe list has {}; the `skip-bad-lines` option reads the rest.",
                                 about(line, cause), counted(bad_lines_, "bad line")));
  }
  for (const auto& [line, cause] : first_bad_lines_) warnings.push_back(about(line, cause));
  warnings.push_back(fmt::format("{}: skipped {}", name(), counted(bad_lines_, "bad line")));
  return warnings;
}

std::optional<ListRow> ListReader::next_line() {
  std::optional<ListRow> row;
  if (!put_back_.empty()) {
    row = std::move(put_back_.front());
    put_back_.pop_front();
  } else if (!lines_) {
    row = next_record();
  } else if (const auto line = lines_->next()) {
    row = {lines_->line_number(),
           {lines_->line_start(), lines_->line_start() + line->size()},
           std::string(*line)};
  }
  if (!row || row->line <= most_lines) return row;
  throw InputError(
      fmt::format("{}: longer than the limit of {} lines", name(), format_count(most_lines)));
}

std::optional<ListRow> ListReader::read_row() {
  std::optional<ListRow> line = next_line();
  if (!line || line->line <= layout_.header_line) return line;
  ListRow& row = *line;
  while (layout_.header_line > 0 && has_open_quote(row.text, layout_.separator)) {
    const std::optional<ListRow> more = next_line();
    if (!more || row.text.size() > LineReader::longest_line)
      throw InputError(about(row.line, "a quote is opened and never closed"));
    row.text.append("\n").append(more->text);
    row.range.end = more->range.end;
  }
  layout_.split(row);
  if (form() == LineForm::json && row.hash.empty() && row.name.empty() && !is_remark(row.text))
    note_bad_line(row.line, excerpt(row.text) + " is not a JSON record with a hash or a name");
  if (row.name.size() > longest_name) {
    note_bad_line(row.line, fmt::format("the name is longer than the limit of {} bytes",
                                        format_count(longest_name)));
    return ListRow{row.line, row.range};
  }
  return line;
}

}  // namespace unhash

#include "reports/update/update_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <regex>
#include <set>
#include <unordered_set>

#include "base/chance.h"
#include "base/error.h"
#include "base/files.h"
#include "base/text.h"
#include "base/units.h"
#include "ingest/lists/list_file.h"
#include "ingest/lists/name_column.h"
#include "ingest/lists/wwnames.h"
#include "ingest/lists/xcc.h"
#include "reports/update/membership.h"
#include "reports/update/name_style.h"
#include "reports/update/row_writer.h"
#include "reports/update/text_edits.h"
#include "storage/given.h"
#include "storage/lookup.h"

namespace unhash {
namespace {

bool is_identifier(std::string_view name) {
  return !is_digit(name[0]) &&
         std::ranges::all_of(name, [](char c) { return is_letter(c) || is_digit(c) || c == '_'; });
}

// What a list has of the database's targets.
class Listed {
 public:
  Listed(const Database& database, const Matcher& matcher)
      : database_(database), matcher_(matcher) {
    const ChosenNames rejected = choose_names(database, {.statuses = {Status::rejected}});
    for (const ChosenName& one : rejected.names)
      rejected_.emplace(one.target, one.scheme->spelling.fold(one.name));
  }

  // Returns the targets that have the name's hash. If it is rejected, it does not name them.
  std::vector<Matcher::NameHit> add_name(std::string_view name) {
    std::vector<Matcher::NameHit> hits = matcher_.match(name);
    for (const Matcher::NameHit& hit : hits) {
      if (!is_rejected(hit)) named_.insert(hit.target);
      note_row_of(hit.scheme);
    }
    if (!hits.empty()) bare_ += hits[0].name.size() > name.size() ? 1 : -1;
    return hits;
  }
  bool is_rejected(const Matcher::NameHit& hit) const {
    return !rejected_.empty() &&
           rejected_.contains({hit.target, matcher_.schemes()[hit.scheme].spelling.fold(hit.name)});
  }

  // A list is the game's if a fair share of its rows are targets or given names. One that many
  // games share needs only more targets than a text would mention, or chance would give.
  void require_own_game(const std::string& file, std::span<const PublishedRow> rows) const {
    constexpr std::ptrdiff_t many = 20;
    auto own = std::ranges::count_if(rows, &PublishedRow::is_target);
    if (!is_beyond_chance(own, rows.size() * matcher_.chance()) && 2 * own < std::ssize(rows))
      own = 0;
    if (own >= many || 4 * own >= std::ssize(rows)) return;
    std::unordered_set<std::string> given;
    for (std::string& name : given_spellings(database_)) given.insert(std::move(name));
    own += std::ranges::count_if(
        rows, [&](auto& row) { return !row.is_target && given.contains(row.name); });
    if (2 * own >= std::ssize(rows)) return;
    throw InputError(fmt::format(
        "{}: is left as it is, as it is no list of this game: {} knows {} of its {}. If it is one, "
        "`unhash learn` it first",
        file, database_.path().string(), format_count(own), counted(rows.size(), "row")));
  }

  void note_row_of(std::size_t scheme) { ++rows_[matcher_.schemes()[scheme].name]; }

  bool names_are_bare() const { return bare_ > 0; }
  std::optional<std::string> commonest_scheme() const {
    if (rows_.empty()) return std::nullopt;
    return std::ranges::max_element(rows_, {}, [](auto& one) { return one.second; })->first;
  }

  // Keeps the chosen names that the list lacks, of the schemes that it has or of the only one.
  void keep_new(std::vector<ChosenName>& names, const std::optional<std::string>& only) const {
    std::erase_if(names, [&](const ChosenName& chosen) {
      const bool listed =
          only ? chosen.scheme->name == only : rows_.empty() || rows_.contains(chosen.scheme->name);
      return !listed || named_.contains(chosen.target);
    });
  }

 private:
  const Database& database_;
  const Matcher& matcher_;
  std::set<std::pair<TargetId, std::string>> rejected_;  // Folded.
  std::unordered_set<TargetId> named_;
  std::map<std::string, std::size_t> rows_;  // Of each scheme.
  std::int64_t bare_ = 0;
};

// The new names go to the end of the game's table.
UpdatedList update_xcc(const Database& database, const std::string& file,
                       std::vector<XccTable> tables, const ExportOptions& options) {
  const Matcher matcher(database);
  Listed listed(database, matcher);
  std::vector<std::ptrdiff_t> matches;
  std::vector<PublishedRow> rows;
  for (const XccTable& table : tables) {
    for (const XccEntry& entry : table)
      rows.push_back({.name = entry.name, .is_target = !listed.add_name(entry.name).empty()});
    matches.push_back(
        std::ranges::count_if(std::span(rows).last(table.size()), &PublishedRow::is_target));
  }
  listed.require_own_game(file, rows);
  ChosenNames chosen = choose_names(database, options);
  listed.keep_new(chosen.names, options.scheme);
  std::ranges::sort(chosen.names, {}, &ChosenName::name);
  NameStyle style(database, rows, false, options.keep_case);
  XccTable& own = tables[std::ranges::max_element(matches) - matches.begin()];
  for (const ChosenName& name : chosen.names) own.push_back({style.spell(name, 0)});
  return {.bytes = xcc_database_bytes(tables), .added = chosen.names.size()};
}

class TextUpdate {
 public:
  TextUpdate(const Database& database, const std::filesystem::path& file,
             const ExportOptions& options, const ListOptions& list_options)
      : database_(database),
        bytes_(read_file(file, ListReader::largest_file)),
        options_(options),
        matcher_(database),
        list_(file, list_options,
              {.schemes = matcher_.schemes(),
               .targets = [this]() -> const Matcher& { return matcher_; }}) {}

  UpdatedList make() && {
    const TextEncoding encoding = marked_encoding(bytes_);
    std::string text = decode_text(bytes_, encoding);
    if (is_packed(bytes_)) refuse("it is packed; unpack it, and update that file");
    if (encode_text(text, encoding) != bytes_) refuse("its UTF-16 is damaged");
    if (list_.is_json_document() && list_.form() != LineForm::json)
      refuse("it has no record to copy the form of");
    read();
    if (!last_line_) {
      last_line_ = {text.size(), text.size()};
      edits_[*last_line_].removed = true;
      text += '\n';
    }
    ChosenNames chosen = choose_names(database_, options_);
    listed_.keep_new(chosen.names, only_scheme());
    if (!options_.archive) keep_own(chosen.names);
    if (is_enum_) keep_identifiers(chosen.names);
    if (!chosen.names.empty()) add(chosen.names);
    warn_of_replaced_placeholders();
    for (const auto& [target, open] : open_) {
      if (open.row.name.empty() || is_removed(open.row.range)) continue;
      result_.warnings.push_back(list_.about(
          open.row.line,
          excerpt(open.row.name) + " is rejected, and stays until another name is accepted"));
    }
    result_.bytes = encode_text(edited_text(text, edits_, between_records(text)), encoding);
    return std::move(result_);
  }

 private:
  struct OpenRow {
    ListRow row;
    std::size_t place = 0;  // In rows_.
  };
  struct NewRow {
    std::string rank;
    std::string text;

    auto operator<=>(const NewRow&) const = default;
  };

  [[noreturn]] void refuse(std::string_view cause) const {
    throw InputError(fmt::format("{}: is left as it is, as {}", list_.name(), cause));
  }

  void read() {
    constexpr std::size_t most_models = 200;
    std::size_t named_models = 0;
    std::int64_t fitting_pairs = 0;  // Less the others.
    while (auto row = list_.next()) {
      last_line_ = row->range;
      if (row->hash.empty() && row->name.empty()) {
        read_remark(*row);
        continue;
      }
      if (list_.form() == LineForm::name && is_wwnames_line(row->text)) is_wwnames_ = true;
      if (is_wwnames_) row->name = std::string(wwnames_name(*row));
      rows_.push_back({row->range, section_, std::string(trim(row->name))});
      if (!row->name.empty()) read_name(*row);
      if (!row->hash.empty()) read_hash(*row);
      if (!row->hash.empty() && !row->name.empty() && !rows_.back().key && !rows_.back().is_target)
        read_placeholder(*row);
      if (is_enum_) last_constant_ = row;
      if (!row->type.empty()) types_.emplace(extension_of(row->name), row->type);
      if (!row->name.empty() && !row->hash.empty()) fitting_pairs += rows_.back().key ? 1 : -1;
      if (models_.size() < most_models || (!row->name.empty() && named_models < most_models)) {
        named_models += row->name.empty() ? 0 : 1;
        models_.push_back(std::move(*row));
      }
    }
    list_.finish();
    listed_.require_own_game(list_.name(), rows_);
    if (fitting_pairs < 0) refuse("its hashes are not those of this game");
    if (list_.form() == LineForm::name && listed_.commonest_scheme() == "wwise") is_wwnames_ = true;
  }

  void read_remark(const ListRow& row) {
    const std::string_view text = trim(row.text);
    if (text.empty()) return;
    if (parse_wwnames_heading(text)) is_wwnames_ = true;
    if (text.ends_with('{') && list_.layout().hash_columns.size() == 1 &&
        list_.layout().separator.find('=') != std::string_view::npos)
      is_enum_ = true;
    // Among the names of a wwnames.txt are many that are commented out.
    if (!is_wwnames_ || text.starts_with("###")) ++section_;
    if (rows_.empty() && text.starts_with(';') && !counts_) counts_ = row;
    if (list_.form() == LineForm::name) listed_.add_name(row.text);
  }

  void note_target(TargetId target) {
    rows_.back().is_target = true;
    targets_.insert(target);
  }

  void read_name(const ListRow& row) {
    for (const Matcher::NameHit& hit : listed_.add_name(row.name)) {
      note_target(hit.target);
      if (listed_.is_rejected(hit)) open_.emplace(hit.target, OpenRow{row, rows_.size() - 1});
    }
  }

  std::optional<Key> key_of(const ListRow& row, std::size_t index) const {
    const Scheme& scheme = matcher_.schemes()[index];
    if (!row.scheme.empty() && row.scheme != scheme.name) return std::nullopt;
    if (!row.name.empty()) {
      const std::optional<PairFit> fit = fit_pair(scheme, row);
      return fit ? std::optional(fit->key) : std::nullopt;
    }
    std::vector<Key> keys = possible_keys(scheme, row.hash);
    // Decimal comes last, and is what wwnames.txt has.
    if (list_.form() == LineForm::name && keys.size() > 1) keys.erase(keys.begin());
    const auto found =
        std::ranges::find_if(keys, [&](Key key) { return matcher_.has(index, key); });
    return found == keys.end() ? std::nullopt : std::optional(*found);
  }

  void read_hash(const ListRow& row) {
    for (std::size_t index = 0; index < matcher_.schemes().size(); ++index) {
      const std::optional<Key> key = key_of(row, index);
      if (!key) continue;
      listed_.note_row_of(index);
      rows_.back().key = key;
      const std::optional<TargetId> target = matcher_.target_with(index, *key);
      if (target) note_target(*target);
      if (target && row.name.empty()) open_.emplace(*target, OpenRow{row, rows_.size() - 1});
    }
  }

  // A target's row may have a word such as "unknown", or the hash again, until its name is known.
  void read_placeholder(ListRow& row) {
    std::string placeholder = std::exchange(row.name, {});
    read_hash(row);
    if (!rows_.back().key) {
      row.name = std::move(placeholder);
      return;
    }
    rows_.back().name.clear();
    placeholders_.emplace(row.range, std::move(placeholder));
  }

  // The last constant of an enum may lack its comma, which it needs before a new one.
  void add_comma(const ListRow& last, const RowWriter& writer) {
    const auto found = edits_.find(last.range);
    if (found == edits_.end() || found->second.after.empty()) return;
    RowEdit& edit = found->second;
    if (edit.removed) {
      if (edit.after.size() > 1) edit.after[0] = writer.with_comma(edit.after[0]);
    } else if (writer.with_comma(last.text) != last.text) {
      edit.removed = true;
      edit.after.insert(edit.after.begin(), writer.with_comma(last.text));
      placeholders_.erase(last.range);
    }
  }

  // One of them may have been meant for a name, and mistyped.
  void warn_of_replaced_placeholders() {
    std::erase_if(placeholders_, [&](const auto& one) { return !is_removed(one.first); });
    if (placeholders_.empty()) return;
    result_.warnings.push_back(
        fmt::format("{}: replaced {} that did not give the row's hash, such as {}", list_.name(),
                    counted(placeholders_.size(), "name"), excerpt(placeholders_.begin()->second)));
  }

  void keep_identifiers(std::vector<ChosenName>& names) {
    const std::size_t left_out =
        std::erase_if(names, [](const ChosenName& one) { return !is_identifier(one.name); });
    if (left_out == 0) return;
    result_.notes.push_back(fmt::format("{}: left out {} that cannot be a constant's", list_.name(),
                                        counted(left_out, "name")));
  }

  // Without a column of schemes, nothing in a list would tell the hashes of two apart.
  std::optional<std::string> only_scheme() const {
    const bool marked = std::ranges::any_of(models_, [](auto& one) { return !one.scheme.empty(); });
    if (options_.scheme || marked || list_.layout().hash_columns.empty()) return options_.scheme;
    if (!listed_.commonest_scheme() && matcher_.schemes().size() > 1)
      throw UsageError(list_.name() +
                       " does not show which scheme it is for; give the `scheme` option");
    return listed_.commonest_scheme();
  }

  void keep_own(std::vector<ChosenName>& names) {
    if (names.empty()) return;
    const ListMembership membership(database_, rows_, std::move(targets_),
                                    !list_.layout().hash_columns.empty());
    const std::size_t left_out =
        std::erase_if(names, [&](const ChosenName& name) { return !membership.includes(name); });
    if (left_out == 0) return;
    result_.notes.push_back(
        fmt::format("{}: left out {} of other lists, archives or kinds; the `archive` option "
                    "selects any of those",
                    list_.name(), counted(left_out, "name")));
  }

  // In a JSON document, a comma and the blanks that stand before its last record.
  std::string between_records(std::string_view text) const {
    if (!list_.is_json_document()) return "";
    const std::string_view before = text.substr(0, last_line_.value().start);
    return ',' + std::string(before.substr(before.find_last_not_of(" \t\r\n") + 1));
  }

  // Only a list that writes HASH.TYPE needs it.
  std::string type_of(const ChosenName& chosen) {
    if (types_.empty()) return "";
    const auto usual = types_.find(std::string(extension_of(chosen.name)));
    return usual != types_.end() ? usual->second
                                 : lookup_.target(chosen.target).value().extension_hint;
  }

  RowWriter writer_for(const Scheme& scheme) const {
    const std::size_t index = std::ranges::find(matcher_.schemes(), scheme.name, &Scheme::name) -
                              matcher_.schemes().begin();
    std::vector<KeyedRow> models;
    for (const ListRow& row : models_) models.push_back({row, key_of(row, index).value_or(Key{})});
    return {list_.layout(), is_wwnames_, scheme, std::move(models)};
  }

  void add(std::span<const ChosenName> names) {
    if (!list_.layout().name_column)
      refuse("it has no column for names; add one, or give it with the `name-column` option");
    const RowWriter writer = writer_for(*names[0].scheme);
    const ListOrder order(rows_);
    NameStyle style(database_, rows_, listed_.names_are_bare(), options_.keep_case);
    std::map<RowPlace, std::set<NewRow>> sorted;
    for (ChosenName chosen : names) {
      const ChosenName stored = chosen;
      const auto place = [&](std::size_t section, const ListRow* old) {
        return sorted[order.place_in(section, chosen.name, chosen.key)
                          .value_or(RowPlace{last_line_.value()})]
            .insert(
                {order.rank_of(chosen.name, chosen.key), writer.row(chosen, type_of(chosen), old)})
            .second;
      };
      const auto [first, last] = open_.equal_range(chosen.target);
      for (const auto& [target, open] : std::ranges::subrange(first, last)) {
        const std::size_t section = rows_[open.place].section;
        chosen.name = style.spell(stored, section);
        remove(open.row);
        if (order.is_by_name() && !list_.is_json_document() &&
            (list_.form() == LineForm::name || !open.row.name.empty())) {
          place(section, &open.row);
        } else {
          edits_[open.row.range].after.push_back(writer.row(chosen, open.row.type, &open.row));
        }
      }
      if (first != last) {
        ++result_.solved;
        continue;
      }
      const std::size_t section = order.section_for(stored.name);
      chosen.name = style.spell(stored, section);
      result_.added += place(section, nullptr) ? 1 : 0;
    }
    for (const auto& [place, added] : sorted) {
      RowEdit& edit = edits_[place.neighbour];
      for (const NewRow& row : added)
        (place.is_after ? edit.after : edit.before).push_back(row.text);
    }
    if (last_constant_) add_comma(*last_constant_, writer);
    for (const std::size_t column :
         result_.added > 0 ? writer.columns_left_empty() : std::vector<std::size_t>()) {
      result_.warnings.push_back(fmt::format("{}: column {} is left for you to fill in {}",
                                             list_.name(), column + 1,
                                             counted(result_.added, "new row")));
    }
    if (counts_) update_counts(*counts_);
  }

  // A remark after the hash stays, on a line of its own.
  void remove(const ListRow& row) {
    RowEdit& edit = edits_[row.range];
    edit.removed = true;
    const std::size_t remark = row.text.find('#', row.text.find(row.hash));
    if (remark != std::string::npos && row.name.empty() && list_.form() != LineForm::table &&
        list_.form() != LineForm::json)
      edit.after.push_back(row.text.substr(remark));
  }

  bool is_removed(TextRange row) const { return edits_.contains(row) && edits_.at(row).removed; }

  // Gibbed's tools start a list with "; 10220/10237 (99%)": its names, and the archive's entries.
  void update_counts(const ListRow& row) {
    std::smatch parts;
    if (!std::regex_match(row.text, parts,
                          std::regex(R"((;\s*)(\d{1,12})/(\d{1,12})( \(\d+%\))?(\s*))")))
      return;
    const auto known =
        static_cast<std::uint64_t>(std::ranges::count_if(
            rows_,
            [&](const PublishedRow& one) { return !one.name.empty() && !is_removed(one.range); })) +
        result_.solved + result_.added;
    std::uint64_t total = std::stoull(parts[3]);
    const std::uint64_t targets = count_chosen_targets(database_, options_);
    if (total != targets) {
      result_.warnings.push_back(list_.about(
          row.line,
          fmt::format("the list is of {} entries, but the database has {}; if it is for one "
                      "archive of several, give the `archive` option",
                      format_count(total), counted(targets, "target"))));
    }
    if (known > total) total = std::max(known, targets);
    edits_[row.range].removed = true;
    edits_[row.range].before.push_back(fmt::format(
        "{}{}/{}{}{}", parts.str(1), known, total,
        parts[4].matched ? fmt::format(" ({}%)", 100 * known / total) : "", parts.str(5)));
  }

  const Database& database_;
  std::string bytes_;
  const ExportOptions& options_;
  Matcher matcher_;
  ListReader list_;
  Listed listed_{database_, matcher_};
  Lookup lookup_{database_};
  std::vector<PublishedRow> rows_;
  std::unordered_set<TargetId> targets_;
  std::map<std::string, std::string> types_;  // By the extension of their names.
  std::multimap<TargetId, OpenRow> open_;  // The rows of targets with no name, or a rejected one.
  std::vector<ListRow> models_;
  std::map<TextRange, std::string> placeholders_;
  std::optional<ListRow> counts_;
  bool is_enum_ = false;
  std::optional<ListRow> last_constant_;
  std::size_t section_ = 0;
  std::optional<TextRange> last_line_;
  bool is_wwnames_ = false;
  std::map<TextRange, RowEdit> edits_;
  UpdatedList result_;
};

}  // namespace

UpdatedList update_list(const Database& database, const std::filesystem::path& file,
                        const ExportOptions& options, const ListOptions& list_options) {
  std::error_code ignored;
  if (file == "-" || std::filesystem::is_other(file, ignored))
    throw UsageError("the `update` option reads its list twice, so it takes a file and not a pipe");
  const ReadTransaction snapshot(database);
  if (auto tables = read_xcc_database(file))
    return update_xcc(database, file.string(), std::move(*tables), options);
  return TextUpdate(database, file, options, list_options).make();
}

}  // namespace unhash

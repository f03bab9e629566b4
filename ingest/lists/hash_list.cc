#include "ingest/lists/hash_list.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.h"
#include "base/text.h"
#include "hash/description.h"
#include "ingest/lists/hash_column.h"
#include "ingest/lists/wwnames.h"
#include "ingest/lists/xcc.h"

namespace unhash {
namespace {

bool is_pair(const ListRow& row) {
  return !row.hash.empty() && !row.name.empty();
}

// How well a scheme explains the first pairs of a list, if it keeps only so many bits.
struct SchemeFit {
  const Scheme* scheme = nullptr;
  std::ptrdiff_t pairs = 0;
  int bits = 0;

  bool is_cut() const { return bits < scheme->function.bits; }
};

SchemeFit fit_of(const ListReader& list, const Scheme& scheme) {
  SchemeFit fit = {&scheme, 0, scheme.function.bits};
  for (const ListRow& row : list.preview()) {
    const std::optional<PairFit> pair = fit_pair(scheme, row);
    // A narrower scheme would pass too, by dropping the high bits.
    if (!pair || (scheme.layout.is_one_hash() && scheme.function.bits > 32 &&
                  parse_hash(row.hash, Radix::hex, 64) > scheme.function.mask()))
      continue;
    ++fit.pairs;
    fit.bits = std::min(fit.bits, pair->cut_to.value_or(64));
  }
  const auto fits_width = [&](const ListRow& row) {
    const auto is_narrow = [&](Key key) { return key.hash >> fit.bits == 0; };
    const std::vector<Key> keys = possible_keys(scheme, row.hash);
    return keys.empty() || std::ranges::any_of(keys, is_narrow);
  };
  if (fit.is_cut() && !std::ranges::all_of(list.preview(), fits_width))
    fit.bits = scheme.function.bits;
  return fit;
}

// Of the schemes that explain half of the first pairs or more, the one that explains the most, and
// that loses the fewest bits.
std::optional<SchemeFit> best_fit(const ListReader& list, std::span<const Scheme> schemes) {
  const auto worth = [](const SchemeFit& fit) {
    return std::pair(fit.pairs, fit.bits - fit.scheme->function.bits);
  };
  std::optional<SchemeFit> best;
  for (const Scheme& scheme : schemes) {
    const SchemeFit fit = fit_of(list, scheme);
    if (fit.pairs > 0 && (!best || worth(fit) > worth(*best))) best = fit;
  }
  const bool enough = best && 2 * best->pairs >= std::ranges::count_if(list.preview(), is_pair);
  return enough ? best : std::nullopt;
}

class HashListReader {
 public:
  HashListReader(const std::filesystem::path& file, const ListOptions& options, const ListUse& use)
      : use_(use),
        list_(file, options, use),
        // The only hashes among names are the decimal ids of wwnames.txt.
        radix_(list_.form() == LineForm::name ? Radix::decimal : options.radix),
        names_(list_, result_.warnings) {}

  HashList read() && {
    while (auto row = list_.next()) {
      if (list_.form() == LineForm::name) note_wwnames_row(*row);
      if (row->hash.empty()) {
        if (!first_name_ && !row->name.empty() && likeliest_form(row->name) == LineForm::name)
          first_name_ = row;
        names_.add(std::move(*row), {});
      } else {
        add_hashed(std::move(*row));
      }
    }
    return finish();
  }

 private:
  struct Clue {
    std::string hash;
    std::string type;
    std::string folder;
    std::string archive;
  };

  Scheme fitted(const SchemeFit& fit) {
    if (!fit.is_cut()) return *fit.scheme;
    Scheme cut = *fit.scheme;
    cut.name = fmt::format("{}-{}", cut.name, fit.bits);
    cut.function.bits = fit.bits;
    cut.function.forced_bits &= cut.function.mask();
    result_.warnings.push_back(fmt::format(
        "{}: its pairs fit scheme {} with bits = {}, not {}, so its hashes go under scheme {}",
        list_.name(), fit.scheme->name, fit.bits, fit.scheme->function.bits, cut.name));
    return parse_scheme(describe(cut), list_.name());
  }

  Scheme evident_scheme() {
    if (use_.given_scheme != nullptr) {
      const std::optional<SchemeFit> fit = best_fit(list_, {use_.given_scheme, 1});
      return fit ? fitted(*fit) : *use_.given_scheme;
    }
    const std::optional<SchemeFit> in_use = best_fit(list_, use_.schemes);
    if (in_use && !in_use->is_cut()) return fitted(*in_use);
    const std::optional<SchemeFit> built_in = best_fit(list_, built_in_schemes());
    if (built_in && (!built_in->is_cut() || !in_use)) return fitted(*built_in);
    if (in_use) return fitted(*in_use);
    if (list_.form() == LineForm::name) return load_scheme("wwise");
    const bool three =
        list_.form() == LineForm::three_hashes || list_.layout().hash_columns.size() == 3;
    if (use_.schemes.size() == 1 && three == (use_.schemes[0].layout.rest_bits() > 0))
      return use_.schemes[0];
    if (three) return load_scheme("sine-mora");
    throw InputError(
        list_.name() +
        ": a list of hashes needs the `scheme` option; `unhash schemes` lists them, and `unhash "
        "identify` finds one from a few known names");
  }

  Scheme scheme_in_column(const ListRow& row) const {
    if (use_.given_scheme != nullptr && row.scheme == use_.given_scheme->name)
      return *use_.given_scheme;
    for (const auto schemes : {use_.schemes, std::span(built_in_schemes())}) {
      const auto found = std::ranges::find(schemes, row.scheme, &Scheme::name);
      if (found != schemes.end()) return *found;
    }
    throw InputError(list_.about(
        row.line, fmt::format("unknown scheme {}; give its file with the `scheme` option",
                              excerpt(row.scheme))));
  }

  HashColumn& column_for(const ListRow& row) {
    if (const auto found = columns_.find(row.scheme); found != columns_.end()) return found->second;
    Scheme scheme = row.scheme.empty() ? evident_scheme() : scheme_in_column(row);
    return columns_.try_emplace(row.scheme, list_, std::move(scheme), radix_).first->second;
  }

  void add_hashed(ListRow row) {
    HashColumn& column = column_for(row);
    const Scheme& scheme = column.scheme();
    // No name could match a hash that is cut short, but its name gives the whole of it.
    if (const auto fit = fit_pair(scheme, row); fit && fit->cut_to) {
      column.add({.line = row.line, .hash = "0x" + scheme.format(fit->key)});
    } else if (!column.add(row)) {
      // A spreadsheet leaves the name intact. The rest of another bad line may be anything.
      if (!is_rounded_number(row.hash) || row.name.empty()) return;
      row.hash.clear();
    }
    // A list may give the folder of a file whose name is not known.
    if (!row.name.empty() && base_name_of(trim(row.name)).empty() && !fit_pair(scheme, row))
      row.folder = trim(std::exchange(row.name, {}));
    if (!row.hash.empty() && !(row.type.empty() && row.folder.empty() && row.archive.empty()))
      clues_[row.scheme].push_back({row.hash, to_lower(row.type), row.folder, row.archive});
    names_.add(std::move(row), {&scheme, 1});
  }

  // A heading, or an id, shows that a list of names is a wwnames.txt.
  void note_wwnames_row(ListRow& row) {
    if (row.text.starts_with("###")) {
      heading_ = parse_wwnames_heading(row.text);
      if (heading_) column_for(row);
    }
    row.name = std::string(wwnames_name(row));
    if (!row.hash.empty() || !row.name.empty()) listed_.push_back({row.hash, row.name, heading_});
  }

  // Its solved names are targets too: the list leaves their ids out.
  void finish_wwnames(HashList::Part& part) {
    result_.format = "wwnames";
    for (const auto& [hash, name, heading] : listed_) {
      const std::optional<Key> key =
          hash.empty() ? part.scheme.key(name) : parse_key(part.scheme, hash, Radix::decimal);
      if (key && hash.empty()) part.keys.push_back(*key);
      if (!key || !heading) continue;
      part.archives[std::string(listed_banks)
                        .append(heading->bank.empty() ? no_bank : heading->bank)]
          .push_back({*key, heading->kind});
    }
  }

  void add_clues(HashList::Part& part, std::span<const Clue> clues, Radix radix) const {
    for (const auto& [hash, type, folder, archive] : clues) {
      const std::optional<Key> key = parse_key(part.scheme, hash, radix);
      if (!key) continue;
      if (!type.empty()) part.types.emplace_back(*key, type.substr(type.starts_with('.') ? 1 : 0));
      if (folder.empty() && archive.empty()) continue;
      const std::string folders = "folders of " + std::string(base_name_of(list_.name()));
      part.archives[std::string(listed_archives) + (archive.empty() ? folders : archive)].push_back(
          {*key, base_name_of(folder).empty() ? folder : folder + '/'});
    }
  }

  HashList finish() {
    if (columns_.empty() && first_name_) {
      throw InputError(list_.about(first_name_->line,
                                   excerpt(first_name_->text) +
                                       " is not a hash, and the file is no archive that unhash " +
                                       "knows; a list of names goes to `unhash learn`"));
    }
    for (auto& [name, column] : columns_) {
      const Radix radix = column.radix();
      HashList::Part& part = result_.parts.emplace_back(
          HashList::Part{column.scheme(), std::move(column).finish(result_.warnings)});
      if (list_.form() == LineForm::name) finish_wwnames(part);
      add_clues(part, clues_[name], radix);
      // The order of a list says nothing of a file's neighbours in its archive.
      for (auto& [path, members] : part.archives) {
        std::ranges::sort(members);
        members.erase(std::ranges::unique(members).begin(), members.end());
      }
    }
    std::ranges::move(list_.finish(), std::back_inserter(result_.warnings));
    if (columns_.empty()) result_.warnings.push_back(list_.name() + ": holds no hashes");
    result_.names = names_.take();
    return std::move(result_);
  }

  struct Listed {
    std::string hash;
    std::string name;
    std::optional<WwnamesHeading> heading;
  };

  const ListUse& use_;
  ListReader list_;
  std::optional<Radix> radix_;
  HashList result_;
  NameColumn names_;
  std::map<std::string, HashColumn> columns_;
  std::map<std::string, std::vector<Clue>> clues_;  // Like the columns, by scheme.
  std::optional<ListRow> first_name_;
  std::optional<WwnamesHeading> heading_;
  std::vector<Listed> listed_;
};

}  // namespace

HashList read_hash_list(const std::filesystem::path& file, const ListOptions& options,
                        ListUse use) {
  if (read_xcc_database(file))
    throw InputError(file.string() + ": XCC's database holds names, and goes to `unhash learn`");
  use.needs_hashes = true;
  return HashListReader(file, options, use).read();
}

}  // namespace unhash

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "ingest/lists/name_column.h"

namespace unhash {

// An archive that only a list's column tells of is stored in this folder, which no disk has. The
// keys that have a folder and no archive are stored there as "folders of LIST".
constexpr std::string_view listed_archives = "listed/";

struct HashList {
  // A key that the list puts in an archive or a folder, or under a heading of wwnames.txt.
  struct Member {
    Key key;
    std::string detail;  // Its folder, with a last slash, or its heading's kind.

    auto operator<=>(const Member&) const = default;
  };
  struct Part {
    Scheme scheme;
    std::vector<Key> keys;
    std::vector<std::pair<Key, std::string>> types;
    std::map<std::string, std::vector<Member>> archives;  // By the path that each is stored under.
  };

  std::string format = "hash list";
  std::vector<Part> parts;  // Only a table with a column of schemes has more than one.
  GivenNames names;
  std::vector<std::string> warnings;
};

// Without a given scheme, it takes the one that the list shows, or else the only one in use. Throws
// InputError.
HashList read_hash_list(const std::filesystem::path& file, const ListOptions& options, ListUse use);

}  // namespace unhash

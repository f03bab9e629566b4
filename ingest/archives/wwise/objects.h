#pragma once

#include <cstdint>
#include <string_view>

#include "ingest/archives/wwise/fields.h"

namespace unhash::wwise {

// The versions whose bodies of objects can be read.
constexpr std::uint32_t first_parsed_version = 72;
constexpr std::uint32_t last_parsed_version = 172;

struct ObjectType {
  std::string_view kind;  // What the object's id is a hash of. Empty if it is no hash.
  // Reads what follows its id. Null if there is never a hash in that.
  void (*read_body)(WwiseFields& in) = nullptr;
};

// The body of a type that is not known fails to be read.
ObjectType object_type(std::uint32_t number, std::uint32_t version);

}  // namespace unhash::wwise

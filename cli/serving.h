#pragma once

#include "cli/key_option.h"
#include "cli/oodle_option.h"
#include "service/service.h"

// What `open` and `serve` have in common.
namespace unhash {

constexpr Option extract_to_option = {"extract-to", "DIR",
                                      "Where the page extracts files (default: your data folder)"};

inline ServingOptions serving_options(const Arguments& arguments) {
  return {{.keys = key_paths(arguments), .oodle = named_oodle(arguments)},
          arguments.text("extract-to").value_or("")};
}

}  // namespace unhash

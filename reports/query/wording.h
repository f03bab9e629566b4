#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reports/query/catalogue.h"

// Answers in words. Names in the results are still raw bytes.
namespace unhash {

// "1 rival", "2 rivals".
std::string counted(std::uint64_t count, std::string_view noun);

// Rounded down, so that no doubt is shown as certainty.
std::string format_confidence(double confidence);

// "learn from known.txt, run 2"
std::string describe_origin(const NameRecord& name);

// "directory ui/, stem of 11 characters, extension dds; in data.bin"
std::string describe_target(Catalogue& catalogue, const Answer& answer);

// Why the name is believed or doubted, with its rivals, family and neighbours: a line each.
std::vector<std::string> explain(Catalogue& catalogue, const Answer& answer);

}  // namespace unhash

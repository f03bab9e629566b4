#include "dictionary/suffix_array.h"

#include <divsufsort.h>
#include <fmt/core.h>

#include <limits>
#include <new>

#include "base/error.h"

namespace unhash {
namespace {

constexpr std::size_t longest_sortable_text = std::numeric_limits<std::int32_t>::max();

std::vector<std::int32_t> sort_suffixes_on_cpu(std::string_view text) {
  std::vector<std::int32_t> starts(text.size());
  if (text.empty()) return starts;
  const auto* bytes = reinterpret_cast<const sauchar_t*>(text.data());
  if (divsufsort(bytes, starts.data(), static_cast<saidx_t>(text.size())) != 0) {
    throw std::bad_alloc();  // Its only failure, given sound arguments.
  }
  return starts;
}

}  // namespace

std::vector<std::int32_t> sort_suffixes(std::string_view text, SortDevice device) {
  if (text.size() > longest_sortable_text) {
    throw InputError(fmt::format("the names to index take {} bytes, and the limit is {}",
                                 text.size(), longest_sortable_text));
  }
  if (device == SortDevice::cuda) throw DeviceError("suffixes cannot be sorted on the GPU");
  return sort_suffixes_on_cpu(text);
}

}  // namespace unhash

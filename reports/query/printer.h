#pragma once

#include <iosfwd>
#include <memory>
#include <span>
#include <string_view>

#include "reports/query/finder.h"

namespace unhash {

struct PrintOptions {
  bool count = false;
  bool entries = false;
  bool explain = false;
  bool json = false;
  bool colour = false;
};

// Writes the hits of a query in one of its forms.
class Printer {
 public:
  virtual ~Printer() = default;

  virtual void add(std::string_view term, std::span<const QueryHit> hits) = 0;
  virtual void finish() {}
};

std::unique_ptr<Printer> make_printer(Catalogue& catalogue, const PrintOptions& options,
                                      std::ostream& out);

}  // namespace unhash

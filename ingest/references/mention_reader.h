#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ingest/references/mention.h"

namespace unhash {

// Finds what one member or loose file mentions, in it and in all that is packed inside it.
class MentionReader {
 public:
  // Takes the next bytes. Returns false once no more are wanted, as after a picture's header.
  bool feed(std::string_view bytes);
  // Whether it holds all that it was fed, unread. Then `held` tells if it was read before.
  bool holds_all() const { return start_ == 0; }
  std::string_view held() const { return window_; }
  // What the first bytes say that it is: an extension, "text", or nothing.
  std::string_view kind() const { return kind_; }

  const MentionList& finish();
  // Whether containers nested too deep, or unpacked to too much.
  bool met_a_limit() const { return met_a_limit_; }

 private:
  // Bytes that are being read, and how they were reached.
  struct Layer {
    std::string_view bytes;
    std::uint64_t offset = 0;  // In the member. All that is packed has that of its container.
    int depth = 0;
    std::size_t room = 0;  // For what it may unpack to.
  };

  std::size_t read(const Layer& layer, bool is_last);
  void read_plain(const Layer& layer, std::size_t begin, std::size_t end, std::string_view kind);
  void read_inner(const Layer& outer, std::size_t at, std::string_view bytes);
  bool read_archive(const Layer& layer);
  std::size_t allowance(const Layer& layer);

  MentionList mentions_;
  std::string window_;
  std::uint64_t start_ = 0;  // Of the window.
  std::uint64_t unpacked_ = 0;
  std::string_view kind_;
  bool met_a_limit_ = false;
};

}  // namespace unhash

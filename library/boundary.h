#pragma once

#include <fmt/core.h>

#include <functional>
#include <span>
#include <string>

#include "base/error.h"
#include "library/game_handle.h"
#include "library/unhash.h"

// What the functions of unhash.h have in common.
struct unhash_game : unhash::GameHandle {  // NOLINT(readability-identifier-naming): it is C's.
  using GameHandle::GameHandle;
};

namespace unhash {

// Keeps what `call` returns, or the message of what it throws, as this thread's reply.
unhash_status reply_with(const std::function<std::string()>& call) noexcept;

// These two throw UsageError for a null pointer.
template <class Argument>
Argument* required(Argument* argument, std::string_view name) {
  if (argument == nullptr) throw UsageError(fmt::format("`{}` is NULL", name));
  return argument;
}

template <class Item>
std::span<const Item> required(const Item* items, std::size_t count, std::string_view name) {
  return {count == 0 ? items : required(items, name), count};
}

}  // namespace unhash

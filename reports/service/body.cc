#include "reports/service/body.h"

#include <fmt/core.h>

#include <boost/json/src.hpp>

#include "reports/service/message.h"

namespace unhash {
namespace {

// A number is refused, because many clients would have rounded a 64-bit hash by now.
std::vector<std::string> body_items(const boost::json::array& list) {
  if (list.size() > RequestBody::most_items) {
    throw HttpError(413, fmt::format("a request may hold {} items", RequestBody::most_items));
  }
  std::vector<std::string> items;
  for (const boost::json::value& item : list) {
    const boost::json::string* text = item.if_string();
    if (text == nullptr) throw UsageError(fmt::format("item {} is not a string", items.size() + 1));
    items.push_back(bytes_from_json({text->data(), text->size()}));
  }
  return items;
}

}  // namespace

RequestBody parse_request_body(std::string_view json, std::string_view list_key) {
  if (json.starts_with("\xEF\xBB\xBF")) json.remove_prefix(3);
  boost::system::error_code error;
  const boost::json::value root = boost::json::parse(json, error);
  if (error) throw UsageError("the body is not JSON in UTF-8: " + error.message());
  const boost::json::object* object = root.if_object();
  const boost::json::value* list = object != nullptr ? object->if_contains(list_key) : nullptr;
  if (list == nullptr || !list->is_array()) {
    throw UsageError(fmt::format(R"(the body must be like {{"{}": ["..."]}})", list_key));
  }
  const boost::json::value* family = object->if_contains("family");
  if (family != nullptr && !family->is_bool()) throw UsageError("'family' is true or false");
  if (object->size() > (family != nullptr ? 2 : 1)) throw UsageError("the body has an unknown key");
  return {body_items(list->get_array()), family != nullptr && family->get_bool()};
}

}  // namespace unhash

#include "service/redaction.h"

#include "base/text.h"

namespace unhash {
namespace {

std::string_view first_word(std::string_view command) {
  return command.substr(0, command.find_first_of(" :"));
}

std::optional<Json> redacted_member(std::string_view key, std::string_view text) {
  // A search's source is its pattern, which is a part of its command line and may name files.
  if (key == "source" && text.find_first_of("<[(?{") != std::string_view::npos) return Json();
  if (key == "source" || key == "archive") return base_name_of(text);
  if (key == "error") return "the search failed";
  if (key == "command") return first_word(text);
  // This is "process 123: unhash recover game.db".
  if (constexpr std::string_view program = "unhash "; key == "writer") {
    const std::size_t start = text.find(program);
    return start == std::string_view::npos ? "" : first_word(text.substr(start + program.size()));
  }
  return std::nullopt;
}

}  // namespace

Json redacted(Json answer) {
  answer.replace_texts(redacted_member);
  return answer;
}

}  // namespace unhash

#include <fmt/core.h>

#include <algorithm>

#include "base/encoding.h"
#include "base/text.h"
#include "ingest/archives/limits.h"
#include "ingest/members/extension_hint.h"
#include "ingest/members/picture.h"
#include "service/routes/answers.h"
#include "service/routes/routes.h"

// The routes that show one member. Its bytes never go out as a type that a browser would run.
namespace unhash {
namespace {

struct ShownMember {
  MemberBytes contents;
  std::string name;  // Its best one, if it has any.
};

// `entry` counts the target's entries from 0.
ShownMember read_member(ServedGame& game, const Parameters& parameters, std::size_t most) {
  return game.readers.read([&](Catalogue& catalogue) {
    const TargetRecord target = target_in(catalogue, parameters);
    std::vector<ListedEntry> entries;
    catalogue.lookup().each_entry({&target.id, 1},
                                  [&](const ListedEntry& entry) { entries.push_back(entry); });
    const std::size_t entry = parameters.number("entry", INT64_MAX).value_or(0);
    if (entry >= entries.size()) throw HttpError(404, "no archive holds this member");
    return ShownMember{game.archives.read(catalogue.database(), target, entries[entry], most),
                       target.named() ? target.names.front().name : ""};
  });
}

MemberBytes whole_member(ServedGame& game, const Parameters& parameters) {
  MemberBytes member = read_member(game, parameters, most_bytes_held).contents;
  if (member.is_whole) return member;
  throw HttpError(
      413, fmt::format("the member has more than {} MiB; extract it", most_bytes_held >> 20));
}

// Nothing if the bytes are no text. What a browser would hide or obey is spelled out.
std::optional<std::string> readable_text(const std::string& head) {
  constexpr std::string_view layout = "\t\n\r";
  const TextEncoding encoding = marked_encoding(head);
  std::string text = decode_text(head, encoding);
  if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
  const auto is_control = [&](char c) {
    return static_cast<unsigned char>(c) < ' ' && layout.find(c) == std::string_view::npos;
  };
  if (100 * std::ranges::count_if(text, is_control) > std::ssize(text)) return std::nullopt;
  std::string readable;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t end = std::min(rest.find_first_of(layout), rest.size());
    readable.append(printable(rest.substr(0, end))).append(rest.substr(end, 1));
    rest.remove_prefix(std::min(end + 1, rest.size()));
  }
  return readable;
}

// A name is better evidence against TGA than the header is for it.
std::string_view kind_of_member(const ShownMember& member) {
  const std::string_view hint = extension_hint(member.contents.bytes);
  const bool may_be_tga = member.name.empty() || to_lower(extension_of(member.name)) == "tga";
  return may_be_tga && could_be_tga(member.contents.bytes) ? "tga" : hint;
}

Json answer_member(ServedGame& game, const HttpRequest& request) {
  constexpr std::size_t most_text = 64 << 10;
  constexpr std::size_t most_hex = 2 << 10;
  const ShownMember member =
      read_member(game, Parameters(request.target, {"id", "entry"}), most_text);
  const std::string& head = member.contents.bytes;
  const std::string_view extension = kind_of_member(member);
  const bool is_sound =
      extension == "ogg" || extension == "wav" || extension == "mp3" || extension == "flac";
  const std::optional<std::string> text = readable_text(head);
  std::string hex;
  for (const unsigned char byte : head.substr(0, most_hex)) hex += fmt::format("{:02x}", byte);
  return Json::object({{"kind", is_picture_extension(extension) ? "picture"
                                : is_sound                      ? "sound"
                                : text                          ? "text"
                                                                : "bytes"},
                       {"extension", Json::unless_empty(extension)},
                       {"ending", member.contents.ending},
                       {"text", text},
                       {"hex", hex},
                       {"size", member.contents.is_whole ? Json(head.size()) : Json()}});
}

HttpResponse send_bytes(ServedGame& game, const HttpRequest& request) {
  return download_response(whole_member(game, Parameters(request.target, {"id", "entry"})).bytes);
}

HttpResponse send_picture(ServedGame& game, const HttpRequest& request) {
  const Parameters parameters(request.target, {"id", "entry", "side"});
  const auto side = parameters.number("side", longest_picture_side).value_or(longest_picture_side);
  Picture picture = read_picture(whole_member(game, parameters).bytes, side);
  HttpResponse response = download_response(std::move(picture.bytes));
  response.headers.emplace_back(
      "X-Picture", fmt::format("{} {} {}", picture.format, picture.width, picture.height));
  return response;
}

}  // namespace

std::vector<Route> member_routes() {
  return {
      {"GET", "member", answer_member},
      {"GET", "bytes", send_bytes},
      {"GET", "picture", send_picture},
  };
}

}  // namespace unhash

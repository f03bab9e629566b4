#include "service/page_files.h"

#include "reports/web_files.h"

namespace unhash {
namespace {

HttpResponse page_response(std::string_view name, std::string_view contents) {
  const std::string_view type = name.ends_with(".js")    ? "text/javascript; charset=utf-8"
                                : name.ends_with(".css") ? "text/css; charset=utf-8"
                                                         : "text/html; charset=utf-8";
  return {200,
          type,
          std::string(contents),
          {{"Content-Security-Policy",
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
            "media-src blob:; connect-src 'self'; base-uri 'none'; form-action 'none'; "
            "frame-ancestors 'none'"}}};
}

}  // namespace

std::optional<HttpResponse> page_file(std::string_view path) {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path == "/" ? "index.html" : path.substr(1);
  if (name == "theme.css") return page_response(name, embedded::theme_css());
  for (const embedded::PageFile& file : embedded::page_files()) {
    if (file.name == name) return page_response(name, file.contents);
  }
  return std::nullopt;
}

}  // namespace unhash

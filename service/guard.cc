#include "service/guard.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>

#include "base/text.h"
#include "base/units.h"

namespace unhash {
namespace {

// Any port will do, since a tunnel may change it.
std::string_view without_port(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  const bool has_port =
      colon != std::string_view::npos && parse_integer<std::uint16_t>(host.substr(colon + 1));
  return has_port ? host.substr(0, colon) : host;
}

bool is_ip_address(std::string_view host) {
  if (host.starts_with('[')) return host.ends_with(']');
  const std::vector<std::string_view> parts = split(host, '.');
  return parts.size() == 4 && std::ranges::all_of(parts, [](std::string_view part) {
           return parse_integer<std::uint8_t>(part).has_value();
         });
}

// Takes as long wherever the first difference lies.
bool same_secret(std::string_view given, std::string_view secret) {
  unsigned differences = given.size() == secret.size() ? 0 : 1;
  for (std::size_t i = 0; i < std::min(given.size(), secret.size()); ++i) {
    differences |= given[i] ^ secret[i];
  }
  return differences == 0;
}

}  // namespace

void Guard::check_source(const HttpRequest& request) const {
  const std::string host = to_lower(request.host);
  const std::string_view name = without_port(host);
  const bool own_address =
      is_ip_address(name) && (!on_loopback || name.starts_with("127.") || name == "[::1]");
  const auto allows = [&](const std::string& allowed) { return to_lower(allowed) == name; };
  if (name != "localhost" && !own_address && std::ranges::none_of(host_names, allows)) {
    throw HttpError(
        403,
        fmt::format("Host '{}' is not this server; the `allow-host` option adds a name", host));
  }
  const std::string origin = to_lower(request.origin.value_or("http://" + host));
  if (origin != "http://" + host && origin != "https://" + host) {
    throw HttpError(403, fmt::format("requests from Origin '{}' are not allowed", origin));
  }
}

bool Guard::has_token(const HttpRequest& request) const {
  constexpr std::string_view scheme = "bearer ";
  const std::string_view given = request.authorization;
  return to_lower(given).starts_with(scheme) &&
         same_secret(trim(given.substr(scheme.size())), token);
}

void Guard::check_token(const HttpRequest& request, bool is_guarded) const {
  // A name in front of loopback is a proxy, and so as good as another address.
  if (!is_guarded && on_loopback && host_names.empty()) return;
  if (!has_token(request)) {
    throw HttpError(401,
                    "this needs the token that `unhash serve` printed when it started, "
                    "as the header 'Authorization: Bearer TOKEN'");
  }
}

std::string random_token() {
  std::random_device source;
  return fmt::format("{:08x}{:08x}{:08x}{:08x}", source(), source(), source(), source());
}

}  // namespace unhash

#include "base/shared_library.h"

#include <fmt/core.h>

#define BOOST_DLL_USE_STD_FS
#include <boost/dll/shared_library.hpp>

#include "base/error.h"
#include "base/platform.h"

namespace unhash {

SharedLibrary::SharedLibrary(const std::filesystem::path& file) : name_(file.string()) {
  namespace mode = boost::dll::load_mode;
  // Windows would first look beside the program, which may lie among a user's downloads.
  constexpr auto search_system32_only = static_cast<mode::type>(0x800);
  const mode::type where = on_windows && !file.has_parent_path()
                               ? mode::search_system_folders | search_system32_only
                               : mode::search_system_folders;
  try {
    library_ = std::make_shared<boost::dll::shared_library>(
        file, where | mode::rtld_now | mode::rtld_local);
  } catch (const std::system_error& error) {
    // Boost wraps the loader's own words, where there are any, in its function's name.
    const std::string text = error.what();
    const std::size_t start = text.find("message: ");
    const std::string cause = start == std::string::npos
                                  ? error.code().message()
                                  : text.substr(start + 9, text.rfind(')') - start - 9);
    throw InputError(fmt::format("{}: cannot load it as a library: {}", name_, cause));
  }
}

void* SharedLibrary::address_of(const char* name) const {
  if (!library_->has(name)) throw InputError(fmt::format("{}: the library has no {}", name_, name));
  return &library_->get<char>(name);
}

}  // namespace unhash

#pragma once

#include <filesystem>
#include <memory>
#include <string>

namespace boost::dll {
class shared_library;  // NOLINT(readability-identifier-naming): the name is Boost's.
}

namespace unhash {

// A shared object or DLL that is loaded while the program runs. Copies keep it loaded.
class SharedLibrary {
 public:
  // A bare file name is sought where the system keeps its libraries. Throws InputError.
  explicit SharedLibrary(const std::filesystem::path& file);

  // Valid while the library is loaded. Throws InputError if there is none of this name.
  template <class Function>
  Function* function(const char* name) const {
    return reinterpret_cast<Function*>(address_of(name));
  }

 private:
  void* address_of(const char* name) const;

  std::string name_;
  std::shared_ptr<boost::dll::shared_library> library_;
};

}  // namespace unhash

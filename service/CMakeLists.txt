unhash_layer(service app)
find_package(ZLIB REQUIRED)
target_link_libraries(unhash_service PRIVATE ZLIB::ZLIB)  # For the checksums of a zip file.

# Each file of the page becomes a function, and embedded::page_files() lists them.
file(GLOB page RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/page CONFIGURE_DEPENDS page/*)
foreach(name IN LISTS page)
  string(MAKE_C_IDENTIFIER page_${name} function)
  unhash_embed(unhash_service ${function} page/${name})
  string(APPEND declarations "std::string_view ${function}();\n")
  string(APPEND rows "{\"${name}\", ${function}()}, ")
endforeach()
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/embedded/page_files.cc CONTENT [[
#include "service/page_files.h"
namespace unhash::embedded {
@declarations@
std::span<const PageFile> page_files() {
  static const PageFile files[] = {@rows@};
  return files;
}
}
]] @ONLY)
target_sources(unhash_service PRIVATE ${PROJECT_BINARY_DIR}/embedded/page_files.cc)

# Writes the bytes of INPUTS to OUTPUT as a C++ function named FUNCTION. See unhash_embed.
# They are aligned because the CUDA driver reads a fatbin in place.
foreach(input IN LISTS INPUTS)
  file(READ ${input} more HEX)
  string(APPEND digits "${more}")
endforeach()
string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${digits}")
file(WRITE ${OUTPUT} "#include <string_view>
namespace unhash::embedded {
std::string_view ${FUNCTION}() {
  alignas(16) static constexpr char bytes[] = \"${bytes}\";
  return {bytes, sizeof bytes - 1};
}
}
")

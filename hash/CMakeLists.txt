unhash_layer(hash base)
# Engines respell whole lists at a time.
target_compile_options(unhash_hash PRIVATE -ftree-vectorize)

# The built-in schemes are embedded as one text, with a form feed after each description.
file(GLOB descriptions CONFIGURE_DEPENDS schemes/*.toml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${descriptions})
string(ASCII 12 form_feed)
foreach(file IN LISTS descriptions)
  file(READ ${file} description)
  string(APPEND schemes "${description}${form_feed}")
endforeach()
file(CONFIGURE OUTPUT schemes.toml CONTENT "@schemes@" @ONLY)
unhash_embed(unhash_hash schemes_toml ${CMAKE_CURRENT_BINARY_DIR}/schemes.toml)

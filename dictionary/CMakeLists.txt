unhash_layer(dictionary base)
pkg_check_modules(divsufsort REQUIRED IMPORTED_TARGET GLOBAL libdivsufsort)
target_link_libraries(unhash_dictionary PRIVATE PkgConfig::divsufsort)

unhash_layer(dictionary base)
pkg_check_modules(divsufsort REQUIRED IMPORTED_TARGET GLOBAL libdivsufsort)
target_link_libraries(unhash_dictionary PRIVATE PkgConfig::divsufsort)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)
target_link_libraries(unhash_dictionary PRIVATE PkgConfig::xxhash)

set(UNHASH_WORD_LIST /usr/share/dict/american-english CACHE FILEPATH "English words, one a line")
unhash_embed(unhash_dictionary english_list ${UNHASH_WORD_LIST})
unhash_embed(unhash_dictionary asset_list asset_words.txt)

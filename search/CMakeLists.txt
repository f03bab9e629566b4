unhash_layer(search storage dictionary)
target_link_libraries(unhash_search PRIVATE PkgConfig::xxhash)

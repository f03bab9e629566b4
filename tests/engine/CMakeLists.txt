unhash_tests(unhash_search PkgConfig::xxhash)

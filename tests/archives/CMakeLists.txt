pkg_check_modules(lzo REQUIRED IMPORTED_TARGET lzo2)
unhash_tests(archive_fixtures PkgConfig::lzo)
add_dependencies(archives_tests unhash)

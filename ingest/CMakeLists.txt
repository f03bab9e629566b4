unhash_layer(ingest storage dictionary)

find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET libdynamite liblz4 libzstd)
target_link_libraries(unhash_ingest PRIVATE
  BZip2::BZip2 LibLZMA::LibLZMA OpenSSL::Crypto PkgConfig::codecs PkgConfig::xxhash ZLIB::ZLIB)
# OpenSSL 3 deprecates the only interface to Blowfish that needs no loadable module.
target_compile_definitions(unhash_ingest PRIVATE OPENSSL_API_COMPAT=10101)

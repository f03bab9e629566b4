unhash_layer(ingest storage dictionary)

find_package(BZip2 REQUIRED)
find_package(LibLZMA REQUIRED)
find_package(OpenSSL 3 REQUIRED COMPONENTS Crypto)
find_package(ZLIB REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET liblz4 libzstd)
target_link_libraries(unhash_ingest PRIVATE
  BZip2::BZip2 LibLZMA::LibLZMA OpenSSL::Crypto PkgConfig::codecs ZLIB::ZLIB)

# scripts/fuzz builds these on demand, and compiles the fuzzer itself with Clang's sanitizers.
add_executable(write_seeds EXCLUDE_FROM_ALL write_seeds.cc)
target_link_libraries(write_seeds PRIVATE archive_fixtures)

unhash_tests(unhash_reports)

# These drive the real program, with Python's own JSON, HTTP, HTML and glob code as oracles.
find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(suite IN ITEMS query verdict report api page)
  add_test(NAME Reports.${suite} COMMAND Python3::Interpreter -B -m unittest -v ${suite}_test
    WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_tests_properties(Reports.${suite} PROPERTIES
    ENVIRONMENT UNHASH_PROGRAM=$<TARGET_FILE:unhash> SKIP_REGULAR_EXPRESSION "OK \\(skipped")
endforeach()

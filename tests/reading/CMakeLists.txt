unhash_tests(archive_fixtures unhash_search)
foreach(suite IN ITEMS rules stored)
  unhash_python_test(Reading.${suite} ${suite}_test)
endforeach()

# An effort gives the same names on every machine.
add_test(NAME Reading.whole-game
  COMMAND ${PROJECT_SOURCE_DIR}/bench/whole-games --program $<TARGET_FILE:unhash>
          --games endless-sky --floor 85 -- --effort 1 --device cpu)
set_tests_properties(Reading.whole-game PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 900)

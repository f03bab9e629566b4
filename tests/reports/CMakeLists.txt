unhash_tests(unhash_service)

# Python's own JSON, HTTP, HTML and glob code are the oracles.
foreach(suite IN ITEMS query verdict report api browsing work page journey)
  unhash_python_test(Reports.${suite} ${suite}_test)
endforeach()

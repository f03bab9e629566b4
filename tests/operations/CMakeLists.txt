foreach(suite IN ITEMS statuses files kills layers nights open json)
  unhash_python_test(Operations.${suite} ${suite}_test)
endforeach()

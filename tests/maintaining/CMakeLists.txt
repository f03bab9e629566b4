foreach(suite IN ITEMS published update undo model share steer rules)
  unhash_python_test(Maintaining.${suite} ${suite}_test)
endforeach()

foreach(suite IN ITEMS published forms own_list patch update undo model share steer rules)
  unhash_python_test(Maintaining.${suite} ${suite}_test)
endforeach()

if(UNHASH_LIBRARY)
  foreach(suite IN ITEMS module docs c)
    unhash_python_test(Library.${suite} ${suite}_test)
    set_property(TEST Library.${suite} APPEND PROPERTY ENVIRONMENT
      UNHASH_LIBRARY=$<TARGET_FILE:unhash_library> UNHASH_EXAMPLE=${PROJECT_BINARY_DIR}/example
      PYTHONPATH=${PROJECT_SOURCE_DIR}/library/python)
  endforeach()
endif()

unhash_tests(unhash_search)

# Floors on right and ceilings on wrong, at an effort that gives the same names on every machine.
foreach(game astral-chain cod-animations lol-client sekiro sine-mora)
  add_test(NAME Recall.${game}
    COMMAND ${PROJECT_SOURCE_DIR}/bench/recall --program $<TARGET_FILE:unhash> --games ${game}
            --floors ${CMAKE_CURRENT_SOURCE_DIR}/floors.json -- --effort 1 --device cpu)
  set_tests_properties(Recall.${game} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

unhash_tests(unhash_search)

# Floors on right and ceilings on wrong, at an effort that gives the same names on every machine.
function(recall_test name effort)
  add_test(NAME Recall.${name}
    COMMAND ${PROJECT_SOURCE_DIR}/bench/recall --program $<TARGET_FILE:unhash> ${ARGN}
            --floors ${CMAKE_CURRENT_SOURCE_DIR}/floors.json -- --effort ${effort} --device cpu)
  set_tests_properties(Recall.${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

foreach(game astral-chain cod-animations dark-souls-3 lol-client osrs samus-returns sekiro sine-mora)
  recall_test(${game} 2 --games ${game})
endforeach()
# At 32 bits this game's names stand or fall as families.
recall_test(cod-animations-wwise 2 --games cod-animations --rehash wwise)

add_test(NAME Recall.precision
  COMMAND ${PROJECT_SOURCE_DIR}/bench/precision --program $<TARGET_FILE:unhash> --half report
          --lists 2 --cold 0 --prior shipped --jobs 1 -- --effort 1)
set_tests_properties(Recall.precision PROPERTIES SKIP_RETURN_CODE 77)

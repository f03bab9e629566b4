# The tests that drive the program, run against unhash.exe under Wine. Only scripts/test-windows
# asks for their configuration.
function(wine_test name folder)
  add_test(NAME Wine.${name} CONFIGURATIONS Wine COMMAND ${ARGN}
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/tests/${folder})
  set(environment UNHASH_PROGRAM=${CMAKE_CURRENT_SOURCE_DIR}/unhash
    UNHASH_LINUX_PROGRAM=$<TARGET_FILE:unhash> PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/operations)
  set_tests_properties(Wine.${name} PROPERTIES ENVIRONMENT "${environment}" LABELS wine
    TIMEOUT 600)
endfunction()

function(wine_python_tests folder)
  foreach(suite IN LISTS ARGN)
    wine_test(${folder}.${suite} ${folder} Python3::Interpreter -B -m unittest -v ${suite}_test)
  endforeach()
endfunction()

# SUITES are run, but for the tests in EXCEPT.
function(wine_google_tests folder)
  cmake_parse_arguments(PARSE_ARGV 1 "" "" "" "SUITES;EXCEPT")
  list(JOIN _EXCEPT : except)
  foreach(suite IN LISTS _SUITES)
    wine_test(${folder}.${suite} ${folder}
      $<TARGET_FILE:${folder}_tests> --gtest_filter=${suite}.*-${except})
    set_tests_properties(Wine.${folder}.${suite} PROPERTIES
      FAIL_REGULAR_EXPRESSION "Running 0 tests")
  endforeach()
endfunction()

wine_python_tests(windows windows wheel)
set_tests_properties(Wine.windows.wheel PROPERTIES SKIP_REGULAR_EXPRESSION "OK \\(skipped")
wine_python_tests(devices devices)
wine_python_tests(operations statuses files kills)
wine_python_tests(maintaining published update undo share steer rules)
wine_python_tests(releases stored)
wine_python_tests(reports query verdict report api)
# Wine shows a Unix link as a link only if it leads to a folder.
wine_google_tests(archives SUITES Extract Harvest Import
  EXCEPT Extract.WritesNothingOutsideItsFolderOrThroughALink)
wine_google_tests(lists SUITES Import Export Learn Lists Names Identify
  EXCEPT Import.WalksAFolderAndSaysWhatItSkipped
         Identify.ExplainsLengthsTopBitsAndFinalZeros)  # Its file nul.csv is a device there.
# Windows has no SIGTERM, and Wine numbers processes in its own way.
wine_google_tests(running SUITES Batch Jobs Search
  EXCEPT Search.ASignalKeepsWhatWasFoundAndTheNextRunCarriesOn Search.OneWritesWhileOthersReadOrWait)
wine_google_tests(install SUITES Completion ManualPage)

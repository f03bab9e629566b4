if(UNHASH_HAVE_CUDA)
  include(driver.cmake)
endif()
unhash_python_test(Devices.stand_in devices_test)
set_property(TEST Devices.stand_in APPEND PROPERTY ENVIRONMENT
  UNHASH_STAND_IN=${PROJECT_BINARY_DIR}/stand-in)
unhash_python_test(Devices.real_card real_card_test)

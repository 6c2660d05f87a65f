# The 32-bit library is tried together with the 64-bit one, which the preset `linux` has built.
add_subdirectory(x11/probes)
add_test(NAME WordSizes.OneLauncherServesBoth
         COMMAND ${CMAKE_CURRENT_LIST_DIR}/word_sizes ${PROJECT_BINARY_DIR}/../linux ${PROJECT_BINARY_DIR})

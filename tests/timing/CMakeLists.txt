target_sources(stereoshim_tests PRIVATE
    codes_test.cpp
    emitter_test.cpp
    fields_test.cpp)
# On Windows, libusb's header brings the system's macros.
set_source_files_properties(emitter_test.cpp TARGET_DIRECTORY stereoshim_tests
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(STEREOSHIM_SANITIZERS)  # A program that links us would need their libraries too.
    return()
endif()

if(WIN32)
    set(cases zip)
else()
    set(cases deb exports fetch_content tarball)
endif()
foreach(case IN LISTS cases)
    add_test(NAME Package.${case} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check ${case} ${PROJECT_BINARY_DIR})
    # Each run of CPack writes to the build folder.
    set_tests_properties(Package.${case} PROPERTIES RESOURCE_LOCK cpack RUN_SERIAL ${tests_share_a_screen})
endforeach()

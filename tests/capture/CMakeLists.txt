target_sources(stereoshim_tests PRIVATE files_test.cpp jpeg_test.cpp pair_loading_test.cpp)
target_link_libraries(stereoshim_tests PRIVATE stereoshim_decoding)

# The files are read back by Pillow and ExifTool, on Linux.
if(WIN32)
    return()
endif()

function(has_pillow result python)
    execute_process(COMMAND ${python} -c "import PIL" RESULT_VARIABLE failed ERROR_QUIET)
    if(failed)
        set(${result} FALSE PARENT_SCOPE)
    endif()
endfunction()
find_program(STEREOSHIM_PYTHON_WITH_PILLOW python3 VALIDATOR has_pillow REQUIRED)

target_sources(stereoshim_tests PRIVATE formats_test.cpp)
target_compile_definitions(stereoshim_tests PRIVATE PILLOW="${STEREOSHIM_PYTHON_WITH_PILLOW}")

# conda-forge's GCC, with the C library of RHEL 8. The first use installs it in build/old-glibc.
cmake_path(SET tools NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/old-glibc)
set(CMAKE_C_COMPILER ${tools}/bin/x86_64-conda-linux-gnu-gcc)
set(CMAKE_CXX_COMPILER ${tools}/bin/x86_64-conda-linux-gnu-g++)
if(NOT EXISTS ${CMAKE_CXX_COMPILER})
    find_program(STEREOSHIM_CONDA NAMES micromamba mamba conda REQUIRED)
    execute_process(
        COMMAND ${STEREOSHIM_CONDA} create --yes --quiet --prefix ${tools} --override-channels
                --channel conda-forge gxx_impl_linux-64=12 sysroot_linux-64=2.28
        COMMAND_ERROR_IS_FATAL ANY)
    # It would have every program look for libraries in that folder.
    file(GLOB specs ${tools}/lib/gcc/*/*/specs)
    file(REMOVE ${specs})
endif()

# X11 and GL come from this machine. Their headers come last, and their own needs are not ours.
set(CMAKE_CXX_FLAGS_INIT "-idirafter /usr/include")
set(CMAKE_C_FLAGS_INIT ${CMAKE_CXX_FLAGS_INIT})
set(link "-static-libstdc++ -static-libgcc -L${tools}/x86_64-conda-linux-gnu/sysroot/usr/lib64"
         "-L/usr/lib/x86_64-linux-gnu -Wl,--allow-shlib-undefined")
list(JOIN link " " CMAKE_EXE_LINKER_FLAGS_INIT)
set(CMAKE_SHARED_LINKER_FLAGS_INIT ${CMAKE_EXE_LINKER_FLAGS_INIT})
cmake_path(SET STEREOSHIM_IMGUI_SOURCE NORMALIZE ${CMAKE_CURRENT_LIST_DIR}/../../build/imgui)

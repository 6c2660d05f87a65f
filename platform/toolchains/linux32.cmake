set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR i686)
set(CMAKE_CXX_COMPILER i686-linux-gnu-g++)
set(CMAKE_INSTALL_LIBDIR lib/i386-linux-gnu CACHE STRING "Apart from the 64-bit libraries")
# Old programs keep the stack aligned to 4 bytes only, and may have files past 2 GB.
set(CMAKE_CXX_FLAGS_INIT "-mstackrealign -D_FILE_OFFSET_BITS=64")

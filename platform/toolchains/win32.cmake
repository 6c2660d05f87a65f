set(CMAKE_SYSTEM_PROCESSOR i686)
include(${CMAKE_CURRENT_LIST_DIR}/mingw.cmake)
# Windows keeps the stack aligned to 4 bytes only.
set(CMAKE_CXX_FLAGS_INIT -mincoming-stack-boundary=2)

# What CPack makes of each build. `make` beside this file makes all the packages.
set(CPACK_PACKAGE_CONTACT "The stereoshim project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY ${PROJECT_DESCRIPTION})
set(CPACK_PACKAGE_DESCRIPTION
    "It gives an unmodified program quad buffers, and shows the two eyes as an\n"
    "anaglyph, on a passive monitor or 3D TV, or through shutter glasses.")
string(JOIN "" CPACK_PACKAGE_DESCRIPTION ${CPACK_PACKAGE_DESCRIPTION})
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_LIST_DIR}/word_sizes.cmake)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

string(TOLOWER stereoshim-${PROJECT_VERSION}-${CMAKE_SYSTEM_NAME} CPACK_PACKAGE_FILE_NAME)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
if(WIN32)
    set(CPACK_GENERATOR ZIP)
elseif(CMAKE_CROSSCOMPILING)
    # Just the library, to install beside the 64-bit package. A 32-bit program brings its own GL.
    set(CPACK_GENERATOR DEB)
    set(CPACK_INSTALL_CMAKE_PROJECTS ${PROJECT_BINARY_DIR} stereoshim preload /)
    set(CPACK_DEBIAN_PACKAGE_NAME stereoshim-32bit)
    set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE i386)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_DEPENDS "stereoshim:amd64 (= ${PROJECT_VERSION})")
else()
    set(CPACK_GENERATOR DEB TGZ)
    set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
    set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libgl-dev, libgmock-dev")
endif()
# These are loaded on use, so dpkg-shlibdeps cannot see them.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_DEPENDS ${CPACK_DEBIAN_PACKAGE_DEPENDS}
       libgl1 libx11-6 libx11-xcb1 libxcb1 libxcb-present0 libxcb-randr0 libxcb-shm0
       libxcb-sync1 libxcb-xfixes0)
if(NOT CMAKE_CROSSCOMPILING)
    set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, libegl1, libusb-1.0-0, xvfb")
endif()
include(CPack)

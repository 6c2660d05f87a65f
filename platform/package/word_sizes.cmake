# CPack reads this for each package. With -D WITH_32_BITS=BUILD, an archive holds that build too.
# It goes in first, so that the 64-bit command takes the place of its own.
if(WITH_32_BITS AND NOT CPACK_GENERATOR STREQUAL "DEB")
    list(PREPEND CPACK_INSTALL_CMAKE_PROJECTS "${WITH_32_BITS}" stereoshim ALL /)
endif()

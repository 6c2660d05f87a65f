add_subdirectory(x11)
add_subdirectory(cli)

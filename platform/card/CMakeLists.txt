# Debian's Dear ImGui is built for its own system alone. Other builds compile the source of that
# package, which `platform/setup imgui` gets.
if(STEREOSHIM_IMGUI_SOURCE)
    set(sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp)
    list(TRANSFORM sources PREPEND ${STEREOSHIM_IMGUI_SOURCE}/)
    add_library(stereoshim_imgui STATIC ${sources})
    set_target_properties(stereoshim_imgui PROPERTIES UNITY_BUILD OFF)
    target_compile_options(stereoshim_imgui PRIVATE -w -O1)
    target_include_directories(stereoshim_imgui SYSTEM PUBLIC ${STEREOSHIM_IMGUI_SOURCE})
    target_link_libraries(stereoshim_imgui PUBLIC $<$<PLATFORM_ID:Windows>:imm32>)
else()
    find_path(STEREOSHIM_IMGUI_HEADERS imgui.h PATH_SUFFIXES imgui REQUIRED)
    find_library(STEREOSHIM_IMGUI_LIBRARY imgui REQUIRED)
    find_library(STEREOSHIM_STB_LIBRARY stb)  # Debian's takes its fonts from there.
    add_library(stereoshim_imgui INTERFACE)
    target_include_directories(stereoshim_imgui SYSTEM INTERFACE ${STEREOSHIM_IMGUI_HEADERS})
    target_link_libraries(stereoshim_imgui INTERFACE ${STEREOSHIM_IMGUI_LIBRARY}
                          $<$<BOOL:${STEREOSHIM_STB_LIBRARY}>:${STEREOSHIM_STB_LIBRARY}>)
endif()

# The card is a quad-buffer program like any other.
add_executable(stereoshim_card
    equipment.cpp
    gui.cpp
    library.cpp
    main.cpp
    molecule.cpp
    pictograms.cpp
    picture_view.cpp
    self_test.cpp
    setup.cpp
    trials.cpp
    viewer.cpp)
target_link_libraries(stereoshim_card PRIVATE
    stereoshim_decoding stereoshim_devices stereoshim_imgui stereoshim_os stereoshim_requests
    stereoshim_tool)
if(WIN32)
    target_sources(stereoshim_card PRIVATE window_win32.cpp)
    target_link_libraries(stereoshim_card PRIVATE opengl32 gdi32)
else()
    target_sources(stereoshim_card PRIVATE window_x11.cpp)
    target_link_libraries(stereoshim_card PRIVATE GL X11)
    install(FILES stereoshim-setup.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
    install(FILES stereoshim.svg DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
endif()
# The system's headers bring macros that the portable sources must not meet.
set_source_files_properties(window_win32.cpp window_x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
set_target_properties(stereoshim_card PROPERTIES
    OUTPUT_NAME stereoshim-card
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES})
add_dependencies(stereoshim_cli stereoshim_card)

find_file(STEREOSHIM_FONT DejaVuSans.ttf PATHS /usr/share/fonts
          PATH_SUFFIXES truetype/dejavu dejavu-sans-fonts dejavu TTF NO_CMAKE_FIND_ROOT_PATH REQUIRED)
configure_file(${STEREOSHIM_FONT} ${PROJECT_BINARY_DIR}/${STEREOSHIM_LIBRARIES}/DejaVuSans.ttf COPYONLY)
install(TARGETS stereoshim_card DESTINATION ${STEREOSHIM_LIBRARIES})
install(FILES ${STEREOSHIM_FONT} DESTINATION ${STEREOSHIM_LIBRARIES})
foreach(package IN ITEMS fonts-dejavu-core libimgui-dev)
    install(FILES /usr/share/doc/${package}/copyright TYPE DOC RENAME LICENSE-${package} OPTIONAL)
endforeach()

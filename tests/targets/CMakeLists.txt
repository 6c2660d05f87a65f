target_sources(stereoshim_tests PRIVATE
    contexts_test.cpp
    lists_test.cpp
    model_test.cpp
    names_test.cpp
    pixels_test.cpp
    selection_test.cpp
    shaders_test.cpp)

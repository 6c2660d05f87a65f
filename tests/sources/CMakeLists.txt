target_sources(stereoshim_tests PRIVATE
    auto_source_test.cpp
    automatic_test.cpp
    batching_test.cpp
    comfort_test.cpp
    framebuffers_test.cpp
    interlaced_test.cpp
    one_pass_test.cpp
    overlays_test.cpp
    own_matrices_test.cpp
    packed_test.cpp
    reproject_test.cpp
    rerender_test.cpp
    role_test.cpp
    test_scene.cpp)

add_executable(gltf_test gltf_test.c)
target_link_libraries(gltf_test PRIVATE test_support inbetween_gltf)
add_test(NAME gltf_test COMMAND gltf_test)

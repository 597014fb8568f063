add_executable(golden main.c models.c scene.c)
target_link_libraries(golden PRIVATE inbetween)
target_compile_definitions(golden PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
add_test(NAME golden COMMAND golden)

add_executable(golden arrays.c crowds.c ik.c layers.c main.c models.c retargeting.c scene.c)
target_link_libraries(golden PRIVATE inbetween)
target_compile_definitions(golden PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
add_test(NAME golden COMMAND golden)

# A DLL has a list of exports of its own, and has to lie beside the program.
if(WIN32 AND INBETWEEN_SHARED)
  get_target_property(sources golden SOURCES)
  add_executable(golden_dll ${sources})
  target_link_libraries(golden_dll PRIVATE inbetween_shared)
  target_compile_definitions(golden_dll PRIVATE TESTS_DIR="${PROJECT_SOURCE_DIR}/tests")
  set_target_properties(golden_dll PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
  add_test(NAME golden_dll COMMAND golden_dll)
  # Wine's first run makes its prefix, and a second that starts meanwhile fails.
  set_tests_properties(golden golden_dll PROPERTIES RESOURCE_LOCK wine)
endif()

find_package(PkgConfig REQUIRED)
pkg_check_modules(cli_libraries REQUIRED IMPORTED_TARGET jansson libxml-2.0 gumbo zlib icu-uc)

# Everything but main() is a library, so that tests and fuzzers can link the readers.
file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM cli_sources ${CMAKE_CURRENT_SOURCE_DIR}/main.c)
add_library(inbetween_commands STATIC ${cli_sources})
target_include_directories(inbetween_commands PUBLIC . ../gltf)
target_compile_definitions(inbetween_commands PUBLIC _XOPEN_SOURCE=700)
target_link_libraries(inbetween_commands PUBLIC inbetween_gltf PkgConfig::cli_libraries m)

add_executable(inbetween_cli main.c)
target_link_libraries(inbetween_cli PRIVATE inbetween_commands)
set_target_properties(inbetween_cli PROPERTIES OUTPUT_NAME inbetween
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

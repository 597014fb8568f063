cmake_minimum_required(VERSION 3.16)

file(STRINGS include/inbetween/base.h version REGEX "#define INB_VERSION ")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(inbetween VERSION ${version} LANGUAGES C
        DESCRIPTION "Keyframes and tweens, with the same numbers on every platform")

string(COMPARE EQUAL "${CMAKE_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}" top_level)
option(INBETWEEN_SHARED "Build the shared library as well as the static one" ON)
option(INBETWEEN_INSTALL "Add the install rules" ${top_level})
option(INBETWEEN_GLTF "Build the library that loads glTF models (needs jansson and meshoptimizer)" OFF)
option(INBETWEEN_CLI "Build the inbetween command, and that library (needs jansson, meshoptimizer, libxml2, gumbo, zlib and ICU)" OFF)
option(INBETWEEN_TESTS "Build the C tests (needs cmocka and jansson)" OFF)
option(INBETWEEN_FUZZ "Build the fuzzers (needs clang and INBETWEEN_CLI)" OFF)
option(INBETWEEN_WERROR "Treat warnings as errors" OFF)
set(INBETWEEN_SANITIZE "" CACHE STRING "Sanitizers to build with, as for -fsanitize=")

if(top_level AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
include(GNUInstallDirs)
include(cmake/flags.cmake)

# Compiled once, for both libraries.
file(GLOB_RECURSE engine_sources CONFIGURE_DEPENDS src/*.c)
add_library(inbetween_objects OBJECT ${engine_sources})
target_include_directories(inbetween_objects PRIVATE include src)
set_target_properties(inbetween_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)
# Debug and sanitized builds check the world's invariants after each step.
target_compile_definitions(inbetween_objects PRIVATE $<$<CONFIG:Debug>:INB_VALIDATE>)
if(INBETWEEN_SANITIZE)
  target_compile_definitions(inbetween_objects PRIVATE INB_VALIDATE)
endif()
# Tests of growth count the engine's work.
if(INBETWEEN_TESTS AND NOT INBETWEEN_SANITIZE STREQUAL thread)
  target_compile_definitions(inbetween_objects PRIVATE INB_COUNT_VISITS)
endif()
# Lets one public function inline another, as it would in a static build.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
  target_compile_options(inbetween_objects PRIVATE -fno-semantic-interposition)
endif()
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64|amd64")
  set_source_files_properties(src/value/kernels/avx2.c src/bulk/kernels/avx2.c
                              src/pose/kernels/avx2.c
                              PROPERTIES COMPILE_OPTIONS -mavx2)
  # GCC does not align a Windows stack to 32 bytes, yet spills AVX registers as if it had.
  if(WIN32 AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(inbetween_objects PRIVATE -Wa,-muse-unaligned-vector-move)
  endif()
endif()

# Adds the target `name`, which other projects know as inbetween::<public_name>.
function(inbetween_add_library name kind public_name)
  add_library(${name} ${kind} $<TARGET_OBJECTS:inbetween_objects>)
  add_library(inbetween::${public_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME inbetween EXPORT_NAME ${public_name})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
endfunction()

inbetween_add_library(inbetween STATIC inbetween)
if(INBETWEEN_SHARED)
  inbetween_add_library(inbetween_shared SHARED shared)
  set_target_properties(inbetween_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  if(WIN32)
    include(cmake/exports.cmake)
    inbetween_export_from_dll(inbetween_shared ${PROJECT_SOURCE_DIR}/include)
  endif()
endif()

if(INBETWEEN_GLTF OR INBETWEEN_CLI)
  add_subdirectory(gltf)
endif()
if(INBETWEEN_CLI)
  add_subdirectory(cli)
endif()
if(INBETWEEN_TESTS)
  enable_testing()
  add_subdirectory(tests/golden)
  # The others need cmocka built for the target.
  if(NOT CMAKE_CROSSCOMPILING)
    add_subdirectory(tests/c)
    if(TARGET inbetween_gltf)
      add_subdirectory(tests/gltf)
    endif()
  endif()
endif()
if(INBETWEEN_FUZZ)
  add_subdirectory(tests/fuzz)
endif()
if(INBETWEEN_INSTALL)
  include(cmake/install.cmake)
endif()

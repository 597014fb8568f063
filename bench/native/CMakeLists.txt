# A project of its own, which bench/run.mjs builds. The baseline gets the engine's own flags.
cmake_minimum_required(VERSION 3.16)
project(inbetween_bench LANGUAGES C)

set(INBETWEEN_SHARED OFF CACHE BOOL "")
add_subdirectory(../.. engine)
include(../../cmake/flags.cmake)

add_executable(contender main.c engine.c general.c ik.c long_clip.c memory.c models.c
               plain.c workloads.c)
target_compile_definitions(contender PRIVATE _XOPEN_SOURCE=700)
target_link_libraries(contender PRIVATE inbetween::inbetween m)

set(OZZ "" CACHE PATH "The prefix under which ozz-animation is installed, to measure against it")
if(OZZ)
  enable_language(CXX)
  add_subdirectory(ozz)
endif()

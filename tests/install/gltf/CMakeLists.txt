cmake_minimum_required(VERSION 3.16)
project(poses LANGUAGES C)

find_package(inbetween REQUIRED)
foreach(library gltf gltf_shared)
  add_executable(poses_${library} poses.c)
  target_link_libraries(poses_${library} PRIVATE inbetween::${library})
endforeach()

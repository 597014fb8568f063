# The ozz-animation contender. It links to the libraries that are installed under the prefix OZZ.
set(missing "OZZ is \"${OZZ}\", but ozz-animation is not installed under that prefix")
if(NOT EXISTS "${OZZ}/include/ozz/animation/runtime/sampling_job.h")
  message(FATAL_ERROR "${missing}: its headers are not in include/ozz.")
endif()

# Our adapter is C++, so it gets none of the engine's C flags.
set_directory_properties(PROPERTIES COMPILE_OPTIONS "")
add_library(ozz_poser STATIC ik.cc poser.cc)
target_compile_features(ozz_poser PRIVATE cxx_std_17)
target_include_directories(ozz_poser PRIVATE ../../../include)
target_include_directories(ozz_poser SYSTEM PRIVATE "${OZZ}/include")
target_compile_definitions(ozz_poser INTERFACE WITH_OZZ)
target_link_libraries(contender PRIVATE ozz_poser)

foreach(name ozz_animation_offline ozz_animation ozz_base)
  # Search again each time, because OZZ may have changed. A release library's name may end in _r.
  unset(ozz_library CACHE)
  find_library(ozz_library NAMES ${name}_r ${name} PATHS "${OZZ}" PATH_SUFFIXES lib lib64 NO_DEFAULT_PATH)
  if(NOT ozz_library)
    message(FATAL_ERROR "${missing}: the release library ${name} is not in lib or lib64.")
  endif()
  target_link_libraries(ozz_poser PRIVATE "${ozz_library}")
endforeach()

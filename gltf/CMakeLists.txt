find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED jansson>=2.11)
# meshoptimizer has no pkg-config file.
find_path(meshoptimizer_INCLUDE_DIR meshoptimizer.h REQUIRED)
find_library(meshoptimizer_LIBRARY meshoptimizer REQUIRED)
set(meshoptimizer_link ${meshoptimizer_LIBRARY})
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  # native/meshopt.c has only weak references, for which the linker would drop the library.
  set(meshoptimizer_link -Wl,--push-state,--no-as-needed ${meshoptimizer_LIBRARY} -Wl,--pop-state)
endif()

file(GLOB gltf_sources CONFIGURE_DEPENDS reader/*.c native/*.c)
add_library(inbetween_gltf_objects OBJECT ${gltf_sources})
target_include_directories(inbetween_gltf_objects PRIVATE . include ../include ../src)
target_include_directories(inbetween_gltf_objects SYSTEM PRIVATE ${jansson_INCLUDE_DIRS}
                           ${meshoptimizer_INCLUDE_DIR})
set_target_properties(inbetween_gltf_objects PROPERTIES POSITION_INDEPENDENT_CODE ON
                      C_VISIBILITY_PRESET hidden)

# Adds the target `name`, which other projects know as inbetween::<public_name>.
function(inbetween_add_gltf name kind public_name engine)
  add_library(${name} ${kind} $<TARGET_OBJECTS:inbetween_gltf_objects>)
  add_library(inbetween::${public_name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME inbetween-gltf EXPORT_NAME ${public_name})
  target_include_directories(${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
  target_link_libraries(${name} PUBLIC ${engine}
                        PRIVATE ${jansson_LINK_LIBRARIES} ${meshoptimizer_link})
endfunction()

inbetween_add_gltf(inbetween_gltf STATIC gltf inbetween)
if(INBETWEEN_SHARED)
  inbetween_add_gltf(inbetween_gltf_shared SHARED gltf_shared inbetween_shared)
  # The shared engine hides these helpers.
  target_sources(inbetween_gltf_shared PRIVATE ../src/base/support.c)
  target_include_directories(inbetween_gltf_shared PRIVATE ../src)
  set_target_properties(inbetween_gltf_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
                        C_VISIBILITY_PRESET hidden INSTALL_RPATH $ORIGIN)
endif()

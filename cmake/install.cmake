include(CMakePackageConfigHelpers)

install(DIRECTORY include/inbetween TYPE INCLUDE)
install(TARGETS inbetween EXPORT inbetween)
if(INBETWEEN_SHARED)
  install(TARGETS inbetween_shared EXPORT inbetween)
endif()
if(INBETWEEN_CLI)
  install(TARGETS inbetween_cli)
endif()

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/inbetween)
install(EXPORT inbetween NAMESPACE inbetween:: FILE inbetweenConfig.cmake
        DESTINATION ${package_dir})
write_basic_package_version_file(inbetweenConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(FILES ${PROJECT_BINARY_DIR}/inbetweenConfigVersion.cmake DESTINATION ${package_dir})

# Paths start from the .pc file's own place, so that it holds under `cmake --install --prefix`.
file(RELATIVE_PATH libdir_to_includedir ${CMAKE_INSTALL_FULL_LIBDIR}
     ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/inbetween.pc.in inbetween.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/inbetween.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(TARGET inbetween_gltf)
  install(DIRECTORY gltf/include/inbetween-gltf TYPE INCLUDE)
  install(TARGETS inbetween_gltf EXPORT inbetween)
  if(INBETWEEN_SHARED)
    install(TARGETS inbetween_gltf_shared EXPORT inbetween)
  endif()
  configure_file(cmake/inbetween-gltf.pc.in inbetween-gltf.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/inbetween-gltf.pc
          DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endif()

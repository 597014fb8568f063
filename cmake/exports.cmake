# Has a DLL export the functions that the headers under `folder` declare. A dllexport in the headers
# would also be in the static library, and so in whatever that is linked into.
function(inbetween_export_from_dll target folder)
  file(GLOB headers CONFIGURE_DEPENDS ${folder}/inbetween/*.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(lines "EXPORTS\n")
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "\nINB_(API|DEFAULTS) [^(;]*\\(" declarations "${text}")
    foreach(declaration ${declarations})
      string(REGEX MATCH "(inb_[a-z0-9_]+)\\($" name "${declaration}")
      string(APPEND lines "${CMAKE_MATCH_1}\n")
    endforeach()
  endforeach()
  file(GENERATE OUTPUT ${target}.def CONTENT "${lines}")
  target_sources(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/${target}.def)
  # So that it needs no other DLL beside it.
  target_link_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU>:-static-libgcc>)
endfunction()

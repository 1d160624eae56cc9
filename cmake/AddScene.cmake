# The function keeps these policies, whatever its caller's are.
cmake_policy(VERSION 3.25)

# gltfaim_add_scene(<target> SCENE <file> RULES <file>... OUTPUT <file>
#                   [OPTIONS <argument>...] [EXCLUDE_FROM_ALL])
#
# Adds a target that runs `gltfaim apply` when the scene, one of its buffers or images, a rule file
# or the program has changed. OUTPUT is relative to the current binary folder. Other paths are
# relative to the current source folder, where the program runs.
function(gltfaim_add_scene target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "EXCLUDE_FROM_ALL" "SCENE;OUTPUT" "RULES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "gltfaim_add_scene(${target}): unexpected '${arg_UNPARSED_ARGUMENTS}'")
  endif()
  foreach(keyword IN ITEMS SCENE RULES OUTPUT)
    if("${arg_${keyword}}" STREQUAL "")
      message(FATAL_ERROR "gltfaim_add_scene(${target}): ${keyword} needs a file")
    endif()
  endforeach()

  cmake_path(ABSOLUTE_PATH arg_SCENE NORMALIZE OUTPUT_VARIABLE scene)
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}"
    NORMALIZE OUTPUT_VARIABLE output)
  set(rule_files "")
  foreach(file IN LISTS arg_RULES)
    cmake_path(ABSOLUTE_PATH file NORMALIZE)
    list(APPEND rule_files "${file}")
  endforeach()
  list(TRANSFORM rule_files PREPEND "--rules=" OUTPUT_VARIABLE rule_flags)
  set(depfile "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.d")

  # The Makefile generators add each new depfile to a cache of the old ones, so a texture that has
  # since been deleted would keep the scene out of date for ever.
  set(forget_old_dependencies "")
  if(CMAKE_GENERATOR MATCHES "Makefiles")
    set(forget_old_dependencies COMMAND "${CMAKE_COMMAND}" -E rm -f
      "${CMAKE_CURRENT_BINARY_DIR}/CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()

  # gltfaim leaves an identical output untouched. Without a new time stamp, Make would repeat this
  # step on every build, and later steps would miss a change to a texture beside the output.
  add_custom_command(OUTPUT "${output}"
    COMMAND gltfaim::tool apply "${scene}" ${rule_flags} --output "${output}"
            --depfile "${depfile}" ${arg_OPTIONS}
    COMMAND "${CMAKE_COMMAND}" -E touch_nocreate "${output}"
    ${forget_old_dependencies}
    DEPENDS gltfaim::tool "${scene}" ${rule_files}
    DEPFILE "${depfile}"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Aiming ${arg_OUTPUT}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${output}")
  if(arg_EXCLUDE_FROM_ALL)
    set_target_properties(${target} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
endfunction()

# find_package(kernelcc): the imported targets, and kernelcc_add_kernels().
# share/doc/kernelcc/build-systems.md describes them.

if(CMAKE_VERSION VERSION_LESS 3.20)
  set(kernelcc_FOUND FALSE)
  set(kernelcc_NOT_FOUND_MESSAGE "kernelcc needs CMake 3.20 or later")
  return()
endif()
cmake_policy(VERSION 3.20...3.25)
include("${CMAKE_CURRENT_LIST_DIR}/kernelcc-targets.cmake")

# Compiles each of arg_SOURCES on its own, so that a change rebuilds only those
# that it reaches. Sets `objects`.
function(_kernelcc_compile folder target)
  set(options ${arg_OPTIONS})
  list(FILTER options EXCLUDE REGEX "^(--kernel=|--report|-S$)") # Those of linking.
  list(TRANSFORM arg_DEFINITIONS PREPEND -D)
  list(APPEND options ${arg_DEFINITIONS})
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    if(NOT include MATCHES "^\\$<")
      cmake_path(ABSOLUTE_PATH include NORMALIZE)
    endif()
    list(APPEND options "-I${include}")
  endforeach()

  set(objects "")
  foreach(source IN LISTS arg_SOURCES)
    get_source_file_property(path "${source}" LOCATION)
    cmake_path(GET path FILENAME file)
    # Two sources may differ only in their folders.
    list(LENGTH objects number)
    set(object "${folder}/${number}-${file}.bc")
    add_custom_command(OUTPUT "${object}"
      COMMAND "${CMAKE_COMMAND}" -E make_directory "${folder}"
      COMMAND kernelcc::kernelcc -target "${target}" ${options} -c "${path}" -o "${object}"
        -MF "${object}.d"
      DEPENDS "${path}" "$<TARGET_FILE:kernelcc::kernelcc>" DEPFILE "${object}.d"
      COMMENT "Compiling ${source} for ${label}" VERBATIM)
    list(APPEND objects "${object}")
  endforeach()
  set(objects "${objects}" PARENT_SCOPE)
endfunction()

# Links `objects` into one module, and appends it to `modules`.
function(_kernelcc_link folder target emit)
  set(extension_spirv spv)
  set(extension_llvm bc)
  set(extension_visa visaasm)
  set(extension_asm asm)
  set(extension_zebin zebin)
  if(NOT DEFINED extension_${emit})
    message(FATAL_ERROR "kernelcc_add_kernels: EMIT takes spirv, llvm, visa, asm or zebin, not '${emit}'")
  endif()
  set(module "${CMAKE_CURRENT_BINARY_DIR}/${name}.${label}.${extension_${emit}}")
  set(outputs "${module}" "${module}.json")
  set(options ${arg_OPTIONS} "--reflect=${module}.json")
  if(arg_EMBED)
    string(REGEX REPLACE "_spirv$" "" stem "${name}_${label}_${emit}")
    string(MAKE_C_IDENTIFIER "${stem}" stem)
    list(APPEND outputs "${folder}/${stem}.h")
    list(APPEND options "--embed=${folder}/${stem}.h")
  endif()
  add_custom_command(OUTPUT ${outputs}
    COMMAND kernelcc::kernelcc -target "${target}" "--emit=${emit}" ${options}
      -x ir ${objects} -o "${module}"
    DEPENDS ${objects} COMMENT "Linking ${name}.${label}.${extension_${emit}}" VERBATIM)
  set(modules ${modules} "${module}" PARENT_SCOPE)
endfunction()

function(kernelcc_add_kernels name)
  cmake_parse_arguments(PARSE_ARGV 1 arg EMBED ""
    "SOURCES;TARGETS;EMIT;DEFINITIONS;INCLUDE_DIRECTORIES;OPTIONS")
  if(DEFINED arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "kernelcc_add_kernels: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT arg_SOURCES OR NOT arg_TARGETS)
    message(FATAL_ERROR "kernelcc_add_kernels: ${name} needs SOURCES and TARGETS")
  elseif(NOT arg_EMIT)
    set(arg_EMIT spirv)
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/${name}.kernelcc")
  set(modules "")
  foreach(target IN LISTS arg_TARGETS)
    set(label "${target}")
    if(target MATCHES "/|\\.[yY][aA]?[mM][lL]$")
      cmake_path(ABSOLUTE_PATH target NORMALIZE)
      cmake_path(GET target STEM LAST_ONLY label)
    endif()
    _kernelcc_compile("${folder}/${label}" "${target}")
    foreach(emit IN LISTS arg_EMIT)
      _kernelcc_link("${folder}" "${target}" "${emit}")
    endforeach()
  endforeach()

  add_library(${name} INTERFACE ${modules})
  if(arg_EMBED)
    target_include_directories(${name} INTERFACE "$<BUILD_INTERFACE:${folder}>")
  endif()
  set_target_properties(${name} PROPERTIES KERNELCC_MODULES "${modules}")
endfunction()

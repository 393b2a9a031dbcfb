# What `cmake --install` and CPack lay out. The folders are fixed, because the
# installed files find each other by relative paths.
include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME kernelcc)
set(package lib/cmake/kernelcc)

install(TARGETS kernelcc kernelcc-opt kernelcc-run kernelcc-library kernelcc-plugin
  EXPORT kernelcc RUNTIME DESTINATION bin LIBRARY DESTINATION lib INCLUDES DESTINATION include)
install(FILES "${PROJECT_BINARY_DIR}/bin/kernelcc-clspv" DESTINATION bin)
install(FILES ../driver/library/kernelcc.h DESTINATION include)

# kernelcc has these built in. The copies are for people and editors to read.
file(GLOB targets CONFIGURE_DEPENDS ../target/*.yaml)
file(GLOB headers CONFIGURE_DEPENDS ../frontend-hooks/include/*.h)
install(FILES ${targets} DESTINATION share/kernelcc/targets)
install(FILES ${headers} "${KERNELCC_CLANG_HEADERS}/opencl-c-base.h"
  DESTINATION share/kernelcc/include)
install(DIRECTORY ../docs/ ../examples DESTINATION share/doc/kernelcc)
install(FILES ../LICENSE DESTINATION share/doc/kernelcc RENAME copyright)

# Links to the outside tools that this build found, which may not be on PATH.
# They only suit this machine, so packages leave them out.
foreach(tool llvm-spirv-19 spirv-dis)
  if(KERNELCC_${tool})
    install(FILES "${PROJECT_BINARY_DIR}/bin/${tool}" DESTINATION libexec/kernelcc
      COMPONENT tool-links)
  endif()
endforeach()

write_basic_package_version_file(kernelcc-config-version.cmake
  COMPATIBILITY SameMinorVersion)
configure_file(kernelcc.pc.in kernelcc.pc @ONLY)
install(EXPORT kernelcc NAMESPACE kernelcc:: FILE kernelcc-targets.cmake DESTINATION ${package})
install(FILES kernelcc-config.cmake "${CMAKE_CURRENT_BINARY_DIR}/kernelcc-config-version.cmake"
  DESTINATION ${package})
install(FILES "${CMAKE_CURRENT_BINARY_DIR}/kernelcc.pc" DESTINATION lib/pkgconfig)

set(manual "${CMAKE_CURRENT_BINARY_DIR}/kernelcc.1")
add_custom_command(OUTPUT "${manual}" DEPENDS kernelcc ManPage.cmake kernelcc.1.in VERBATIM
  COMMAND "${CMAKE_COMMAND}" "-Dprogram=$<TARGET_FILE:kernelcc>" "-Doutput=${manual}"
    "-Dversion=${PROJECT_VERSION}" -P "${CMAKE_CURRENT_SOURCE_DIR}/ManPage.cmake")
add_custom_target(kernelcc-manual ALL DEPENDS "${manual}")
install(FILES "${manual}" DESTINATION share/man/man1)
install(FILES completion.sh DESTINATION share/bash-completion/completions RENAME kernelcc)

set(CPACK_GENERATOR DEB TZST)
set(CPACK_INSTALL_CMAKE_PROJECTS "${PROJECT_BINARY_DIR};kernelcc;kernelcc;/")
set(CPACK_PACKAGE_CONTACT "The kernelcc authors")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE zstd)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-spirv-19, libigc-tools, spirv-tools")
include(CPack)

add_library(kernelcc-plugin MODULE Plugin.cpp)
# Our archives are named by file to leave out the static LLVM that they ask
# for: a plug-in must share its host's.
foreach(part kernelcc-target kernelcc-builtins kernelcc-passes)
  add_dependencies(kernelcc-plugin ${part})
  target_link_libraries(kernelcc-plugin PRIVATE "$<TARGET_FILE:${part}>")
endforeach()
target_link_libraries(kernelcc-plugin PRIVATE LLVM ${CMAKE_DL_LIBS})
target_link_options(kernelcc-plugin PRIVATE LINKER:-z,defs)
set_target_properties(kernelcc-plugin PROPERTIES PREFIX "" EXPORT_NAME plugin
  LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")

file(GLOB headers CONFIGURE_DEPENDS include/*.h)
kernelcc_embed(embedded builtinHeaders ${headers} "${KERNELCC_CLANG_HEADERS}/opencl-c-base.h")

# Clang's own CMake package insists on files that distributions ship apart.
foreach(name CodeGen Frontend Driver Parse Serialization Sema APINotes Edit
    Analysis ASTMatchers AST Lex Basic Support)
  find_library(KERNELCC_CLANG_${name} libclang${name}.a HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
  list(APPEND clang_libraries "${KERNELCC_CLANG_${name}}")
endforeach()

kernelcc_library(kernelcc-frontend SOURCES ${embedded} LINK ${clang_libraries}
  LLVM coverage frontenddriver frontendhlsl frontendopenmp option passes windowsdriver)

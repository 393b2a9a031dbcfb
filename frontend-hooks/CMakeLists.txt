file(GLOB_RECURSE headers CONFIGURE_DEPENDS include/*.h include/*.hpp)
kernelcc_embed(embedded builtinHeaders ${headers} "${KERNELCC_CLANG_HEADERS}/opencl-c-base.h")

# The part of the C library that comes with a compiler, for SYCL's host code.
set(patterns __std*.h std*.h float.h inttypes.h iso646.h limits.h)
list(TRANSFORM patterns PREPEND "${KERNELCC_CLANG_HEADERS}/")
file(GLOB c_headers ${patterns})
kernelcc_embed(embedded_c compilerHeaders ${c_headers})

# Clang's own CMake package insists on files that distributions ship apart.
foreach(name CodeGen Frontend Driver Parse Serialization Sema APINotes Edit
    Analysis ASTMatchers AST Lex Basic Support)
  find_library(KERNELCC_CLANG_${name} libclang${name}.a HINTS "${LLVM_LIBRARY_DIR}" REQUIRED)
  list(APPEND clang_libraries "${KERNELCC_CLANG_${name}}")
endforeach()

kernelcc_library(kernelcc-frontend SOURCES ${embedded} ${embedded_c} LINK ${clang_libraries}
  LLVM coverage frontenddriver frontendhlsl frontendopenmp option passes windowsdriver)

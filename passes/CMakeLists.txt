file(GLOB topics CONFIGURE_DEPENDS */*.cpp)
kernelcc_library(kernelcc-passes SOURCES ${topics} LLVM passes demangle)

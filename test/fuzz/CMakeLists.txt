# Without libFuzzer, a harness runs once on each file that it is given.
function(kernelcc_fuzzer name library)
  add_executable(fuzz-${name} ${ARGN} $<$<NOT:$<CONFIG:Sanitize>>:Replay.cpp>)
  target_link_libraries(fuzz-${name} PRIVATE ${library})
  target_link_options(fuzz-${name} PRIVATE $<$<CONFIG:Sanitize>:-fsanitize=fuzzer>)
endfunction()

kernelcc_fuzzer(target-file kernelcc-target TargetFile.cpp)
kernelcc_fuzzer(launch-file kernelcc-runner-tool LaunchFile.cpp)
kernelcc_fuzzer(reflection kernelcc-runner-tool Reflection.cpp)
kernelcc_fuzzer(visa kernelcc-runner-tool Visa.cpp Simulate.cpp)
kernelcc_fuzzer(zebin kernelcc-runner-tool Zebin.cpp Simulate.cpp)

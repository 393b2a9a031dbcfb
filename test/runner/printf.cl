// On Vulkan the host formats what a kernel prints.

// RUN: %kernelcc %s -target vulkan -o %t.spv
// RUN: kernelcc-run %t.spv formats int:-2 float:1.5 'int[1]' \
// RUN:   | FileCheck --match-full-lines --strict-whitespace %s
kernel void formats(int i, float f, global int *after) {
  // CHECK:-2|4294967294|  -2|-002|fffffffe|0xfe|65534|A|100%
  printf("%d|%u|%4i|%04d|%x|%#hhx|%hu|%c|100%%\n", i, i, i, i, i, (char)i,
         (short)i, 'C' + i);
  // CHECK-NEXT:1.500000|+1.50e+00|1.5  |0x1.8p+0|-8589934592
  printf("%f|%+.2e|%-5g|%a|%ld\n", f, f, f, f, (long)i * 0x100000000);
  // CHECK-NEXT:-2,1|1.5,2.0,3.0|fffe,1,2,3|  abc|ab
  printf("%v2hhd|%.1v3hlf|%v4hx|%5s|%.2s\n", (char2)(i, 1), (float3)(f, 2, 3),
         (ushort4)(i, 1, 2, 3), "abc", "abc");
  // CHECK-NEXT:after: 1
  *after = 1;
}

// RUN: kernelcc-run %t.spv flood --global 100000 2> %t.err | sort -u \
// RUN:   | FileCheck --check-prefix=FLOOD --implicit-check-not={{.}} %s
// RUN: FileCheck --check-prefix=WARNING %s < %t.err
// FLOOD: 7,7,7,7
// WARNING: warning: the kernel printed more than its buffer of {{[0-9]+}} bytes holds
kernel void flood() { printf("%v4hld\n", (int4)(7)); }

#include <stdio.h>

#ifndef COUNT
#define COUNT int
#endif
typedef struct {
  short first;
  COUNT count;
} HostRange;

#define my_kernels_type_Range HostRange
#include "my-kernels.h"

int main(void) {
  my_kernels_blend_values Values;
  Values.range.count = 1;
  return fwrite(my_kernels_module, my_kernels_module_size, Values.range.count,
                stdout) != 1;
}

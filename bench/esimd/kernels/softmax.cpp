// The softmax of rows of 128.
#include "kernel.h"

KERNEL(softmax, const float *In, float *Out) {
  simd<float, 128> Row(In + thread() * 128);
  Row = exp(Row - hmax<float>(Row));
  block_store(Out + thread() * 128,
              Row * inv(reduce<float>(Row, std::plus<>())));
}

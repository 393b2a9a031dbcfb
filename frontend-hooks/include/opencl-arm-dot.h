// Arm's integer dot products, for kernelcc-clspv.

#define __KERNELCC_ARM_DOT(Sum, Byte, Short)                                   \
  static inline __attribute__((overloadable)) Sum arm_dot(Byte##4 __a,         \
                                                          Byte##4 __b) {       \
    return __a.x * __b.x + __a.y * __b.y + __a.z * __b.z + __a.w * __b.w;      \
  }                                                                            \
  static inline __attribute__((overloadable)) Sum arm_dot_acc(                 \
      Byte##4 __a, Byte##4 __b, Sum __sum) {                                   \
    return (uint)arm_dot(__a, __b) + __sum;                                    \
  }                                                                            \
  static inline __attribute__((overloadable)) Sum arm_dot_acc(                 \
      Short##2 __a, Short##2 __b, Sum __sum) {                                 \
    return (uint)__a.x * __b.x + (uint)__a.y * __b.y + __sum;                  \
  }                                                                            \
  static inline __attribute__((overloadable)) Sum arm_dot_acc_sat(             \
      Byte##4 __a, Byte##4 __b, Sum __sum) {                                   \
    return add_sat(arm_dot(__a, __b), __sum);                                  \
  }
__KERNELCC_ARM_DOT(int, char, short)
__KERNELCC_ARM_DOT(uint, uchar, ushort)
#undef __KERNELCC_ARM_DOT

// These come last, or Clang would declare the functions as built-ins.
#define cl_arm_integer_dot_product_int8 1
#define cl_arm_integer_dot_product_accumulate_int8 1
#define cl_arm_integer_dot_product_accumulate_int16 1
#define cl_arm_integer_dot_product_accumulate_saturate_int8 1
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_int8 : begin
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_int8 : end
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : begin
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int8 : end
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int16 : begin
#pragma OPENCL EXTENSION cl_arm_integer_dot_product_accumulate_int16 : end
#pragma OPENCL EXTENSION                                                       \
    cl_arm_integer_dot_product_accumulate_saturate_int8 : begin
#pragma OPENCL EXTENSION                                                       \
    cl_arm_integer_dot_product_accumulate_saturate_int8 : end

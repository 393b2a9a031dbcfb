// A matrix of 4-bit weights times a vector. The matrix arrives as bytes: each
// block of 32 weights is a float scale and then four words of packed weights.
#define BLOCK_BYTES 20

kernel void qdot(global const uchar *matrix, global const float *vector,
                 global float *result, uint blocks) {
  uint row = get_global_id(0);
  float total = 0;
  for (uint b = 0; b < blocks; ++b) {
    global const uchar *block = matrix + (row * blocks + b) * BLOCK_BYTES;
    global const uint *words = (global const uint *)(block + 4);
    global const float4 *x = (global const float4 *)(vector + 32 * b);
    float sum = 0;
    for (uint i = 0; i < 4; ++i) {
      uchar4 packed = as_uchar4(words[i]);
      sum += dot(convert_float4(packed & (uchar)15) - 8, x[i]);
      sum += dot(convert_float4(packed >> (uchar)4) - 8, x[i + 4]);
    }
    total += sum * *(global const float *)block;
  }
  result[row] = total;
}

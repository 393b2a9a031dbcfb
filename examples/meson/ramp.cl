#include "step.h"

kernel void ramp(global int *out) {
  out[get_global_id(0)] = get_global_id(0) * STEP;
}

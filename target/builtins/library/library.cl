// The scalar maths routines, written once for float (BITS=32) and double
// (BITS=64). FUSED says whether the hardware has a fused multiply-add.
//
// Everywhere, mad() may round once or twice and subnormals may be flushed. The
// float build uses no 64-bit type.

#include "real.h"

#include "constants.h"

#include "exact.h"

#include "arithmetic.cl"
#include "exponential.cl"
#include "logarithm.cl"
#include "power.cl"
#include "trigonometry.cl"

#include "special.cl"
#if BITS == 32
#include "half.cl"
#endif

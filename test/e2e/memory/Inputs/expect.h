// A test kernel takes `global int *result`, which ends up as the line of the
// last check that failed (or 0), and the number of checks that ran.
#define EXPECT(ACTUAL, WANTED)                                                 \
  do {                                                                         \
    if ((ACTUAL) != (WANTED))                                                  \
      result[0] = __LINE__;                                                    \
    atomic_inc(&result[1]);                                                    \
  } while (0)

// The pull of all bodies on each one. A body's w is its mass.
kernel void nbody(global const float4 *bodies, global float4 *pulls, int n,
                  float softening) {
  float3 here = bodies[get_global_id(0)].xyz, pull = 0;
  for (int i = 0; i < n; ++i) {
    float4 other = bodies[i];
    float3 apart = other.xyz - here;
    float nearness = rsqrt(dot(apart, apart) + softening);
    pull += apart * (other.w * nearness * nearness * nearness);
  }
  pulls[get_global_id(0)] = (float4)(pull, 0);
}

#version 450
layout(local_size_x = 64) in;
layout(binding = 0) readonly buffer Bodies { vec4 bodies[]; };
layout(binding = 1) writeonly buffer Pulls { vec4 pulls[]; };
layout(push_constant) uniform Values { int n; float softening; };

void main() {
  vec3 here = bodies[gl_GlobalInvocationID.x].xyz, pull = vec3(0);
  for (int i = 0; i < n; ++i) {
    vec4 other = bodies[i];
    vec3 apart = other.xyz - here;
    float nearness = inversesqrt(dot(apart, apart) + softening);
    pull += apart * (other.w * nearness * nearness * nearness);
  }
  pulls[gl_GlobalInvocationID.x] = vec4(pull, 0);
}

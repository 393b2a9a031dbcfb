# meson setup build && meson test -C build
project('ramp')

ramp = custom_target(
  input: 'ramp.cl',
  output: 'ramp.spv',
  depfile: 'ramp.d',
  command: [find_program('kernelcc'), '@INPUT@', '-target', 'vulkan',
            '-o', '@OUTPUT@', '-MF', '@DEPFILE@'],
  build_by_default: true,
)

test('ramp', find_program('kernelcc-run'), args: [ramp, 'ramp', '--global', '4', 'int[4]'])

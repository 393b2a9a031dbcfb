// Included before every OpenCL source.
#pragma clang system_header

// Clang's header takes SPIR to have every extension, and OpenCL C 2.0 to have
// every feature. The target has said which there are: keep to that.
#pragma push_macro("__SPIR__")
#pragma push_macro("__opencl_c_pipes")
#pragma push_macro("__opencl_c_device_enqueue")
#pragma push_macro("__opencl_c_images")
#pragma push_macro("__opencl_c_read_write_images")
#pragma push_macro("__opencl_c_work_group_collective_functions")
#pragma push_macro("__opencl_c_program_scope_global_variables")
#pragma push_macro("__opencl_c_atomic_scope_all_devices")
#undef __SPIR__
#include <opencl-c-base.h>
#pragma pop_macro("__SPIR__")
#pragma pop_macro("__opencl_c_pipes")
#pragma pop_macro("__opencl_c_device_enqueue")
#pragma pop_macro("__opencl_c_images")
#pragma pop_macro("__opencl_c_read_write_images")
#pragma pop_macro("__opencl_c_work_group_collective_functions")
#pragma pop_macro("__opencl_c_program_scope_global_variables")
#pragma pop_macro("__opencl_c_atomic_scope_all_devices")

#include <extension-pragmas.h>

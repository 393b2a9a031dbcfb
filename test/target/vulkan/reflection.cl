// RUN: %kernelcc %s -target vulkan1.1 -o %t.spv --reflect=%t.json
// RUN: spirv-val --target-env vulkan1.1 %t.spv
// RUN: spirv-dis %t.spv | FileCheck %s
// RUN: %python -m json.tool --sort-keys --compact %t.json | FileCheck %s --check-prefix=JSON

// CHECK: OpExtension "SPV_KHR_non_semantic_info"
// CHECK: OpExtInstImport "NonSemantic.ClspvReflection.5"
// CHECK: OpExtInstImport "NonSemantic.Kernelcc.1"
// CHECK: %[[ATTRIBUTES:[0-9]+]] = OpString "reqd_work_group_size(8,1,1) vec_type_hint(uint4)"
// CHECK: %[[DATA:[0-9]+]] = OpString "0100000002010000"
// CHECK: OpDecorate %{{.*}} BuiltIn WorkgroupSize

// CHECK: %[[K:[0-9]+]] = OpExtInst %void %{{[0-9]+}} Kernel %{{[0-9]+}} %{{[0-9]+}} %uint_5 %uint_0 %[[ATTRIBUTES]]
// CHECK: PropertyRequiredWorkgroupSize %[[K]] %uint_8 %uint_1 %uint_1
// CHECK: ArgumentInfo %{{[0-9]+}} %{{[0-9]+}} %uint_4507 %uint_4515 %uint_2
// CHECK: ArgumentStorageBuffer %[[K]] %uint_0 %uint_0 %uint_0
// CHECK: ArgumentPodPushConstant %[[K]] %uint_1 %uint_12 %uint_1
// CHECK: ArgumentWorkgroup %[[K]] %uint_2 %uint_4 %uint_4
// CHECK: ArgumentPodPushConstant %[[K]] %uint_3 %uint_16 %uint_16
// CHECK: ArgumentStorageBuffer %[[K]] %uint_4 %uint_0 %uint_1
// CHECK-NEXT: OpExtInst %void %{{[0-9]+}} 1 %[[K]] %uint_4 %uint_5

// JSON-DAG: "data":{"binding":0,"bytes":"0100000002010000","set":1}
// JSON-DAG: "name":"c","offset":12,"passed_as":"push_constant","size":1
// JSON-DAG: "name":"maybe","null_spec_id":5,"passed_as":"storage_buffer"
// JSON-DAG: "push_constant_offsets":{"region_offset":0}

constant int table[] = {1, 258};

__attribute__((reqd_work_group_size(8, 1, 1), vec_type_hint(uint4))) kernel void
first(global int *restrict out, char c, local int *shared, float3 v,
      global int *maybe) {
  shared[get_local_id(0)] = table[c] + v.z;
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = maybe ? shared[c] : 0;
}

// With no set of its own, it would see the data buffer's under another number.
// CHECK: ArgumentPodStorageBuffer %{{[0-9]+}} %uint_0 %uint_0 %uint_0
kernel void second(int unused) {}

// CHECK: SpecConstantWorkgroupSize %uint_0 %uint_1 %uint_2
// CHECK: PushConstantRegionOffset %uint_0 %uint_12
// CHECK: ConstantDataStorageBuffer %uint_1 %uint_0 %[[DATA]]

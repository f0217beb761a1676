// RUN: gcn-opt %s --split-input-file --amdgcn-bind-resources --verify-diagnostics | FileCheck %s

// CHECK: %[[REMAINDER:.*]] = amdgcn.draw_value remainder 0
// CHECK: %[[BASE:.*]] = arith.andi %[[REMAINDER]]
// CHECK: %[[WORD:.*]] = amdgcn.draw_value constant 1
// CHECK: %[[STALE:.*]] = amdgcn.scalar_load %{{.*}} + %{{[^ ]*}} : i32
// CHECK: %[[LONE:.*]] = amdgcn.resource buffer
// CHECK: amdgcn.bound_buffer %[[LONE]] + %[[BASE]] records %[[WORD]] bits 0, 0 robust
// CHECK: %[[ARRAY:.*]] = amdgcn.resource buffer number 1 count 4
// CHECK: %[[MEMBER:.*]] = amdgcn.host.element %[[ARRAY]][%{{.*}}] non_uniform
// CHECK: amdgcn.resource constants bytes 76
// CHECK: amdgcn.bound_buffer %[[MEMBER]] {{.*}} bits 1048576, 0{{$}}
// CHECK: %[[WORD1:.*]] = arith.ori
// CHECK: amdgcn.buffer_descriptor %{{.*}}, %[[WORD1]], %[[WORD]], %[[STALE]]
// CHECK-NOT: amdgcn.tracked
module attributes {
  amdgcn.plan = #amdgcn.plan<results = 3, resources = [
    <words = [0, 0, 70, 0]>, <words = [0, 0, 70, 0]>, <words = [0, 0, 70, 71]>]>,
  amdgcn.key = #amdgcn.key<gpu_loads = [71], resources = [
    <word3 = 0>, <word1 = 1048576, count = 4>,
    <word1 = 65536, paged = true, dynamic_word3 = true>]>
} {
  amdgcn.shader {
    %s0 = amdgcn.user_data 0
    %p:2 = amdgcn.scalar_load %s0, %s0 + %s0 planned 69 : i32, i32
    %q = amdgcn.scalar_load %s0, %s0 + %s0 planned 71 : i32
    %v = amdgcn.buffer_descriptor %s0, %s0, %p#1, %q
    %lone = amdgcn.tracked %v resource 0 : !amdgcn.buffer
    %member = amdgcn.tracked %v resource 1[%s0] : !amdgcn.buffer
    %paged = amdgcn.tracked %v resource 2 : !amdgcn.buffer
    %true = amdgcn.constant true
    %in_lone = amdgcn.buffer_address raw %lone[%s0] + %s0 scalar %s0
    amdgcn.store words %in_lone, %s0 if %true
    %in_member = amdgcn.buffer_address raw %member[%s0] + %s0 scalar %s0
    amdgcn.store words %in_member, %s0 if %true
    %in_paged = amdgcn.buffer_address raw %paged[%s0] + %s0 scalar %s0
    amdgcn.store words %in_paged, %s0 if %true
  }
}

// -----

module attributes {amdgcn.plan = #amdgcn.plan<resources = [<words = [0, 0, 0, 0]>]>} {
  amdgcn.shader {
    %s0 = amdgcn.user_data 0
    %v = amdgcn.buffer_descriptor %s0, %s0, %s0, %s0
    // expected-error @+1 {{the variant key has 0 resources, but the plan has 1}}
    %t = amdgcn.tracked %v resource 0 : !amdgcn.buffer
  }
}

// -----

module attributes {
  amdgcn.plan = #amdgcn.plan<resources = [<words = [0, 0, 0, 0]>]>,
  amdgcn.key = #amdgcn.key<resources = [<count = 2>]>
} {
  amdgcn.shader {
    %s0 = amdgcn.user_data 0
    %v = amdgcn.buffer_descriptor %s0, %s0, %s0, %s0
    // expected-error @+1 {{the variant key is not one for this plan}}
    %t = amdgcn.tracked %v resource 0 : !amdgcn.buffer
  }
}

// -----

// The first window is stale. A load that leaves the second stays too.
// CHECK-LABEL: copied_windows
// CHECK: amdgcn.bound_buffer {{.*}} robust{{$}}
// CHECK: amdgcn.bound_buffer {{.*}} robust vectors
// CHECK: amdgcn.scalar_buffer_load
// CHECK-NEXT: amdgcn.draw_value constant 3
// CHECK-NEXT: amdgcn.scalar_buffer_load
module attributes {
  amdgcn.plan = #amdgcn.plan<results = 2,
    resources = [<words = [0, 0, 0, 0]>, <words = [0, 0, 0, 0]>],
    windows = [<resource = 0, words = 8>, <resource = 1, first_word = 3, words = 2>],
    wide_buffers = [1]>,
  amdgcn.key = #amdgcn.key<resources = [<word3 = 0>, <word3 = 0>],
    base_alignment = 16, vector_buffers = 1, copied_windows = 2>
} {
  amdgcn.shader {
    %s0 = amdgcn.user_data 0
    %true = amdgcn.constant true
    %c16 = amdgcn.constant 16 : i32
    %v = amdgcn.buffer_descriptor %s0, %s0, %s0, %s0
    %stale = amdgcn.tracked %v resource 0 : !amdgcn.buffer
    %copied = amdgcn.tracked %v resource 1 : !amdgcn.buffer
    %a = amdgcn.scalar_buffer_load %stale + %c16 : i32
    %b = amdgcn.scalar_buffer_load %copied + %c16 : i32
    %c:2 = amdgcn.scalar_buffer_load %copied + %c16 : i32, i32
    %to = amdgcn.buffer_address raw %stale[%s0] + %s0 scalar %s0
    amdgcn.store words %to, %a, %b, %c#1 if %true
  }
}

// -----

// A 64-bit atomic needs a binding at an even word.
// CHECK-LABEL: storage_alignment = 8
// CHECK: %[[FOUR:.*]] = amdgcn.constant 4
// CHECK: %[[REMAINDER:.*]] = amdgcn.draw_value remainder 0
// CHECK: arith.andi %[[REMAINDER]], %[[FOUR]]
module attributes {
  amdgcn.host = #amdgcn.host<storage_alignment = 4>,
  amdgcn.plan = #amdgcn.plan<resources = [<words = [0, 0, 0, 0]>]>,
  amdgcn.key = #amdgcn.key<resources = [<word3 = 0>]>
} {
  amdgcn.shader {
    %s0 = amdgcn.user_data 0
    %true = amdgcn.constant true
    %v = amdgcn.buffer_descriptor %s0, %s0, %s0, %s0
    %buffer = amdgcn.tracked %v resource 0 : !amdgcn.buffer
    %at = amdgcn.buffer_address raw %buffer[%s0] + %s0 scalar %s0
    %old:2 = amdgcn.atomic add %at, %s0, %s0 if %true : i32, i32
  }
}

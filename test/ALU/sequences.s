// Instructions that are built with an eye to those before them.
// RUN: %execute %s
// RUN: %execute %s --chip=gfx700 --capture=%t.json
// RUN: gcn-translate --import-gcn %t.json | gcn-opt --amdgcn-simplify | FileCheck %s
// GROUP: 128
// PYTHON: X = [0.25, -0.125, 1000.75, -300.25, -2.0 ** -30, 0.0, 3.5, -7.0]
// BUFFER: numbers f32[128] = X[i % 8]
// BUFFER: sines f32[128]
// BUFFER: out u32[512]
// USER: vsharp(numbers), vsharp(sines), vsharp(out)
// EXPECT: sines within 0.0005 = sin(2 * pi * X[i % 8])
// EXPECT: out = [[bits(abs(X[t % 8]) % 1), min(max(t - 5, -1), 9), t // 64,
//     0xffffffff if t == 0 else None] for t in range(128)]
v_lshlrev_b32 v1, 2, v0
buffer_load_dword v2, v1, s[0:3], 0 offen
s_waitcnt 0

// A sine drops whole turns itself.
// CHECK-NOT: amdgcn.fract
// CHECK-NOT: arith.select
// CHECK:     math.sin
v_fract_f32 v3, v2
v_sin_f32 v3, v3
buffer_store_dword v3, v1, s[4:7], 0 offen

// Only a negative number's fraction can round up to 1.
// CHECK:     amdgcn.fract
// CHECK-NOT: arith.select
v_fract_f32_e64 v4, |v2|

// CHECK:      arith.maxsi
// CHECK-NEXT: arith.minsi
// CHECK-NOT:  arith.m{{..}}si
v_mad_i32_i24 v5, v0, 1, -5
v_med3_i32 v5, -1, v5, 9

// The wave's number, out of the group info.
// CHECK-NOT: amdgcn.extract_u
s_bfe_u32 s16, s15, 0x60006
v_mov_b32 v6, s16

// The start of a division by zero.
v_cvt_f32_u32 v7, v0
v_rcp_f32 v7, v7
v_mul_f32 v7, 0x4f7ffffe, v7
v_cvt_u32_f32 v7, v7

v_lshlrev_b32 v1, 4, v0
buffer_store_dwordx4 v[4:7], v1, s[8:11], 0 offen
s_endpgm

// An atomic past the end changes nothing and gives zero, whoever checks it.
// RUN: %execute %s
// RUN: %execute %s --width=8 --device=vulkan --host=robust_buffers=false
// GROUP: 8
// BUFFER: cells u32[8] = i + 10
// BUFFER: out u32[8]
// USER: vsharp(cells, records=20), vsharp(out)
// EXPECT: cells = [10, 12, 14, 16, 18]
// EXPECT: out = [10, 11, 12, 13, 14, 0, 0, 0]
v_lshlrev_b32 v1, 2, v0
buffer_atomic_add v0, v1, s[0:3], 0 offen glc
s_waitcnt 0
buffer_store_dword v0, v1, s[4:7], 0 offen
s_endpgm

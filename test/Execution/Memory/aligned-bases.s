// Where all bases are aligned, a word's offset needs no limit, but the words of
// a longer access must still not wrap to the buffer's start.
// RUN: %execute %s --width=8
// RUN: %execute %s --width=8 --device=vulkan --resolve=base_alignment=16
// GROUP: 2
// BUFFER: cells u32[16] = i + 1
// BUFFER: out u32[16]
// USER: vsharp(cells, 16), vsharp(out), 0xfffffffc
// EXPECT: out = [0, 0, 0, 0, 0, 6, 0, 0] + [0, 0, 0, 0, 0, 5, 0, 0]
v_not_b32 v1, v0
v_lshlrev_b32 v1, 2, v1
buffer_load_dwordx4 v[4:7], v1, s[0:3], 0 offen
buffer_load_dword v8, v1, s[0:3], 0 offen
buffer_load_dword v9, v1, s[0:3], 0 offen offset:8
s_and_b32 s8, s8, -4
buffer_load_dword v10, off, s[0:3], s8
buffer_load_dword v11, off, s[0:3], s8 offset:4
s_waitcnt vmcnt(0)
buffer_store_dword v1, v1, s[0:3], 0 offen
v_lshlrev_b32 v1, 5, v0
buffer_store_dwordx4 v[4:7], v1, s[4:7], 0 offen
buffer_store_dwordx4 v[8:11], v1, s[4:7], 0 offen offset:16
s_endpgm

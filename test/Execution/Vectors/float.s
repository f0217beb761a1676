// REQUIRES: fused-fma, float-specials
// RUN: %vectors %s

v_add_f32 v0, v1, v2          // 1.0, 2**-24 -> 1.0
                              // inf, -inf -> nan
v_subrev_f32 v0, v1, v2       // 1.0, 3.0 -> 2.0
v_mul_f32 v0, -v1, |v2|       // 2.0, -3.0 -> -6.0
v_mul_legacy_f32 v0, v1, v2   // -0.0, inf -> 0.0
                              // nan, 0.0 -> 0.0
v_fma_f32 v0, v1, v2, v3      // 1 + 2**-12, 1 + 2**-12, -1.0 -> 2**-11 + 2**-24
v_add_f64 v[0:1], v[2:3], v[4:5] // 1.0, 2**-52 -> 1 + 2**-52
v_fma_f64 v[0:1], v[2:3], v[4:5], v[6:7]
    // 1 + 2**-27, 1 + 2**-27, -1.0 -> 2**-26 + 2**-54
v_mullit_f32 v0, v1, v2, v3   // 2.0, 3.0, 1.0 -> 6.0
                              // 0.0, inf, 1.0 -> 0.0
                              // 2.0, 3.0, 0.0 -> 0xff7fffff
                              // 2.0, -inf, 1.0 -> 0xff7fffff
v_ldexp_f32 v0, v1, v2        // 1.5, 4 -> 24.0
                              // 1.0, 0x7fffffff -> inf
                              // -1.0, 0x80000000 -> -0.0
v_frexp_mant_f32 v0, v1       // -12.0 -> -0.75
                              // inf -> inf
v_frexp_exp_i32_f32 v0, v1    // -12.0 -> 4
                              // inf -> 0

v_floor_f32 v0, v1            // -0.5 -> -1.0
v_ceil_f32 v0, v1             // -0.5 -> -0.0
v_trunc_f64 v[0:1], v[2:3]    // -2.75 -> -2.0
v_rndne_f32 v0, v1            // 2.5 -> 2.0
                              // 3.5 -> 4.0
v_fract_f32 v0, v1            // -1.25 -> 0.75
                              // -2**-30 -> 0x3f7fffff
                              // inf -> nan

v_min_f32 v0, v1, v2          // nan, 2.0 -> 2.0
                              // 0.0, -0.0 -> -0.0
v_max_f32 v0, v1, v2          // -0.0, 0.0 -> 0.0
                              // 0x7f800001, 1.0 -> 1.0
v_max_f64 v[0:1], v[2:3], v[4:5] // -1.0, nan -> -1.0
v_min3_f32 v0, v1, v2, v3     // 3.0, nan, 2.0 -> 2.0
v_max3_f32 v0, v1, v2, v3     // 3.0, 4.0, nan -> 4.0
v_med3_f32 v0, v1, v2, v3     // 3.0, 1.0, 2.0 -> 2.0
                              // 3.0, nan, 2.0 -> 2.0
                              // 3.0, 4.0, nan -> 3.0
v_cmp_lg_f32 vcc, v1, v2      // nan, 1.0 -> vcc=0
v_cmp_neq_f32 vcc, v1, v2     // nan, 1.0 -> vcc=1
v_cmp_eq_f32 vcc, v1, v2      // 0.0, -0.0 -> vcc=1
v_cmp_nge_f64 vcc, v[2:3], v[4:5] // 1.0, 1.0 -> vcc=0
v_cmp_class_f32 vcc, v1, v2   // 0x7f800001, 0x1 -> vcc=1
                              // nan, 0x3fd -> vcc=0
                              // 0x80000001, 0x10 -> vcc=1
                              // 0.0, 0x40 -> vcc=1
                              // inf, 0x200 -> vcc=1

v_rcp_f32 v0, v1              // 3.0 -> near(1 / 3)
                              // -0.0 -> -inf
v_rsq_f32 v0, v1              // 4.0 -> near(0.5)
                              // -1.0 -> nan
v_sqrt_f32 v0, v1             // 2.0 -> near(sqrt(2))
v_exp_f32 v0, v1              // 0.5 -> near(sqrt(2))
                              // -inf -> 0.0
v_log_f32 v0, v1              // 1024.0 -> near(10.0)
                              // 0.0 -> -inf
v_sin_f32 v0, v1              // 0.25 -> near(1.0)
                              // -3.125 -> near(-sqrt(0.5))
v_cos_f32 v0, v1              // 0.5 -> near(-1.0)
                              // inf -> nan

v_cubeid_f32 v0, v1, v2, v3   // -3.0, 1.0, 2.0 -> 1.0
                              // 2.0, -2.0, 1.0 -> 3.0
                              // 2.0, 2.0, 2.0 -> 4.0
v_cubesc_f32 v0, v1, v2, v3   // 3.0, 1.0, 2.0 -> -2.0
                              // 1.0, -3.0, 2.0 -> 1.0
                              // 1.0, 2.0, -3.0 -> -1.0
v_cubetc_f32 v0, v1, v2, v3   // 3.0, 1.0, 2.0 -> -1.0
                              // 1.0, -3.0, 2.0 -> -2.0
v_cubema_f32 v0, v1, v2, v3   // 1.0, -3.0, 2.0 -> -6.0

// The sources of v_div_scale are the one to scale, the denominator and the numerator.
v_div_scale_f32 v0, vcc, v1, v1, v2 // 3.0, 3.0, 1.0 -> 3.0, vcc=0
                              // 1.0, 1.0, 2.0**100 -> 2.0**64, vcc=1
                              // 2.0**126, 2.0**126, 2.0**100 -> 2.0**62, vcc=0
                              // 2.0**126, 2.0**126, 1.0 -> 2.0**62, vcc=1
                              // 0.0, 0.0, 1.0 -> nan
v_div_scale_f32 v0, vcc, v2, v1, v2 // 2.0**100, 1.0, 2.0**100 -> 2.0**100, vcc=1
                              // 2**-100, 1.0, 2**-100 -> 2**-36, vcc=1
                              // 2**-110, 2**-20, 2**-110 -> 2**-46, vcc=0
v_div_fmas_f32 v0, v1, v2, v3 // 1.0, 1.0, 2.0, vcc=0 -> 3.0
                              // 1.0, 1.0, 2.0, vcc=1 -> 3 * 2.0**64
                              // 1.0, 1.0, 0.5, vcc=1 -> 1.5 * 2**-64
v_div_fixup_f32 v0, v1, v2, v3 // 0.5, -2.0, 1.0 -> -0.5
                              // nan, 0.0, -1.0 -> -inf
                              // nan, inf, 1.0 -> 0.0
                              // 1.0, 0.0, 0.0 -> nan
                              // nan, 2**-100, 2.0**100 -> inf
                              // 1.0, 2.0**100, 2**-100 -> 0.0
// The first 159 bits of 2 / pi.
v_trig_preop_f64 v[0:1], v[2:3], v4 // 1.0, 0 -> 0x3fe45f306dc9c882
                              // 1.0, 1 -> 0x3c94a7f09d5f47d4
                              // 1.0, 2 -> 0x394a6ee06db14acc

v_mul_f32 v0, v1, v2 mul:4    // 1.5, 2.0 -> 12.0
v_mul_f32 v0, v1, v2 div:2    // -0.0, 1.0 -> 0.0
v_add_f32 v0, v1, v2 clamp mul:2 // 0.25, 0.5 -> 1.0
v_add_f32 v0, v1, v2 clamp    // nan, 1.0 -> 0.0
                              // -1.0, 0.5 -> 0.0

// CHIPS: gfx700
v_mad_f32 v0, v1, v2, v3      // 1 + 2**-12, 1 + 2**-12, -1.0 -> 2**-11
v_mac_f32 v0, v1, v2          // 2.0, 3.0, v0=1.0 -> 7.0
v_madmk_f32 v0, v1, 0x41200000, v2 // 2.0, 3.0 -> 23.0
v_madak_f32 v0, v1, v2, 0x41200000 // 2.0, 3.0 -> 16.0
v_mad_legacy_f32 v0, v1, v2, v3 // 0.0, nan, 5.0 -> 5.0
v_min_legacy_f32 v0, v1, v2   // nan, 1.0 -> 1.0
                              // 1.0, nan -> nan
v_max_legacy_f32 v0, v1, v2   // -0.0, 0.0 -> -0.0
v_rcp_clamp_f32 v0, v1        // -0.0 -> 0xff7fffff
v_rcp_legacy_f32 v0, v1       // -0.0 -> -0.0
v_rsq_legacy_f32 v0, v1       // 0.0 -> 0.0
v_log_clamp_f32 v0, v1        // 0.0 -> 0xff7fffff
v_sin_f32 v0, v1              // 300.25 -> 0.0

// CHIPS: gfx1030
v_sin_f32 v0, v1              // 300.25 -> near(1.0)
v_fma_legacy_f32 v0, v1, v2, v3 // inf, 0.0, 5.0 -> 5.0
v_fmamk_f32 v0, v1, 0x41200000, v2 // 2.0, 3.0 -> 23.0
v_add_f64 v[0:1], v[2:3], 0x40240000 // 1.0 -> 11.0
v_add_f16 v0, v1, v2          // h(2048), h(1), v0=0xaaaa0000 -> 0xaaaa0000 | h(2048)
v_mul_f16 v0, 0.5, v1         // h(3), v0=0 -> h(1.5)
v_fma_f16 v0, v1, v2, v3 op_sel:[1,0,0,1]
    // h(0, 1 + 2**-6), h(1 + 2**-6), h(-1), v0=7 -> h(0, 2**-5 + 2**-12) | 7
v_ldexp_f16 v0, v1, v2        // h(1), 0xffe8, v0=0 -> 1
v_rcp_f16 v0, v1              // h(4), v0=0 -> near(0.25, "f16")
v_pk_add_f16 v0, v1, v2 neg_lo:[0,1] neg_hi:[1,0] // h(1, 2), h(4, 8) -> h(-3, 6)
v_pk_mul_f16 v0, v1, 2.0 op_sel_hi:[1,0] // h(1, 3) -> h(2, 6)
v_pk_fmac_f16 v0, v1, v2      // h(1, 2), h(3, 4), v0=h(5, 6) -> h(8, 14)
v_dot2_f32_f16 v0, v1, v2, v3 // h(1, 2), h(3, 4), 0.5 -> 11.5
v_fma_mix_f32 v0, v1, -|v2|, v3 op_sel:[1,0,0] op_sel_hi:[1,1,0]
    // h(9, 2), h(-3, 9), 0.5 -> -5.5
v_fma_mixhi_f16 v0, v1, v2, v3 // 2.0, 3.0, 1.0, v0=5 -> h(0, 7) | 5

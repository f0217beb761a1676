# REQUIRES: is-helper
# RUN: %python %s
"""Code that looks at other lanes. No result depends on which quads or vertices
share a wave."""
from draws import CHIPS, COVER, FIXED, X, Y, Draw, position

# lavapipe 26.2 crashes in its own blending code at 16.
WIDTHS = (4, 8)
LANE = "v_mbcnt_lo_u32_b32 v{0}, -1, 0\nv_mbcnt_hi_u32_b32 v{0}, -1, v{0}\n"


def inside(x, y):
    """A triangle whose edges cut through quads."""
    return x > 1 and y > 1 and x + y < 8.25


def jagged(source, chip, **fields):
    return Draw(source, chip, **fields).vertices(
        [position(x / 4 - 1, y / 4 - 1)
         for x, y in [(1, 1), (7.25, 1), (1, 7.25)]])


def count_buffer(draw, size):
    draw.user_data = draw.vsharp(draw.buffer("count", "u32", [0] * size))


for chip in CHIPS:
    # Derivatives of x * y take values from helpers and from discarded pixels,
    # and neither kind stores.
    draw = jagged("""
        s_mov_b64 s[8:9], exec
        s_wqm_b64 exec, exec
        v_cmp_neq_f32 vcc, 2.5, v0
        s_andn2_b64 vcc, exec, vcc
        s_andn2_b64 s[8:9], s[8:9], vcc
        v_mul_f32 v2, v0, v1
        ds_swizzle_b32 v3, v2 offset:swizzle(QUAD_PERM, 0, 0, 2, 2)
        ds_swizzle_b32 v4, v2 offset:swizzle(QUAD_PERM, 1, 1, 3, 3)
        ds_swizzle_b32 v5, v2 offset:swizzle(QUAD_PERM, 0, 0, 0, 0)
        ds_swizzle_b32 v6, v2 offset:swizzle(QUAD_PERM, 3, 0, 1, 1)
        s_waitcnt lgkmcnt(0)
        v_sub_f32 v3, v4, v3
        s_mov_b64 exec, s[8:9]
        v_mov_b32 v7, 1
        buffer_atomic_add v7, off, s[0:3], 0
        finish v3, v5, v6, v2""", chip, inputs=X | Y)
    count_buffer(draw, 1)

    def derived(x, y):
        if not inside(x, y) or x == 2.5:
            return [0] * 4
        quad = [(x // 2 * 2 + 0.5 + i % 2) * (y // 2 * 2 + 0.5 + i // 2)
                for i in range(4)]
        return [y, quad[0], quad[[3, 0, 1, 1][int(x) % 2 + int(y) % 2 * 2]],
                x * y]
    draw.expect("count", [sum(derived(x + 0.5, y + 0.5)[0] > 0
                              for x in range(8) for y in range(8))])
    draw.expect_pixels(derived).check(WIDTHS)

    # A waterfall loop serves each value of x once, with a scalar.
    jagged("""
        v_and_b32 v0, 0xffff, v0
        s_mov_b64 s[2:3], exec
    next:
        v_readfirstlane_b32 s4, v0
        v_cmp_eq_u32 vcc, s4, v0
        s_and_saveexec_b64 s[6:7], vcc
        s_mul_i32 s4, s4, s4
        v_mov_b32 v1, s4
        s_bcnt1_i32_b64 s5, exec
        v_min_u32 v2, s5, 1
        s_xor_b64 exec, exec, s[6:7]
        s_cbranch_execnz next
        s_mov_b64 exec, s[2:3]
        finish v1, v2, off, off""", chip, inputs=FIXED, targets=["r32g32_uint"]
           ).expect_pixels(lambda x, y: [int(x) ** 2, 1] if inside(x, y)
                           else [0, 0], kind="u32").check(WIDTHS)

    # With all of EXEC on, the wave sums x + 1, and 1 for each other lane. Its
    # first lane adds the sum, less the other lanes, to a counter.
    SUM = """
        s_mov_b64 s[8:9], exec
        v_addi v10, 1, v10
        s_not_b64 exec, exec
        v_mov_b32 v10, 1
        s_bcnt1_i32_b64 s12, exec
        s_mov_b64 exec, -1
        .irp distance, 1, 2, 4, 8, 16
          ds_swizzle_b32 v11, v10 offset:swizzle(SWAP, \\distance)
          s_waitcnt lgkmcnt(0)
          v_addi v10, v10, v11
        .endr
        v_readlane_b32 s10, v10, 31
        v_readlane_b32 s11, v10, 63
        s_add_u32 s10, s10, s11
        s_sub_u32 s10, s10, s12
        s_mov_b64 exec, s[8:9]
        v_mbcnt_lo_u32_b32 v11, exec_lo, 0
        v_mbcnt_hi_u32_b32 v11, exec_hi, v11
        v_cmpx_eq_u32 {0} 0, v11
        v_mov_b32 v10, s10
        buffer_atomic_add v10, off, s[{1}], 0
        s_mov_b64 exec, s[8:9]
    """
    vcc = "" if chip.startswith("gfx10") else "vcc,"
    draw = jagged("v_cvt_u32_f32 v10, v0" + SUM.format(vcc, "0:3")
                  + "s_endpgm", chip, inputs=X, targets=[])
    count_buffer(draw, 1)
    draw.expect("count", [sum(x + 1 for x in range(8) for y in range(8)
                              if inside(x + 0.5, y + 0.5))])
    draw.check(WIDTHS)

    draw = Draw(None, chip, targets=[])
    count = draw.buffer("count", "u32", [0])
    draw.vertices([position(x, y) for x, y in COVER * 2],
                  before="v_mov_b32 v10, v0" + SUM.format(vcc, "4:7"),
                  user_data=draw.vsharp(count))
    draw.expect("count", [sum(range(1, 7))])
    draw.check(WIDTHS)

    # Helpers spill to LDS as well, and reload for a derivative.
    jagged("s_wqm_b64 exec, exec\ns_mov_b32 m0, -1\n" + LANE.format(2) + """
        v_lshlrev_b32 v2, 2, v2
        ds_write_b32 v2, v0
        ds_write_b32 v2, v1 offset:256
        ds_read_b32 v3, v2
        ds_read_b32 v4, v2 offset:256
        s_waitcnt lgkmcnt(0)
        ds_swizzle_b32 v3, v3 offset:swizzle(SWAP, 1)
        s_waitcnt lgkmcnt(0)
        finish v3, v4, off, off""", chip, inputs=X | Y, lds=512,
           targets=["r32g32_sfloat"]).expect_pixels(
        lambda x, y: [(int(x) ^ 1) + 0.5, y] if inside(x, y) else [0, 0]
    ).check(WIDTHS)

# Coarse and fine derivatives by DPP, in both wave sizes.
for wave in 32, 64:
    jagged("""
        .if WAVE == 32
          s_mov_b32 s8, exec_lo
          s_wqm_b32 exec_lo, exec_lo
        .else
          s_mov_b64 s[8:9], exec
          s_wqm_b64 exec, exec
        .endif
        v_mul_f32 v2, v0, v1
        v_mov_b32 v3, v2 quad_perm:[0,0,0,0]
        v_sub_f32 v3, v2, v3 quad_perm:[1,1,1,1]
        v_mov_b32 v4, v2 quad_perm:[0,1,0,1]
        v_sub_f32 v4, v2, v4 quad_perm:[2,3,2,3]
        .if WAVE == 32
          s_mov_b32 exec_lo, s8
        .else
          s_mov_b64 exec, s[8:9]
        .endif
        finish v3, v4, off, off""", "gfx1030", wave=wave, inputs=X | Y,
           targets=["r32g32_sfloat"]).expect_pixels(
        lambda x, y: [y // 2 * 2 + 0.5, x] if inside(x, y) else [0, 0]
    ).check(WIDTHS)

# A lane's number tells its place in the quad.
Draw(LANE.format(2) + "v_and_b32 v2, 3, v2\nfinish v2, off, off, off",
     targets=["r32_uint"]).cover().expect_pixels(
    lambda x, y: int(x) % 2 + int(y) % 2 * 2, kind="u32").check(WIDTHS)

# Lanes that share LDS are listed.
Draw("""
    s_mov_b32 m0, -1
    v_mov_b32 v0, 0
    v_mov_b32 v1, 7
    ds_write_b32 v0, v1
    ds_read_b32 v2, v0
    s_waitcnt lgkmcnt(0)
    finish v2, off, off, off""", targets=["r32_uint"], lds=512
     ).cover().expect_pixels(lambda x, y: 7, kind="u32").check(
    approximated="other lanes write to LDS")

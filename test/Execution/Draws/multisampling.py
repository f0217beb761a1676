# REQUIRES: center-beside-centroid
# RUN: %python %s
"""Four samples a pixel, at Vulkan's standard places. gcn-run averages them."""
from draws import (ANCILLARY, CENTER, CENTROID, COVERAGE, SAMPLE, X, Draw,
                   position)

SAMPLES = [(0.375, 0.125), (0.875, 0.375), (0.125, 0.625), (0.625, 0.875)]
ALL_SAMPLES = 2 << 4


def mean(function):
    return sum(function(i, x, y) for i, (x, y) in enumerate(SAMPLES)) / 4


def multisampled(source, inputs):
    return Draw(source, inputs=inputs, options=dict(samples=4))


# The square of the offset from the centre tells where a value was taken.
PLACES = """
    interp v8, attr0.x, v0, v1
    interp v9, attr0.x, v2, v3
    v_bfe_u32 v5, v5, 8, 4
    v_cvt_f32_u32 v5, v5
    .irp r, v8, v9, v4
      v_fract_f32 \\r, \\r
      v_add_f32 \\r, -0.5, \\r
      v_mul_f32 \\r, \\r, \\r
    .endr
    finish v8, v9, v4, v5"""
SPREAD = mean(lambda i, x, y: (x - 0.5) ** 2)
for shaded, location, expected in [
        (0, 0, [0, 0, 0, 0]), (ALL_SAMPLES, 0, [SPREAD, 0, 0, 1.5]),
        (ALL_SAMPLES, 2, [SPREAD, 0, SPREAD, 1.5])]:
    draw = multisampled(PLACES, SAMPLE | CENTER | X | ANCILLARY)
    draw.cover(lambda x, y: [x, 0, 0, 0])
    draw.registers.update(DB_EQAA=shaded, SPI_BARYC_CNTL=location << 16)
    draw.expect_pixels(lambda x, y: expected).check()

# The edge at x = 4.25 leaves sample 2 of one column, whose centre is outside.
draw = multisampled("""
    interp v8, attr0.x, v0, v1
    interp v9, attr0.x, v2, v3
    v_cmp_gt_f32 vcc, 0x40880000, v8
    v_cndmask_b32 v8, 0, 1.0, vcc
    v_cmp_gt_f32 vcc, 0x40880000, v9
    v_cndmask_b32 v9, 0, 1.0, vcc
    v_cvt_f32_u32 v4, v4
    finish v8, v9, v4, v4""", CENTER | CENTROID | COVERAGE)
draw.vertices([[position(x / 4 - 1, y), x, 0, 0, 0]
               for x, y in [(4.25, -1.0), (4.25, 1.0), (0.0, 0.0)]])
draw.expect_pixels(lambda x, y: [None] * 4 if x < 2 or not 3 < y < 5
                   else [1, 1, 15, 15] if x < 4
                   else [0, 0.25, 1, 1] if x < 5 else [0] * 4).check()

# The exported mask, as a word and as a half.
for number, export in (9, "off, off, v1, off"), (7, "v0, v0, v1, v1 compr"):
    draw = multisampled(f"""
        v_cvt_u32_f32 v1, v0
        v_mov_b32 v0, 1.0
        exp mrtz {export}
        finish v0, v0, v0, v0""", X).cover()
    draw.registers.update(SPI_SHADER_Z_FORMAT=number, DB_SHADER_CONTROL=1 << 8)
    draw.expect_pixels(lambda x, y: [int(x).bit_count() / 4] * 4).check()

# REQUIRES: long-shaders
# RUN: %python %s
"""Filters, levels of detail, offsets, comparisons and cubes."""
from images import (BORDER, GREATER, LESS, MIRROR, WRAP, ImageProgram, ssharp)


def place(*at):
    return [float(n) for n in at]


def offsets(x, y=0, z=0):
    return x & 63 | (y & 63) << 8 | (z & 63) << 16


def quad(x, y, step):
    return [(x + i % 2 * step, y + i // 2 * step) for i in range(4)]


POINT, LINEAR = ssharp(), ssharp(linear=True, mip=2)

for chip in ["gfx700", "gfx1030"]:
    p = ImageProgram(chip)
    flat = p.image("rgba32_float", "2D", (16, 16), place, levels=5)
    line = p.image("rgba32_float", "1D_ARRAY", (8, 1, 3), place)
    volume = p.image("rgba32_float", "3D", (4, 4, 4), place)

    p.step("sample_lz", flat, [(0.3, 0.8), (-1.0, 2.0)],
           [place(4, 12, 0, 0), place(0, 15, 0, 0)], sampler=POINT)
    p.step("sample_lz", flat, [(0.25, 5.25 / 16)], [place(3.5, 4.75)],
           sampler=LINEAR)
    for mode, want in [(WRAP, (4, 12)), (MIRROR, (11, 3)), (BORDER, (1, 1))]:
        p.step("sample_lz", flat, [(1.3, -0.2)], [place(*want)],
               sampler=ssharp(mode=mode, border=2))
    p.step("sample_lz", line, [(0.5, 1.6), (0.5, 9.0)],
           [place(3.5, 0, 2), place(3.5, 0, 2)], sampler=LINEAR)
    p.step("sample_lz", volume, [(0.5, 0.125, 0.75)], [place(1.5, 0, 2.5)],
           sampler=LINEAR)

    # The last channel tells the level.
    level = dict(dmask=8, sampler=POINT)
    p.step("sample_l", flat, [(0.5, 0.5, n) for n in (0.0, 1.25, 2.75, 9.0)],
           place(0, 1, 3, 4), **level)
    for sampler, want in [(LINEAR, 1.5), (ssharp(mip=0), 0),
                          (ssharp(lods=(3, 4)), 3), (ssharp(lods=(0, 1)), 1),
                          (ssharp(bias=-1.25), 0)]:
        p.step("sample_l", flat, [(0.5, 0.5, 1.5)], place(want), dmask=8,
               sampler=sampler)
    p.step("sample_l", flat.tsharp(levels=(2, 3)), [(0.5, 0.5, 7.0)], [3.0],
           dim="2D", **level)
    p.step("sample_d", flat, [(0.25, 0.0, 0.0, 0.01, 0.5, 0.5),
                              (0.0, 0.01, 0.0, 0.5, 0.5, 0.5)], [2.0, 3.0],
           **level)
    # Four lanes in a row are a quad.
    quads = quad(0.1, 0.1, 1 / 8) + quad(0.1, 0.1, 1 / 2)
    p.step("sample", flat, quads, [1.0] * 4 + [3.0] * 4, **level)
    p.step("sample_b", flat, [(1.0, at) for at in quads],
           [2.0] * 4 + [4.0] * 4, **level)

    p.step("sample_lz_o", flat,
           [(offsets(*by), 0.53, 0.53) for by in [(1, -2), (-30, 31)]],
           [place(9, 6), place(10, 7)], sampler=ssharp(mode=WRAP))
    p.step("sample_lz_o", volume, [(offsets(1, 0, -1), 0.3, 0.3, 0.3)],
           [place(2, 1, 0)], sampler=POINT)

    depth = p.image("r32_float", "2D_ARRAY", (4, 1, 2),
                    lambda x, y, z, _: x / 4 + z / 8)
    p.step("sample_c_lz", depth,
           [(0.3, 0.375, 0.5, 0.0), (0.3, 0.375, 0.5, 1.0)], [0.0, 1.0],
           sampler=ssharp(compare=LESS))
    p.step("sample_c_l", depth, [(0.3, 0.4375, 0.5, 0.0, 0.0)],
           [place(0.75, 0, 0, 1)], sampler=ssharp(True, compare=GREATER))

    # The third coordinate is the face, plus 8 for each cube.
    cubes = p.image("rgba32_float", "CUBE", (4, 4, 12), place, levels=2)
    p.step("sample_lz", cubes, [(1.3, 1.8, n + 8.0) for n in range(6)],
           [place(1, 3, n + 6) for n in range(6)], sampler=POINT)
    # The right edge of +x meets the left edge of -z.
    p.step("sample_lz", cubes, [(2 - 1 / 16, 1.375, 0.0)],
           [place(2.25, 1, 1.25)], sampler=LINEAR, ulp=64)
    p.step("sample_d", cubes,
           [(step, 0.0, 0.0, step, 1.5, 1.5, 3.0) for step in (0.25, 0.5)],
           [0.0, 1.0], **level)

    whole = p.image("r32_uint", "2D", (4, 4), lambda x, y, *_: 10 * y + x)
    p.step("sample_lz", whole, [(0.55, 0.3)], [(12, 0, 0, 1)], sampler=LINEAR)
    p.step("sample_lz", [0] * 8, [(0.5, 0.5)], [[0] * 4], sampler=POINT,
           dim="2D")
    assert "approximated" not in p.verify(widths=(4, 16))

    p = ImageProgram(chip)
    flat = p.image("rgba32_float", "2D", (16, 16), place, levels=5)
    p.step("get_lod", flat, quad(0.1, 0.1, 1 / 2) + quad(0.1, 0.1, 1 / 64),
           [(2.0, 3.0)] * 4 + [(0.0, -2.0)] * 4, sampler=ssharp(lods=(0, 2)),
           ulp=8)
    p.step("sample_l_o", flat, [(offsets(-1, 2), 0.55, 0.3, 1.0)],
           [place(3, 4, 0, 1)], sampler=POINT)
    p.step("sample_cd", flat, [(0.25, 0.0, 0.0, 0.0, 0.5, 0.5)] * 4, [2.0] * 4,
           **level)
    notes = p.verify()
    assert "only one mip level" in notes and "own gradients" in notes

    # Nothing else in this program looks at other lanes.
    p = ImageProgram(chip)
    flat = p.image("rgba32_float", "2D", (16, 16), place, levels=5)
    p.step("sample", flat, quads, [1.0] * 4 + [3.0] * 4, **level)
    p.verify()

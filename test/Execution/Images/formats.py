# REQUIRES: long-shaders
# RUN: %python %s
"""Formats that Vulkan lacks, and formats that the host puts in their place."""
from images import ImageProgram, ssharp


def degamma(n):
    x = n / 255
    return x / 12.92 if x <= 0.04045 else ((x + 0.055) / 1.055) ** 2.4


def fields(*pairs):
    """Joins (value, width) pairs, from the lowest bits."""
    word = 0
    for value, width in reversed(pairs):
        word = word << width | value
    return word


BYTES, SIGNED = [0, 10, 200, 255], [-128, -3, 100, 127]
COLOR = [n / 255 for n in BYTES]
SRGB = [*map(degamma, BYTES[:3]), 1.0]
# A format, a texel, its values, and what else a host may bind for it.
CASES = [
    ("rgba8_unorm", BYTES, COLOR,
     ["b8g8r8a8_unorm", "r8g8b8a8_uint", "r32_uint", "r16g16_unorm"]),
    ("rgba8_snorm", [-127, -3, 100, 127], [-1.0, -3 / 127, 100 / 127, 1.0],
     ["r8g8b8a8_unorm"]),
    ("rgba8_uscaled", BYTES, [float(n) for n in BYTES], ["r8g8b8a8_uint"]),
    ("rgba8_sscaled", SIGNED, [float(n) for n in SIGNED], ["r8g8b8a8_sint"]),
    ("rgba8_srgb", BYTES, SRGB, ["r8g8b8a8_unorm", "r32_uint"]),
    ("rgba8_biased_norm", [1, 10, 200, 255], [-1.0, -118 / 127, 72 / 127, 1.0],
     ["r8g8b8a8_uint"]),
    ("rgba8_biased_int", BYTES, [-128, -118, 72, 127], []),
    ("r32_unorm", 3 << 30, [0.75, 0.0, 0.0, 1.0], []),
    ("r32_snorm", -1 << 30, [-0.5, 0.0, 0.0, 1.0], []),
    ("8_24", fields((0xffffff, 24), (51, 8)), [1.0, 0.2, 0.0, 1.0], []),
    ("5_6_5", fields((31, 5), (21, 6), (0, 5)), [1.0, 1 / 3, 0.0, 1.0],
     ["r16_uint"]),
    ("1_5_5_5", fields((1, 5), (0, 5), (31, 5), (1, 1)),
     [1 / 31, 0.0, 1.0, 1.0], ["r16_uint"]),
    ("5_5_5_1", fields((1, 1), (0, 5), (31, 5), (2, 5)),
     [1.0, 0.0, 1.0, 2 / 31], ["r16_uint"]),
    ("4_4_4_4", 0xf530, [0.0, 0.2, 1 / 3, 1.0], ["r16_uint"]),
    ("10_10_10_2", fields((1, 2), (1023, 10), (0, 10), (341, 10)),
     [1 / 3, 1.0, 0.0, 1 / 3], []),
    ("10_11_11", fields((15 << 6 | 32, 11), (16 << 6, 11), (14 << 5, 10)),
     [1.5, 2.0, 0.5, 1.0], ["r32_uint"]),
    ("11_11_10", fields((15 << 5 | 16, 10), (16 << 6, 11), (14 << 6, 11)),
     [1.5, 2.0, 0.5, 1.0], []),
    ("5_9_9_9", fields((256, 9), (3, 9), (511, 9), (17, 5)),
     [2.0, 3 / 128, 511 / 128, 1.0], ["r32_uint"]),
    ("rgba16_float", [0.5, -2.0, 3.0, 8.0], [0.5, -2.0, 3.0, 8.0],
     ["r32g32_uint"])]
GFX7_ONLY = ["rgba8_biased_norm", "rgba8_biased_int", "r32_unorm", "r32_snorm"]

for chip, stated in [("gfx700", False), ("gfx1030", False), ("gfx700", True)]:
    p, flags = ImageProgram(chip), []
    for format, texel, values, others in CASES:
        if p.gfx10 and format in GFX7_ONLY:
            continue
        # A host decodes sRGB, and may filter narrow channels, with few bits.
        ulp = 1 << 16 if format == "rgba8_srgb" else 4
        for other in others if stated else [None]:
            source = p.image(format, "2D", (2, 2), lambda *_, t=texel: t)
            p.step("load", source, [(1, 1)], [values], ulp=ulp)
            p.step("sample_lz", source.tsharp(select=0o4567), [(0.7, 0.2)],
                   [values[::-1]], sampler=ssharp(), dim="2D",
                   ulp=1 << 16 if format[0].isdigit() and not other else ulp)
            blank = [0] * source.count
            target = p.image(format, "2D", (2, 2), lambda *_, t=blank: t)
            p.step("store", target, [(1, 0)], data=[values])
            target.expect({(1, 0, 0, 0): texel})
            flags += [f"--image-format={image.buffer.address}={other}"
                      for image in (source, target) if other]
    p.verify(flags)

p = ImageProgram("gfx700")
linear = dict(sampler=ssharp(linear=True))
# These are linear in what the host filters, so they are filtered exactly.
ramp = p.image("rgba8_uscaled", "1D", (2,), lambda x, *_: [100 * x + 20] * 4)
p.step("sample_lz", ramp, [0.25, 0.5], [20.0, 70.0], **linear)
biased = p.image("rgba8_biased_norm", "1D", (2,), lambda x, *_: [128 * x] * 4)
p.step("sample_lz", biased, [0.5], [-64 / 127], ulp=4, **linear)
p.step("load", biased, [0, 2], [-1.0, 0.0])
odd = p.image("rgba8_snorm_no_zero", "1D", (1,), lambda *_: SIGNED)
p.step("load", odd, [0], [[(2 * n + 1) / 255 for n in SIGNED]], ulp=2)
packed = p.image("10_10_10_2", "2D", (2, 2), lambda x, y, *_: x + 2 * y)
p.step("gather4_lz", packed, [(0.5, 0.5)], [(2 / 3, 1.0, 1 / 3, 0.0)], ulp=2,
       **linear)
# A block of red and blue, whose first texels are one each.
block = p.image("bc1", "2D", (4, 4), lambda *_: [0xf800, 0x001f, 0b0100, 0])
p.step("load", block, [(0, 0), (1, 0)],
       [(1.0, 0.0, 0.0, 1.0), (0.0, 0.0, 1.0, 1.0)])
# The host says that it has swapped the first two channels.
swapped = p.image("rgba8_unorm", "1D", (1,), lambda *_: BYTES)
p.step("load", swapped, [0], [[COLOR[i] for i in (1, 0, 2, 3)]], ulp=2)
assert "approximated" not in p.verify(
    [f"--image-format={swapped.buffer.address}=r8g8b8a8_unorm:grba"])

for stated in [False, True]:
    p = ImageProgram("gfx1030")
    plain = p.image("rgba8_unorm", "1D", (1,), lambda *_: BYTES)
    gamma = p.image("rgba8_srgb", "1D", (1,), lambda *_: BYTES)
    p.step("sample_lz", plain, [0.5], [SRGB], sampler=ssharp(degamma=True),
           ulp=8 if stated else 1 << 16)
    p.step("sample_lz", plain, [0.5], [COLOR], sampler=ssharp(), ulp=2)
    p.step("sample_lz", gamma, [0.5], [COLOR], sampler=ssharp(skip=True),
           ulp=2)
    notes = p.verify([f"--image-format={plain.buffer.address}=r8g8b8a8_unorm"]
                     * stated)
    assert ("converted after filtering" in notes) == stated

p = ImageProgram("gfx700")
p.step("load", p.image("gb_gr", "1D", (2,), lambda *_: 7), [0], [0])
assert "Vulkan cannot do this" in p.verify()

# REQUIRES: vertex-buffer-sizes
# RUN: %python %s
"""Formats, channel selects and ranges, from loads and from attributes."""
from Inputs import fetches as f
from draws import CHIPS
from Inputs.fetches import ATTRIBUTES, Fetches, area, load

POINT = area([0])
LOADS = [load(i) for i in range(8)]


def single(chip, cases):
    """One vertex with an attribute for each case: the kind of the element,
    its values, its format and selects, and what the load gives."""
    draw = Fetches(chip, len(cases), vertices=1)
    for i, (kind, row, format, select, result) in enumerate(cases):
        draw.add(kind, [row], format, select=select)
        real = isinstance(result[0], float)
        draw.show(i, POINT, lambda x, y: result, "f32" if real else "u32",
                  1e-6 if real else 0)
    return draw.fetch("".join(LOADS[:len(cases)]))


# One module serves every class at every location, and any number of channels.
CLASSES = [
    ("f32", [1.5, -2.0, 1e30], (f.D32_32_32, f.FLOAT), f.XYZ1,
     [1.5, -2.0, 1e30, 1.0]),
    ("u32", [0xffffffff], (f.D32, f.UINT), f.X001, [0xffffffff, 0, 0, 1]),
    ("i16", [-3, 32767], (f.D16_16, f.SINT), f.XY01, [-3, 32767, 0, 1])]
NAMES = ["float", "uint", "sint"]
for chip in CHIPS:
    rest = set()
    for turn in range(3):
        draw = single(chip, CLASSES[turn:] + CLASSES[:turn])
        draw.check_both(3)
        words, layout = draw.translate("vertex", [ATTRIBUTES])
        assert ([attribute["class"] for attribute in layout["attributes"]]
                == NAMES[turn:] + NAMES[:turn])
        for site in layout["patches"]["sites"]:
            for position in site.values():
                words[position] = 0
        rest.add(tuple(words))
    assert len(rest) == 1

# What Vulkan does not promise, the module converts. Each selects its own way.
TEN = 0x3ff | 5 << 10 | 0x200 << 20 | 2 << 30
CONVERTED = [
    ("u8", [0, 51, 255, 102], (f.D8_8_8_8, f.UNORM), f.ZYXW,
     [1.0, 0.2, 0.0, 0.4]),
    ("i8", [-128, 7], (f.D8_8, f.SSCALED), f.XY01, [-128.0, 7.0, 0.0, 1.0]),
    ("u16", [65535], (f.D16, f.USCALED), 0o4104, [65535.0, 0.0, 1.0, 65535.0]),
    ("u32", [0x3c0 | 0x400 << 11 | 0x1c0 << 22], (f.D10_11_11, f.FLOAT),
     f.XYZ1, [1.0, 2.0, 0.5, 1.0]),
    ("u32", [3 | 1023 << 2 | 1 << 22], (f.D10_10_10_2, f.UINT), f.XYZW,
     [3, 1023, 0, 1]),
    # gfx7 takes this w as unsigned.
    ("u32", [TEN], (f.D2_10_10_10, f.SINT), f.XYZW, [-1, 5, -512, 2]),
    ("u8", [1, 2, 3, 4], (f.D8_8_8_8, f.UINT), f.XYZ1, [1, 2, 3, 1]),
    # Nothing converts a channel of 32 bits.
    ("f32", [2.5], (f.D32, f.UNORM), f.X001, [2.5, 0.0, 0.0, 1.0])]
draw = single("gfx700", CONVERTED)
draw.check_both(8)
assert "attribute 1 is r8g8_sint" in draw.notes

# The host's own choices: the guest's format, raw bits, and another order.
draw.check_both(8, ["--vertex-format=0=b8g8r8a8_unorm,1=r8g8_sscaled",
                    "--vertex-format=2=r8g8_uint,6=r32_uint"])
assert "attribute 1 is r8g8_sscaled" in draw.notes
draw.check_both(8, ["--vertex-format=0=r16g16_sint,3=r8g8b8a8_unorm"])
for chip, w, count in ("gfx700", 2, 0), ("gfx1030", -2, 1):
    draw = single(chip, [("u32", [TEN], (f.D2_10_10_10, f.SINT), f.XYZW,
                          [-1, 5, -512, w])])
    layout = draw.translate(
        "vertex", [ATTRIBUTES, "--vertex-format=0=a2b10g10r10_sint_pack32"])[1]
    assert len(layout.get("attributes", [])) == count
    draw.check_both(1)

# Typed and untyped loads share a V#, which has fewer records than are drawn.
for chip in CHIPS:
    draw = Fetches(chip, 3, vertices=4)
    draw.add("u32", [[n, 2 * n, 3 * n, -n, 0xfe00ff | n << 8]
                     for n in (1, 2, 3)] + [[9] * 5], records=3)
    typed = "format:[{}] idxen offset:16".format(
        "BUF_FMT_8_8_8_8_UINT" if draw.gfx10
        else "BUF_DATA_FORMAT_8_8_8_8,BUF_NUM_FORMAT_UINT")
    draw.fetch(load(0, op="buffer_load_dwordx4") + f"""
        tbuffer_load_format_xyzw v[16:19], v0, s[20:23], 0 {typed}
        buffer_load_sbyte v20, v0, s[20:23], 0 idxen offset:18
        buffer_load_ubyte v21, v0, s[20:23], 0 idxen offset:18
        buffer_load_sshort v22, v0, s[20:23], 12 idxen
        buffer_load_ushort v23, v0, s[20:23], 12 idxen
        """, embedded=True)
    inside = area(range(3))
    draw.show(0, inside, lambda x, y: [n * (x + 1) for n in (1, 2, 3, -1)])
    draw.show(1, inside, lambda x, y: [255, x + 1, 254, 0])
    draw.show(2, inside, lambda x, y: [-2, 254, -1 - x, 65535 - x])
    draw.check_both(6)

# A constant, with no stride, and a buffer with no records.
for chip in CHIPS:
    draw = Fetches(chip, 2, vertices=2)
    draw.add("u32", [[4, 5]], stride=0, select=f.X001)
    draw.add("u32", [6], records=0, select=f.X001)
    draw.fetch(load(0, suffix="idxen offset:4") + load(1))
    draw.show(0, area([0, 1]), lambda x, y: [5, 0, 0, 1])
    draw.show(1, area([0, 1]), lambda x, y: [0, 0, 0, 1]).check_both(2)

# These stay loads. The last of the three vertices is out of range.
BYTES = list(range(32))
for fields, suffix, values in [
        # A w that is 1 in range and 0 outside.
        (dict(select=f.XYZW), "idxen", [0x03020100, 0x07060504]),
        # A base and a stride that are not aligned.
        (dict(offset=2), "idxen", [0x05040302, 0x09080706]),
        (dict(stride=6), "idxen", [0x03020100, 0x09080706]),
        # An offset past the stride, and a load that must be coherent.
        ({}, "idxen offset:4", [0, 0]),
        ({}, "idxen glc", [0x03020100, 0x07060504])]:
    draw = Fetches("gfx700", vertices=3)
    fields = dict(stride=4, records=2, select=f.X001) | fields
    draw.add("u8", BYTES, **fields)
    pixels = [[x, 0, 0, 1] for x in values]
    pixels.append([0, 0, 0, int(fields["select"] == f.X001)])
    draw.fetch(load(0, suffix=suffix)).show(
        0, area(range(3)), lambda x, y: pixels[x]).check_both(0)

# So does a load from a buffer that the shader writes.
draw = Fetches("gfx700", vertices=2)
draw.add("u32", [1, 2], select=f.X001)
draw.fetch(load(0) + """
    v_addi v1, 7, v0
    buffer_store_dword v1, v0, s[20:23], 0 idxen
    s_waitcnt 0""" + load(0))
draw.expect("data0", [7, 8])
draw.show(0, area([0, 1]), lambda x, y: [7 + x, 0, 0, 1]).check_both(0)

# REQUIRES: long-shaders
# RUN: %python %s
"""Every atomic, on a texel of its own, and many lanes on one texel."""
from images import ImageProgram

# The old value, the data, and the new value.
CASES = [
    ("swap", 5, 7, 7), ("cmpswap", 5, (7, 5), 7), ("cmpswap", 5, (7, 6), 5),
    ("add", 5, 7, 12), ("sub", 5, 7, -2), ("smin", 5, -1, -1),
    ("umin", 5, -1, 5), ("smax", -5, 1, 1), ("umax", -5, 1, -5),
    ("and", 6, 3, 2), ("or", 6, 3, 7), ("xor", 6, 3, 5), ("inc", 5, 9, 6),
    ("inc", 5, 5, 0), ("dec", 5, 9, 4), ("dec", 0, 9, 9),
    ("fmin", 2.0, -3.0, -3.0), ("fmax", -2.0, -3.0, -2.0),
    ("fcmpswap", -0.0, (4.0, 0.0), 4.0)]

for chip in ["gfx700", "gfx1030"]:
    p = ImageProgram(chip)
    cases = CASES + [("rsub", 5, 7, 2)] * (chip == "gfx700")
    words = p.image("r32_uint", "2D", (len(cases), 2),
                    lambda x, *_: cases[x][1])
    changes = {}
    for x, (name, old, data, new) in enumerate(cases):
        p.step(f"atomic_{name}", words, [(x, 1), (x, 2)], [old, 0],
               data=[data] * 2, flags="glc")
        changes[x, 1, 0, 0] = new
    words.expect(changes)

    counters = p.image("r32_sint", "3D", (2, 2, 2), lambda *_: 1)
    p.step("atomic_add", counters, [(1, 0, 1)] * 16, data=range(16))
    p.step("atomic_inc", counters, [(0, 1, 1)] * 16, data=[9] * 16)
    counters.expect({(1, 0, 1, 0): 121, (0, 1, 1, 0): 7})
    assert "approximated" not in p.verify(widths=(4, 16))

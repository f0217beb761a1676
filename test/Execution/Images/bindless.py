# REQUIRES: descriptor-indexing
# RUN: %python %s
"""Each lane picks its own image and sampler from a table."""
from harness import Failure, Program
from images import WRAP, Image, ssharp

# A waterfall over entries of a T# and an S#.
SOURCE = """
    v_lshlrev_b32 v1, 2, v0
    buffer_load_dword v2, v1, s[0:3], 0 offen
    v_mov_b32 v4, 1.25
    v_mov_b32 v5, 0.25
    v_mov_b32 v6, 0
    s_mov_b64 s[30:31], exec
again:
    v_readfirstlane_b32 s14, v2
    v_cmp_eq_u32 vcc, s14, v2
    s_and_saveexec_b64 s[28:29], vcc
    {bound}
    s_lshl_b32 s14, s14, 6
    s_load_dwordx8 s[16:23], s[8:9], s14
    s_add_u32 s14, s14, 32
    s_load_dwordx4 s[24:27], s[8:9], s14
    {access}
    s_xor_b64 exec, exec, s[28:29]
    s_cbranch_execnz again
    s_mov_b64 exec, s[30:31]
    buffer_store_dword v3, v1, s[4:7], 0 offen
    s_endpgm
"""
SAMPLE = "image_sample_lz v3, v[4:5], s[16:23], s[24:27] dmask:1 {dim}"
STORE = """
    v_mov_b32 v7, 0
    image_store v2, v[6:7], s[16:23] dmask:1 {dim}
    image_load v3, v[6:7], s[16:23] dmask:1 {dim}"""
MASKED = "s_and_b32 s14, s14, 31"


def make(chip, bound, access, count):
    dim = "dim:SQ_RSRC_IMG_2D" * (chip != "gfx700")
    p = Program(SOURCE.format(bound=bound, access=access.format(dim=dim)),
                chip=chip)
    picks = p.buffer("picks", "u32", [7 * i % count for i in range(64)])
    table = p.buffer("table", "u32", [0] * 16 * 32)
    p.user_data = [p.vsharp(picks), p.vsharp(p.buffer("out", "u32", 64)),
                   p.ptr(table)]
    return p, picks, table


def check_samples(chip, bound, flags=()):
    """More images than a new table has room for, in several forms."""
    p, picks, table = make(chip, bound, SAMPLE, 23)
    entries, values = [], []
    for n in range(20):
        format, dim = [("r32_float", "2D"), ("r32_uint", "2D"),
                       ("r32_float", "2D_ARRAY")][n % 3]
        kind = float if "float" in format else int
        image = Image(p, f"image{n}", format, dim, (4, 4),
                      lambda x, y, *_: kind(100 * n + 10 * y + x))
        sampler, texel = [(ssharp(), 13), (ssharp(mode=WRAP), 11),
                          (ssharp(unnormalized=True), 1)][n // 7]
        entries += image.tsharp() + sampler + [0] * 4
        values.append(kind(100 * n + texel))
    # Garbage, an image with no memory, and null.
    entries += [0xdeadbeef] * 16 + [0x777777, *entries[1:16]]
    table.fill(entries)
    p.expect("out", [(values + [0] * 3)[n] for n in picks.values])
    return p.check(["vulkan"], flags=flags)


def check_stores(chip, bound, flags=()):
    p, picks, table = make(chip, bound, STORE, 3)
    images = [Image(p, f"image{n}", format, "2D", (2, 2), lambda *_: 9)
              for n, format in enumerate(["r32_uint", "r8_uint", "r32_sint"])]
    table.fill([image.tsharp() + [0] * 8 for image in images])
    for n, image in enumerate(images):
        image.expect({(0, 0, 0, 0): n})
    p.expect("out", picks.values)
    return p.check(["vulkan"], flags=flags)


for chip in ["gfx700", "gfx1030"]:
    for check in [check_samples, check_stores]:
        assert "fault" not in check(chip, MASKED)
        assert "descriptor fault on the image at 0x104000000" in check(
            chip, "")

notes = check_samples("gfx700", MASKED, ["--resolve=max_array_length=16"])
assert "descriptor fault on the sampler" in notes
try:
    check_samples("gfx700", "", ["--bind=untracked=error"])
    assert False
except Failure as failure:
    assert "needs the descriptor table" in str(failure)

for check in [check_samples, check_stores]:
    for bound in [MASKED, ""]:
        try:
            check("gfx700", bound, ["--host=image_indexing=false"])
            assert False
        except Failure as failure:
            assert "ImageArrayNonUniformIndexing" in str(failure)
            assert "a choice among images or samplers" in str(failure)

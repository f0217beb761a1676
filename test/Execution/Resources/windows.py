# RUN: %python %s %t
"""Scalar loads at constant offsets read the host's copy where that is safe."""
import json
import sys
from pathlib import Path

from harness import Program, call

STEM = sys.argv[1]
CHIPS = ["gfx700", "gfx1030"]


def make(chip, source, stale=False, **vsharp):
    """`cells` holds 100, 101 and so on. The source leaves s12 to s15."""
    program = Program(f"""
        DW = 1 + 3 * GFX10
        {source}
        s_waitcnt 0
        v_mov_b32 v4, s12
        v_mov_b32 v5, s13
        v_mov_b32 v6, s14
        v_mov_b32 v7, s15
        buffer_store_dwordx4 v[4:7], off, s[4:7], 0
        s_endpgm""", chip, group=(1,))
    cells = program.buffer("cells", "u32", range(100, 2100), stale=stale)
    program.user_data = [program.vsharp(cells, **vsharp),
                         program.vsharp(program.buffer("out", "u32", 4)), 8]
    return program


def check(program, expected, roles, flags=()):
    """`roles` are those of the bindings that the module only reads."""
    program.expect("out", expected)
    assert program.check(widths=[8], flags=flags) == ""
    Path(f"{STEM}.json").write_text(json.dumps(program.capture()))
    call("gcn-translate", "--to-spirv", f"{STEM}.json", "-o", f"{STEM}.spv",
         f"--layout={STEM}.layout", *flags)
    bindings = json.loads(Path(f"{STEM}.layout").read_text())["bindings"]
    assert [b["role"] for b in bindings
            if b["read"] and not b["written"]] == roles, bindings
    assert all(b["type"] == "uniform_buffer" for b in bindings
               if b["role"] == "constants")
    return Path(f"{STEM}.spv").read_bytes()


PAIRS = """
    s_buffer_load_dwordx2 s[12:13], s[0:3], 9 * DW
    s_buffer_load_dwordx2 s[14:15], s[0:3], 2 * DW"""
for chip in CHIPS:
    # The range check is the host's, so all of these are one module.
    assert len({check(make(chip, PAIRS, **vsharp), expected, ["constants"])
                for vsharp, expected in [
                    ({}, [109, 110, 102, 103]),
                    (dict(offset=4), [110, 111, 103, 104]),
                    (dict(records=37), [109, 0, 102, 103]),
                    (dict(records=8), [0, 0, 0, 0]),
                    (dict(offset=7960, records=9999), [2099, 0, 2092, 2093])]
                }) == 1
    check(make(chip, PAIRS, stride=8, records=5), [109, 0, 102, 103],
          ["constants"])
    check(make(chip, PAIRS, offset=6), [110, 111, 103, 104], ["constants"])

    # No flush: the GPU reads what it has written.
    check(make(chip, PAIRS, stale=True), [109, 110, 102, 103], ["buffer"])
    check(make(chip, PAIRS), [109, 110, 102, 103], ["buffer"],
          ["--resolve=flatten_buffers=false"])

    # An offset that is not constant, and one that is too far from the others.
    check(make(chip, """
        s_buffer_load_dwordx2 s[12:13], s[0:3], 1 * DW
        s_buffer_load_dword s14, s[0:3], s8
        s_buffer_load_dword s15, s[0:3], 1500 * DW"""),
          [101, 102, 102, 1600], ["buffer", "constants"])

    # The second V# reaches `out`, and a load after a store sees that store.
    program = make(chip, """
        s_buffer_load_dwordx2 s[12:13], s[0:3], 0
        s_mov_b32 s9, 7
        again:
        s_buffer_load_dword s14, s[4:7], 0
        v_mov_b32 v1, s9
        s_waitcnt 0
        buffer_store_dword v1, off, s[4:7], 0
        s_waitcnt 0
        s_add_u32 s9, s9, 1
        s_cmp_le_u32 s9, s8
        s_cbranch_scc1 again
        s_buffer_load_dword s15, s[4:7], 0""")
    check(program, [100, 101, 7, 8], ["constants"])

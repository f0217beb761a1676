# RUN: %python %s %t
"""With `base_alignment`, aligned accesses to whole vectors are vectors."""
import json
import re
import sys
from pathlib import Path

from harness import Program, call

STEM = sys.argv[1]
ALIGNED = "--resolve=base_alignment=16"
SOURCE = """
    v_lshlrev_b32 v1, 4, v0
    buffer_load_dwordx4 v[4:7], v1, s[0:3], 0 offen
    buffer_load_dwordx3 v[8:10], v0, s[8:11], 0 idxen
    buffer_load_dwordx2 v[12:13], v1, s[0:3], 0 offen offset:8
    s_waitcnt 0
    v_mov_b32 v11, v13
    v_lshlrev_b32 v1, 5, v0
    buffer_store_dwordx4 v[4:7], v1, s[4:7], 0 offen
    buffer_store_dwordx4 v[8:11], v1, s[4:7], 0 offen offset:16
    s_endpgm"""


def count_loads(program, *flags):
    """Those of vectors of two words, and of four."""
    Path(f"{STEM}.json").write_text(json.dumps(program.capture()))
    call("gcn-translate", "--to-spirv", f"{STEM}.json", "-o", f"{STEM}.spv",
         *flags)
    text = call("spirv-dis", f"{STEM}.spv").stdout
    return [len(re.findall(f"OpLoad %v{size}uint", text)) for size in (2, 4)]


for chip in ["gfx700", "gfx1030"]:
    # The region ends inside a vector, and so may the buffer.
    for first, words, loads in [(4, 8, [1, 2]), (4, 7, [0, 1]),
                                (4, 400, [1, 2]), (5, 8, [0, 0])]:
        program = Program(SOURCE, chip, group=(4,))
        cells = program.buffer("cells", "u32", range(1, 15))
        out = program.buffer("out", "u32", 32)
        program.user_data = [
            program.vsharp(cells, 4 * first, records=4 * words),
            program.vsharp(out, records=4 * 28),
            program.vsharp(cells, stride=16, records=3)]
        raw = (cells[first:first + words] + [0] * 16)[:16]
        records = cells[:12] + [0] * 4
        program.expect("out", [
            word for i in range(0, 16, 4)
            for word in raw[i:i + 4] + records[i:i + 3] + [raw[i + 3]]][:28])
        program.check(widths=[8], flags=[ALIGNED])
        program.check(["vulkan"], [8],
                      [ALIGNED, "--host=robust_buffers=false"])
        assert count_loads(program, ALIGNED) == loads, (first, words)
        assert count_loads(program) == [0, 0]

# RUN: %python %s %t
"""The layout's JSON, and which changes between draws keep the module."""
import json
import subprocess
import sys
from pathlib import Path

from harness import Program

STEM = sys.argv[1]
# Loads of two sizes read one V#, which is then used in two ways.
SOURCE = """
    s_load_dwordx8 s[16:23], s[4:5], 0
    s_load_dwordx4 s[24:27], s[4:5], 16
    s_load_dword s28, s[4:5], 32
    s_waitcnt 0
    v_lshlrev_b32 v1, 2, v0
    s_buffer_load_dword s29, s[24:27], 0
    buffer_load_format_x v2, v1, s[20:23], 0 offen
    s_waitcnt 0
    v_mad_u32_u24 v2, v2, s29, s7
    v_mad_u32_u24 v2, v2, s28, 0
    buffer_atomic_add v2, v1, s[16:19], 0 offen
    buffer_store_dword v2, v1, s[0:3], 0 offen
    s_endpgm"""


def translate(*flags, threads=64, constant=3, **vsharp):
    program = Program(SOURCE, "gfx1030", dispatch=(threads,),
                      registers={"COMPUTE_DISPATCH_INITIATOR": 1 << 5})
    data = program.buffer("data", "u32", 256)
    table = program.buffer("table", "u32", [
        program.vsharp(data), program.vsharp(data, **vsharp), constant])
    program.user_data = [program.vsharp(data), program.ptr(table), 0, constant]
    Path(f"{STEM}.json").write_text(json.dumps(program.capture()))
    module, layout = Path(f"{STEM}.spv"), Path(f"{STEM}.layout.json")
    module.unlink(missing_ok=True)
    layout.unlink(missing_ok=True)
    done = subprocess.run(
        ["gcn-translate", "--to-spirv", f"{STEM}.json", "-o", module,
         f"--layout={layout}", *flags], stderr=subprocess.PIPE, text=True)
    if done.returncode:
        assert not module.exists() and not layout.exists()
        return None, done.stderr
    return module.read_bytes(), json.loads(layout.read_text())


def summarize(layout):
    return [(b["binding"], b["role"], b["resource"],
             [use for use in ["read", "written", "atomic"] if b[use]])
            for b in layout["bindings"]]


module, layout = translate()
assert layout["version"] == 1 and "Shader" in layout["capabilities"]
assert summarize(layout) == [
    (0, "buffer", 0, ["read"]),
    (1, "buffer", 1, ["read", "written", "atomic"]),
    (2, "buffer", 2, ["written"]),
    (3, "constants", 0, ["read"])], layout
assert layout["user_data"] == [7] and layout["remainders"] == [0, 1, 2], layout
assert layout["draw_inputs"] == [36, 37, 38] and layout["push_bytes"] == 20

for change in [dict(offset=4), dict(offset=16), dict(offset=200),
               dict(records=7), dict(records=0),
               dict(threads=1000), dict(constant=9)]:
    assert translate(**change)[0] == module, change
for change in [dict(offset=2), dict(stride=8), dict(format=56),
               dict(select=0o7655)]:
    assert translate(**change)[0] not in [module, None], change

# `base_alignment` adds one variant, for draws whose bases are all aligned.
ALIGNED = "--resolve=base_alignment=16"
aligned, layout = translate(ALIGNED)
assert aligned != module and layout["remainders"] == []
assert translate(ALIGNED, offset=32)[0] == aligned
assert translate(ALIGNED, offset=4)[0] == module

# A host that binds at any word needs no remainders, and no variant for that.
exact, layout = translate("--subgroup-size=64")
assert (layout["buffer_alignment"], layout["remainders"]) == (4, [])
assert translate("--subgroup-size=64", offset=4)[0] == exact

_, layout = translate("--bind=set=3,first_binding=10,push_offset=120")
assert (layout["set"], layout["push_offset"], layout["push_bytes"]) == (
    3, 120, 8)
assert summarize(layout)[-1] == (14, "spilled_data", 0, ["read"])

for flag, message in [
    ("--bind=push_offset=6", "offset 6 is not a multiple of 4"),
    ("--bind=push_offset=132", "offset 132 is past the limit of 128"),
    ("--bind=page_bits=8", "a page has 12 to 24 address bits"),
    ("--bind=address_bits=64", "an address has 32 to 48 bits"),
    ("--bind=untracked=guess", "needs one of page_table, error, zeros"),
    ("--bind=sets=1", "there is no field 'sets'"),
    ("--host=storage_alignment=24", "not a power of two up to 256"),
]:
    assert message in translate(flag)[1], flag

# RUN: %python %s
"""Reductions, scans and atomics for a wave are recognised, and stay right."""
import functools
import json
import operator
import random
import tempfile
from pathlib import Path

from harness import Program, call
from scans import OPERATIONS, chain

THREADS = 80
rng = random.Random(1)
# Neighbours share most bits, so that `and` and `or` do not settle at once.
DATA = [rng.getrandbits(32) & 1 << i % 32 ^ 0x7fff0000 ^ (i % 7 == 3) << 31
        | i % 3 for i in range(THREADS)]
ACTIVE = [value % 4 != 1 for value in DATA]
MODELS = {"add": operator.add, "and": operator.and_, "or": operator.or_,
          "xor": operator.xor, "umin": min, "umax": max,
          "smin": lambda *pair: min(pair, key=lambda n: n ^ 1 << 31),
          "smax": lambda *pair: max(pair, key=lambda n: n ^ 1 << 31)}
PRELUDE = """
v_lshlrev_b32 v1, 2, v0
buffer_load_dword v2, v1, s[0:3], 0 offen
s_waitcnt 0
v_and_b32 v3, 3, v2
v_cmpx_ne_u32 {}1, v3
"""


def combine(operation, threads):
    return functools.reduce(MODELS[operation],
                            [DATA[i] for i in threads if ACTIVE[i]],
                            OPERATIONS[operation][1])


def make(chip, wave, source, out):
    program = Program(PRELUDE.format("vcc, " * (chip == "gfx700")) + source
                      + "s_endpgm", chip, wave, (THREADS,))
    program.user_data = [program.vsharp(program.buffer("in", "u32", DATA)),
                         program.vsharp(program.buffer("out", "u32", out))]
    return program


def recover(program):
    """The IR after the passes that find out what needs the wave."""
    with tempfile.TemporaryDirectory() as folder:
        capture, text = Path(folder, "a.json"), Path(folder, "a.mlir")
        capture.write_text(json.dumps(program.capture()))
        call("gcn-translate", "--import-gcn", capture, "-o", text)
        call("gcn-opt", text, "-o", text.with_stem("b"),
             "--amdgcn-track-resources", "--amdgcn-bind-resources",
             "--amdgcn-recover-idioms", "--amdgcn-isolate-lanes")
        return text.with_stem("b").read_text()


def check_scans(chip, wave, cases, widths):
    source, values = "", []
    for number, (operation, reach) in enumerate(cases):
        source += f"""v_mov_b32 v3, v2
            {chain(chip, wave, operation, reach)}
            s_mov_b32 s23, {4 * THREADS * number}
            buffer_store_dword v3, v1, s[4:7], s23 offen\n"""
        for i in range(THREADS):
            end = {"all": min(i - i % wave + wave, THREADS),
                   "inclusive": i + 1, "exclusive": i}[reach]
            values.append(combine(operation, range(i - i % wave, end))
                          if ACTIVE[i] else 0)
    program = make(chip, wave, source, [0] * len(values))
    text = recover(program)
    assert "shuffle" not in text, text
    assert all(f"combine {operation} {reach}" in text
               for operation, reach in cases), text
    program.expect("out", values)
    program.check(widths=widths)


check_scans("gfx700", 64, [(name, "all") for name in OPERATIONS]
            + [("add", "inclusive")], (8,))
check_scans("gfx1030", 64, [("umin", "all"), ("smax", "inclusive"),
                            ("add", "exclusive")], (4, 16))
check_scans("gfx1030", 32, [("add", "all"), ("xor", "inclusive"),
                            ("umin", "exclusive")], (4, 8))

# An exclusive scan and the lane's own value need no second scan.
program = make("gfx1030", 64, f"""v_mov_b32 v3, v2
    {chain("gfx1030", 64, "add", "exclusive")}
    v_add_nc_u32 v3, v3, v2
    buffer_store_dword v3, v1, s[4:7], 0 offen\n""", [0] * THREADS)
assert recover(program).count("amdgcn.combine") == 1
program.expect("out", [combine("add", range(i - i % 64, i + 1)) * ACTIVE[i]
                       for i in range(THREADS)])
program.check(widths=[8])

# A sum that takes a lane twice is not a reduction.
source = "v_mov_b32 v3, v2\n" + chain("gfx1030", 32, "add", "all").replace(
    "row_mirror", "row_half_mirror")
assert "combine" not in recover(make(
    "gfx1030", 32, source + "buffer_store_dword v3, v1, s[4:7], 0 offen\n", 1))

# The two ways to pick the first lane.
BY_BIT = """s_ff1_i32_{size} s22, {execute}
            s_lshl_{size} {vcc}, 1, s22"""
BY_COUNT = """v_mbcnt_lo_u32_b32 v6, exec_lo, 0
              .if WAVE == 64
              v_mbcnt_hi_u32_b32 v6, exec_hi, v6
              .endif
              v_cmp_eq_u32 {vcc}, 0, v6"""
FOR_THE_WAVE = """
    s_bcnt1_i32_{size} s23, {execute}
    s_mul_i32 s23, s23, 5
    {pick}
    s_and_saveexec_{size} {vcc}, {vcc}
    s_cbranch_execz done
    v_mov_b32 v4, s23
    buffer_atomic_add v4, off, s[4:7], 0
    buffer_atomic_smax v3, off, s[4:7], 0 offset:4 {returns}
done:
    s_mov_{size} {execute}, {vcc}
"""
for chip, wave in [("gfx700", 64), ("gfx1030", 32)]:
    names = (dict(size="b64", execute="exec", vcc="vcc") if wave == 64
             else dict(size="b32", execute="exec_lo", vcc="vcc_lo"))
    for pick, returns in [(BY_BIT, ""), (BY_COUNT, ""), (BY_BIT, "glc")]:
        source = "v_mov_b32 v3, v2\n" + chain(chip, wave, "smax", "all")
        source += FOR_THE_WAVE.format(pick=pick.format(**names),
                                      returns=returns, **names)
        if returns:
            source += "buffer_store_dword v3, off, s[4:7], 0 offset:8\n"
        program = make(chip, wave, source, [1, 0, 0])
        # An atomic that returns could see a part of another wave's sum.
        assert ("independent_lanes" in recover(program)) == (not returns)
        program.expect("out", [1 + 5 * sum(ACTIVE),
                               combine("smax", range(THREADS)), None])
        program.check(widths=(8,))

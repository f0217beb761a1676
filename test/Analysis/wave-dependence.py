# RUN: %python %s %t
"""Which programs need their wave. Each stores v2, after its own code."""
import json
import sys
from pathlib import Path

from harness import Program, call

IF = "v_cmp_lt_u32 vcc, 9, v0;s_and_saveexec_b64 s[20:21], vcc;"
SKIP = IF + "s_cbranch_execz A;"
END = "A:;s_mov_b64 exec, s[20:21];"
LLVM_LOOP = ("s_mov_b64 s[22:23], 0;s_mov_b32 s14, 0;L:;s_add_u32 s14, s14, 1;"
             "v_xor_b32 v2, s14, v2;v_cmp_ge_u32 vcc, s14, v0;"
             "s_or_b64 s[22:23], vcc, s[22:23];"
             "s_andn2_b64 exec, exec, s[22:23];s_cbranch_execnz L;"
             "s_or_b64 exec, exec, s[22:23];")
BREAK = ("s_and_saveexec_b64 s[24:25], vcc;"
         "s_andn2_b64 s[24:25], s[24:25], exec;"
         "s_cbranch_scc0 B;s_mov_b64 exec, s[24:25];")
ACO_LOOP = ("s_mov_b64 s[26:27], exec;M:;v_cmp_lt_u32 vcc, 99, v2;" + BREAK +
            "{}v_mad_u32_u24 v2, v2, 3, 1;v_cmp_eq_u32 vcc, v0, v2;" + BREAK +
            "v_or_b32 v2, 1, v2;s_branch M;B:;s_mov_b64 exec, s[26:27];")

INDEPENDENT = {
    "if and else":
    SKIP + "v_not_b32 v2, v2;A:;s_andn2_b64 exec, s[20:21], exec;"
    "s_cbranch_execz C;v_mov_b32 v2, 4;C:;s_mov_b64 exec, s[20:21]",
    "a scalar that only the skipped lanes read":
    SKIP + "s_mov_b32 s8, 3;A:;v_mov_b32 v2, s8;s_mov_b64 exec, s[20:21]",
    "a constant that is read as a float and as an integer":
    "v_mov_b32 v3, 1;" + SKIP + "v_not_b32 v3, v0;A:;s_mov_b64 exec, s[20:21];"
    "v_cmp_lt_u32 vcc, 3, v2;s_and_saveexec_b64 s[20:21], vcc;"
    "s_cbranch_execz C;v_floor_f32 v3, v3;v_mov_b32 v2, v3;"
    "C:;s_mov_b64 exec, s[20:21]",
    "LLVM's loop": SKIP + LLVM_LOOP + END,
    "a constant that a loop loads":
    LLVM_LOOP.replace("L:;", "L:;s_buffer_load_dword s8, s[0:3], 0;") +
    "v_xor_b32 v2, s8, v2",
    "a PS4 loop": "s_mov_b64 s[20:21], exec;s_mov_b64 s[22:23], exec;L:;"
    "v_cmp_lt_u32 vcc, v2, v0;s_and_b64 s[22:23], s[22:23], vcc;"
    "s_cbranch_scc0 A;s_and_b64 exec, exec, s[22:23];"
    "v_mad_u32_u24 v2, v2, 2, 1;s_branch L;" + END,
    "ACO's loop with breaks": ACO_LOOP.format(""),
    "nested loops": SKIP + ACO_LOOP.format(LLVM_LOOP) + END,
    "a uniform branch through VCC":
    SKIP + "s_cmp_eq_u32 s4, 1;s_cselect_b64 s[22:23], -1, 0;"
    "s_and_b64 vcc, exec, s[22:23];s_cbranch_vccz A;v_not_b32 v2, v2;" + END,
    "the first lane of a uniform value":
    SKIP + "v_cvt_f32_u32 v2, s4;v_readfirstlane_b32 s14, v2;"
    "v_xor_b32 v2, s14, v0;" + END,
    "the lane's number": "v_mbcnt_lo_u32_b32 v2, -1, 0",
    "a constant mask": "s_mov_b32 exec_hi, 0xff",
    "a spill":
    "v_writelane_b32 v9, s4, 3;" + SKIP + "v_not_b32 v2, v2;" + END +
    "v_readlane_b32 s14, v9, 3;v_xor_b32 v2, s14, v2",
    "a lane's own LDS": "ds_write_b32 v1, v0;ds_read_b32 v2, v1",
}
DEPENDENT = {
    "a scalar from skipped code":
    SKIP + "s_mov_b32 s8, 3;" + END + "v_mov_b32 v2, s8",
    "skipped code that widens EXEC":
    SKIP + "s_mov_b64 exec, -1;v_not_b32 v2, v2;" + END,
    "a loop's counter afterwards": LLVM_LOOP + "v_mov_b32 v2, s14",
    "a branch on any lane":
    "v_cmp_eq_u32 vcc, 9, v0;s_cbranch_vccz A;v_not_b32 v2, v2;A:",
    "a loop that one lane ends for all":
    "L:;v_mad_u32_u24 v2, v0, 1, v2;v_cmp_lt_u32 vcc, 99, v2;s_cbranch_vccz L",
    "a loop that one lane prolongs for all":
    "L:;v_mad_u32_u24 v2, v0, 1, v2;v_cmp_gt_u32 vcc, 99, v2;"
    "s_cbranch_vccnz L",
    "a barrier in skipped code": SKIP + "s_barrier;" + END,
    "a mask as a number": "v_cmp_lt_u32 vcc, 9, v0;v_mov_b32 v2, vcc_lo",
    "the first lane": "v_readfirstlane_b32 s14, v0;v_mov_b32 v2, s14",
    "a neighbour's LDS": "ds_write_b32 v1, v0;ds_read_b32 v2, v1 offset:4",
}


def is_independent(code, threads=128):
    source = ("s_mov_b32 m0, -1;v_lshlrev_b32 v1, 2, v0;v_and_b32 v2, 7, v0;"
              f"{code};buffer_store_dword v2, v1, s[0:3], 0 offen;s_endpgm")
    program = Program(source.replace(";", "\n"), group=(threads,), lds=1024)
    program.user_data = [program.vsharp(program.buffer("out", "u32", 128)), 1]
    path = Path(sys.argv[1] + ".json")
    path.write_text(json.dumps(program.capture()))
    imported = call("gcn-translate", "--import-gcn", path).stdout
    output = call("gcn-opt", "--amdgcn-track-resources",
                  "--amdgcn-bind-resources", "--amdgcn-order-lanes",
                  "--amdgcn-isolate-lanes", input=imported).stdout
    return "independent_lanes" in output


for name, code in INDEPENDENT.items():
    assert is_independent(code), name
    wakes_absent_lanes = name == "a constant mask"
    assert is_independent(code, threads=70) != wakes_absent_lanes, name
for name, code in DEPENDENT.items():
    assert not is_independent(code), name

# The barrier of a group of one wave can order its lanes, if they all reach it.
EXCHANGE = DEPENDENT["a neighbour's LDS"]
assert is_independent(EXCHANGE, threads=64)
assert not is_independent(f"{SKIP}{EXCHANGE};{END}", threads=64)

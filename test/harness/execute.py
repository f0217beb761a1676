"""Runs an assembly file by the directives in its comments (docs/testing.md).

Options that it does not know go to gcn-run.
"""
import argparse
import json
import math
import re
import sys
from pathlib import Path

import harness

DIRECTIVE = re.compile(
    r"^\s*(?://|;)\s*(CHIPS|WAVE|GROUP|DISPATCH|LDS|SCRATCH|FLOAT_MODE|"
    r"REGISTER|PYTHON|BUFFER|USER|EXPECT): ?(.*(?:\n\s*(?://|;) {3,}\S.*)*)",
    re.M)
BUFFER = re.compile(r"(\w+) +(\w+)\[(.+?)\]( +stale)?(?: +at +(\w+))?"
                    r"(?: *=(.*))?", re.S)
EXPECT = re.compile(r"(\w+)(?: +within +([\d.]+))? *=(.*)", re.S)


def read_directives(source):
    """A comment line indented by three or more continues a directive."""
    return [(name, re.sub(r"\n\s*(?://|;) ", "\n", text).strip())
            for name, text in DIRECTIVE.findall(source)]


def parse(pattern, text):
    match = pattern.fullmatch(text)
    if not match:
        raise harness.Failure(f"cannot read the directive '{text}'")
    return match.groups()


def make_program(source, chip, wave):
    program = harness.Program(source, chip, wave)
    scope = dict(vars(math), bits=harness.bits, from_bits=harness.from_bits,
                 signed=harness.signed, ptr=program.ptr, vsharp=program.vsharp,
                 chip=chip, gfx10=program.gfx10, wave=wave, pow=pow)
    directives = read_directives(source)

    def each(wanted):
        return [text for name, text in directives if name == wanted]

    def value(text, **names):
        scope.update(names)
        return eval(f"({text}\n)", scope)

    def elements(text, buffer):
        """A list is the leading elements. Anything else is element `i`."""
        def element(i):
            return value(text, i=i, lane=i % wave)
        first = element(0)
        if isinstance(first, (list, tuple, range, bytes)):
            return first
        return [element(i) for i in range(len(buffer))]

    for text in each("PYTHON"):
        exec(text, scope)
    declared = [parse(BUFFER, text) for text in each("BUFFER")]
    for name, kind, count, stale, address, _ in declared:
        scope[name] = program.buffer(name, kind, value(count),
                                     address and value(address), bool(stale))
    for name, *_, content in declared:
        if content:
            scope[name].fill(elements(content, scope[name]))
    for name in ["GROUP", "DISPATCH"]:
        for text in each(name):
            size = value(text)
            setattr(program, name.lower(),
                    (size,) if isinstance(size, int) else size)
    for name in ["LDS", "SCRATCH", "FLOAT_MODE"]:
        for text in each(name):
            setattr(program, name.lower(), value(text))
    for text in each("REGISTER"):
        name, _, word = text.partition("=")
        program.registers[name.strip()] = value(word)
    program.user_data = [value(text) for text in each("USER")]
    for name, ulp, text in (parse(EXPECT, text) for text in each("EXPECT")):
        program.expect(name, elements(text, scope[name]), value(ulp or "0"))
    return program


def main():
    def names(text):
        return text.replace(",", " ").split()

    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("file", type=Path)
    parser.add_argument("--chip", type=names, help="in place of CHIPS")
    parser.add_argument("--wave", type=names, help="in place of WAVE")
    parser.add_argument("--device", type=names, default="reference,vulkan")
    parser.add_argument("--width", type=names, default="4,16")
    parser.add_argument("--capture", type=Path,
                        help="write the first capture there, and run nothing")
    options, flags = parser.parse_known_args()

    source = options.file.read_text()
    given = dict(read_directives(source))
    chips = options.chip or names(given.get("CHIPS", "gfx700 gfx1030"))
    waves = options.wave or names(given.get("WAVE", "64"))
    programs = [make_program(source, chip, int(wave))
                for chip in chips for wave in waves
                if wave == "64" or chip.startswith("gfx10")]
    if not programs:
        raise harness.Failure("no chip has the wave size")
    if options.capture:
        options.capture.write_text(json.dumps(programs[0].capture(), indent=1))
        return
    for program in programs:
        print(end=program.check(options.device, list(map(int, options.width)),
                                flags))


if __name__ == "__main__":
    try:
        main()
    except harness.Failure as failure:
        sys.exit(f"error: {failure}")

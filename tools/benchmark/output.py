"""The parts of the benchmark that measure the SPIR-V."""
import json
import statistics
from collections.abc import Iterator

import radv
from guests import DISPATCHES, DRAWS, Guest
from tooling import CHIPS, Workshop, call, print_table

STAGE_NAMES = {"cs": "compute", "vs": "vertex", "gs": "vertex", "ps": "pixel"}
RADV_HOST = ["--subgroup-size=64", "--host=pack_half_toward_zero=true",
             "--resolve=vertex_attributes=true"]
# The dispatches whose results are floats. The others must match exactly.
FLOAT_RESULTS = {"blur", "gravity", "particles"}
THREADS_TO_FILL_A_GPU = 4000 * 1024


def recompiled_lengths(shop: Workshop, guest: Guest) -> list[int]:
    capture = guest.write_capture()
    bindings: list[str] = []
    modules, attributes, push_bytes = [], [], 0
    for slot in guest.slots:
        module = capture.with_suffix(f".{slot}.spv")
        path = capture.with_suffix(f".{slot}.layout.json")
        call(*shop.translate(
            capture, f"--stage={slot}", f"--layout={path}", *RADV_HOST,
            f"--bind=first_binding={len(bindings)},push_offset={push_bytes}",
            output=module))
        layout = json.loads(path.read_text())
        modules.append(module)
        bindings += [binding["type"] for binding in layout["bindings"]]
        attributes += [attribute["host"]["format"]
                       for attribute in layout.get("attributes", [])]
        push_bytes += layout["push_bytes"]
    return radv.compile_pipeline(shop, guest.chip, modules, bindings,
                                 attributes, robust=True).lengths


def length(shop: Workshop) -> None:
    def rows() -> Iterator[list[str]]:
        ratios: dict[str, list[float]] = {chip: [] for chip in CHIPS}
        for name in DISPATCHES + DRAWS:
            cells: dict[str, list[str]] = {}
            for chip in CHIPS:
                guest = Guest(shop, name, chip)
                for slot, before, after in zip(
                        guest.slots, guest.pipeline.lengths,
                        recompiled_lengths(shop, guest)):
                    ratios[chip].append(after / before)
                    cells.setdefault(STAGE_NAMES[slot], []).append(
                        f"{after} / {before} = {after / before:.2f}")
            for stage, row in cells.items():
                yield [f"{name}, {stage}", *row]
        yield ["geometric mean",
               *(f"{statistics.geometric_mean(ratios[chip]):.2f}"
                 for chip in CHIPS)]

    print_table("Instructions after RADV, over the guest's",
                ["shader", *CHIPS], rows())


def gpu(shop: Workshop) -> None:
    devices = set()

    def cell(guest: Guest, alignment: int, threads: int = 16384) -> str:
        bindings = [("uniform:" if resource.type == "uniform_buffer" else "")
                    + f"binding{number}"
                    for number, resource in enumerate(guest.resources)]
        times = json.loads(call(
            shop.tools / "gcn-bench-gpu", guest.write_capture(threads),
            guest.modules[0], f"--bindings={','.join(bindings)}",
            f"--base-alignment={alignment}",
            f"--tolerance={1e-3 if guest.name in FLOAT_RESULTS else 0}",
            f"--rounds={15 if threads == THREADS_TO_FILL_A_GPU else 3}"))
        if not times["is_cpu"] and threads < THREADS_TO_FILL_A_GPU:
            return cell(guest, alignment, THREADS_TO_FILL_A_GPU)
        devices.add(f"{times['device']}, with {threads:,} threads")
        return (f"{times['recompiled']:.3f} / {times['native']:.3f} = "
                f"{times['recompiled'] / times['native']:.2f}")

    print_table("Milliseconds of a recompiled dispatch, over its GLSL's",
                ["shader", *CHIPS, *(f"{chip}, aligned" for chip in CHIPS)],
                ([name, *(cell(Guest(shop, name, chip), alignment)
                          for alignment in (0, 16) for chip in CHIPS)]
                 for name in DISPATCHES))
    print(f"\nOn {devices.pop()}.")

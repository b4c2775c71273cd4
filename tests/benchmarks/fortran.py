#!/usr/bin/env python3
"""Times flang from Fortran to LLVM IR, with and without the take-over preloaded.

Without files it compiles three that it generates, and a tiny one that shows the cost of start-up. Exits with 1 if the
LLVM IR differs.
"""

import argparse
import os
import random
import statistics
import sys
import tempfile
from pathlib import Path

from commands import build_tool, measure_cpu, to_path

TINY = "subroutine scale(x)\nreal :: x(:)\nx = 2 * x\nend"


def write_solvers(draw: random.Random) -> str:
    """Many routines of loop nests."""
    lines = []
    for number in range(60):
        lines += [f"subroutine relax{number}(n, u, v)", "integer :: n, i, k", "real :: u(0:n, 0:n), v(0:n, 0:n)"]
        for _ in range(draw.randint(2, 5)):
            terms = [f"{draw.random():.3f} * u(i - {draw.randint(0, 1)}, k - {draw.randint(0, 1)})" for _ in range(3)]
            lines += ["do k = 1, n", "do i = 1, n", f"v(i, k) = {' + '.join(terms)}", "end do", "end do"]
        lines.append("end")
    return "\n".join(lines)


def write_statistics(draw: random.Random) -> str:
    """A module of functions on whole arrays."""
    forms = ["sum(w * x**{})", "minval(x, mask=w > {})", "count(x > {} * w)", "norm2(x - {})", "product(w(::{}))"]
    lines = ["module moments", "contains"]
    for number in range(60):
        lines += [f"real function moment{number}(x, w) result(m)", "real, intent(in) :: x(:), w(:)", "m = 0"]
        lines += [f"m = m + {draw.choice(forms).format(draw.randint(2, 5))}" for _ in range(6)]
        lines.append("end function")
    return "\n".join([*lines, "end module"])


def write_machine(draw: random.Random) -> str:
    """One long routine that branches and prints."""
    lines = ["subroutine step(state, level)", "integer :: state", "real :: level(100)", "select case (state)"]
    for state in range(600):
        gauge = f"level({draw.randint(1, 100)})"
        lines += [
            f"case ({state})",
            f"if ({gauge} > {draw.random():.3f}) write (*, *) 'high in state {state}', {gauge}",
            f"state = merge({draw.randrange(600)}, state, {gauge} < 0)",
        ]
    return "\n".join([*lines, "end select", "end"])


def compare(command: list[str | Path], library: Path, rounds: int) -> tuple[float, float]:
    """The least CPU seconds without the library, and with it."""
    sides = [os.environ, os.environ | {"LD_PRELOAD": str(library)}]
    runs = [[measure_cpu(command, "", env=side) for side in sides] for _ in range(rounds)]
    if len({output for pair in runs for _, output in pair}) != 1:
        sys.exit(f"the LLVM IR of {command[-1]} differs")
    return min(theirs[0] for theirs, _ in runs), min(ours[0] for _, ours in runs)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=to_path, help="Fortran files, each after the modules that it uses")
    parser.add_argument("--preload", type=to_path, help="libMlirExtTakeOver.so, which is built if none is given")
    parser.add_argument("--flang", default="flang-22", help="it has to use the MLIR that the library was built with")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    library = options.preload or build_tool("libMlirExtTakeOver.so")
    with tempfile.TemporaryDirectory() as scratch:
        command = [options.flang, "-fc1", "-emit-llvm", "-module-dir", scratch, "-o", "-"]

        def save(name: str, text: str) -> Path:
            file = Path(scratch, f"{name}.f90")
            file.write_text(text)
            return file

        draw = random.Random(options.seed)
        writers = {"solvers": write_solvers, "statistics": write_statistics, "machine": write_machine}
        speedups = []
        for file in options.files or [save(name, write(draw)) for name, write in writers.items()]:
            before, after = compare([*command, file], library, options.rounds)
            speedups.append(before / after)
            print(f"{file.name:16} upstream={before:.3f}s ours={after:.3f}s speedup={before / after:.2f}")
        print(f"geometric mean {statistics.geometric_mean(speedups):.2f}")
        if not options.files:
            before, after = compare([*command, save("tiny", TINY)], library, 40 * options.rounds)
            print(f"a tiny file      upstream={before * 1e3:.1f}ms ours={after * 1e3:.1f}ms")


if __name__ == "__main__":
    main()

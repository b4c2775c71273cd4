#!/usr/bin/env python3
"""Times kernels that are compiled to native code with our clean-up and with upstream's.

Each kernel is built with upstream's clean-up, with that and its loop peeling, and with ours. Every build has to
give the checksum of plain loops. Exits with 1 if one does not.
"""

import argparse
import random
import re
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import geometric_mean

from commands import STOCK_TOOLS, build_tool, run, to_path

UPSTREAM = "canonicalize,cse,scf-for-loop-canonicalization,func.func(affine-simplify-min-max),canonicalize,cse"
OURS = "ext-simplify-loops,cse,ext-simplify-loops"
# The clean-up, and what splits the tiled loops.
BUILDS = {
    "upstream": (UPSTREAM, UPSTREAM),
    "peeled": (UPSTREAM, "func.func(scf-for-loop-peeling)"),
    "ours": (OURS, "ext-split-loops"),
}
TO_LOOPS = "one-shot-bufferize,canonicalize,cse,canonicalize,convert-linalg-to-loops,fold-memref-alias-ops"
TO_LLVM = (
    "convert-vector-to-scf{full-unroll},convert-vector-to-llvm,expand-strided-metadata,lower-affine,"
    "convert-scf-to-cf,convert-to-llvm,reconcile-unrealized-casts"
)
BUFFER = "memref<?x?xf32>"
MATRIX = "tensor<?x?xf32>"
REPEATS = 200


@dataclass
class Kernel:
    """Code that updates %C from %A and %B. All three are square, and their size is known only at run time."""

    name: str
    size: int
    body: str
    tiles: tuple[list[int], ...] = ()
    is_checked: bool = False


def on_tensors(op: str) -> str:
    return f"""
      %a = bufferization.to_tensor %A restrict : {BUFFER} to {MATRIX}
      %b = bufferization.to_tensor %B restrict : {BUFFER} to {MATRIX}
      %c = bufferization.to_tensor %C restrict writable : {BUFFER} to {MATRIX}
      %r = {op} ins(%a, %b : {MATRIX}, {MATRIX}) outs(%c : {MATRIX}) -> {MATRIX}
      bufferization.materialize_in_destination %r in writable %C : ({MATRIX}, {BUFFER}) -> ()"""


def assert_sizes(multiple: int) -> str:
    """States that all sizes are equal, and a multiple of a number."""
    text = f"""
      %unit = arith.constant {multiple} : index
      %rest = arith.remui %n, %unit : index
      %whole = arith.cmpi eq, %rest, %zero : index
      cf.assert %whole, "the size is no multiple of {multiple}" """
    for name in "ABC":
        for axis in ("zero", "one"):
            text += f"""
      %{name}{axis} = memref.dim %{name}, %{axis} : {BUFFER}
      %same{name}{axis} = arith.cmpi eq, %{name}{axis}, %n : index
      cf.assert %same{name}{axis}, "the sizes differ" """
    return text


# The difference from the left neighbour, which the first column lacks.
GRADIENT = f"""
      scf.for %i = %zero to %n step %one {{ scf.for %j = %zero to %n step %one {{
        %previous = arith.subi %j, %one : index
        %clamped = arith.maxsi %previous, %zero : index
        %left = memref.load %A[%i, %clamped] : {BUFFER}
        %here = memref.load %A[%i, %j] : {BUFFER}
        %difference = arith.subf %here, %left : f32
        memref.store %difference, %C[%i, %j] : {BUFFER}
      }} }}"""


def draw_kernels(seed: int) -> list[Kernel]:
    draw = random.Random(seed)
    matmul, add = on_tensors("linalg.matmul"), on_tensors("linalg.add")

    def odd() -> int:
        return draw.randrange(101, 221, 2)

    def matmul_tiles() -> tuple[list[int], ...]:
        return [draw.choice([48, 96])] * 3, [4, draw.choice([8, 16]), 4]

    return [
        Kernel("matmul", odd(), matmul, matmul_tiles()),
        Kernel("matmul-asserted", 48 * draw.randint(2, 4), assert_sizes(48) + matmul, matmul_tiles()),
        Kernel("matmul-checked", odd(), assert_sizes(1) + matmul, ([48] * 3, [4, 8, 2]), is_checked=True),
        Kernel("add", odd(), add, ([1, draw.choice([8, 16])],)),
        Kernel("gradient", odd(), GRADIENT),
    ]


def write_kernel(kernel: Kernel) -> str:
    return f"""func.func @kernel(%A: {BUFFER}, %B: {BUFFER}, %C: {BUFFER}) {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %n = memref.dim %A, %zero : {BUFFER}
      {kernel.body}
      return
    }}"""


def write_main(size: int) -> str:
    """Prints a checksum and the least time of a few runs. A global keeps the size from LLVM."""
    return f"""
    memref.global @size : memref<index> = dense<{size}>
    func.func private @clock_gettime(i32, !llvm.ptr) -> i32
    llvm.func @printf(!llvm.ptr, ...) -> i32
    llvm.mlir.global private constant @format("%ld %ld\\0A\\00")
    func.func private @now() -> i64 {{
      %two = arith.constant 2 : i32
      %parts = llvm.alloca %two x i64 : (i32) -> !llvm.ptr
      func.call @clock_gettime(%two, %parts) : (i32, !llvm.ptr) -> i32
      %time = llvm.load %parts {{alignment = 8}} : !llvm.ptr -> vector<2xi64>
      %units = arith.constant dense<[1000000000, 1]> : vector<2xi64>
      %scaled = arith.muli %time, %units : vector<2xi64>
      %r = vector.reduction <add>, %scaled : vector<2xi64> into i64
      return %r : i64
    }}
    func.func private @make(%n: index, %salt: index) -> {BUFFER} {{
      %m = memref.alloc(%n, %n) {{alignment = 64}} : {BUFFER}
      affine.parallel (%i, %j) = (0, 0) to (symbol(%n), symbol(%n)) {{
        %index = affine.apply affine_map<(i, j)[s] -> ((i * 3 + j * 5 + s) mod 7)>(%i, %j)[%salt]
        %integer = arith.index_cast %index : index to i32
        %x = arith.sitofp %integer : i32 to f32
        memref.store %x, %m[%i, %j] : {BUFFER}
      }}
      return %m : {BUFFER}
    }}
    func.func @main() {{
      %global = memref.get_global @size : memref<index>
      %n = memref.load %global[] : memref<index>
      %one = arith.constant 1 : index
      %two = arith.constant 2 : index
      %A = func.call @make(%n, %one) : (index, index) -> {BUFFER}
      %B = func.call @make(%n, %two) : (index, index) -> {BUFFER}
      %C = func.call @make(%n, %n) : (index, index) -> {BUFFER}
      %never = arith.constant {2**62} : i64
      %least = affine.for %repeat = 0 to {REPEATS} iter_args(%best = %never) -> i64 {{
        %start = func.call @now() : () -> i64
        func.call @kernel(%A, %B, %C) : ({BUFFER}, {BUFFER}, {BUFFER}) -> ()
        %end = func.call @now() : () -> i64
        %time = arith.subi %end, %start : i64
        %next = arith.minsi %best, %time : i64
        affine.yield %next : i64
      }}
      %checksum = affine.parallel (%i, %j) = (0, 0) to (symbol(%n), symbol(%n)) reduce ("addi") -> i64 {{
        %x = memref.load %C[%i, %j] : {BUFFER}
        %whole = arith.fptosi %x : f32 to i64
        %index = affine.apply affine_map<(i, j) -> (i * 1009 + j + 1)>(%i, %j)
        %weight = arith.index_cast %index : index to i64
        %term = arith.muli %whole, %weight : i64
        affine.yield %term : i64
      }}
      %format = llvm.mlir.addressof @format : !llvm.ptr
      llvm.call @printf(%format, %checksum, %least) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i64, i64) -> i32
      return
    }}"""


def write_script(kernel: Kernel) -> str:
    def sequence(name: str, body: str) -> str:
        return f"""transform.named_sequence @{name}(%root: !op {{transform.readonly}}) {{
          %op0 = transform.structured.match interface{{LinalgOp}} in %root : (!op) -> !op
          {body}
          transform.yield }}"""

    tiling = ""
    for level, sizes in enumerate(kernel.tiles):
        tiling += f"""%op{level + 1}, %loops{level}:{len(sizes)} = transform.structured.tile_using_for %op{level}
          tile_sizes {sizes} : (!op) -> (!op{", !op" * len(sizes)})\n"""
    vectors = ""
    if kernel.tiles and not kernel.is_checked:
        contract = "{create_named_contraction}" if "matmul" in kernel.name else ""
        vectors = f"""transform.structured.vectorize %op0 vector_sizes {kernel.tiles[-1]} {contract} : !op
          transform.apply_patterns to %root {{ transform.apply_patterns.vector.lower_masked_transfers }} : !op"""
    products = """transform.apply_patterns to %root {
          transform.apply_patterns.vector.lower_contraction lowering_strategy = "outerproduct" } : !op"""
    sequences = [sequence("tile", tiling), sequence("vectorize", vectors), sequence("products", products)]
    return f"!op = !transform.any_op\nmodule attributes {{transform.with_named_sequence}} {{ {' '.join(sequences)} }}"


def measure(kernel: Kernel, options: argparse.Namespace, directory: Path) -> dict[str, tuple[int, int]]:
    """The nanoseconds and the ops of each build."""
    stock = options.mlir_bin / "mlir-opt"

    def optimize(tool: Path, passes: str, text: str) -> str:
        return run([tool, f"--pass-pipeline=builtin.module({passes})"], text, cwd=directory).stdout

    def link(function: str) -> str:
        # Printed without aliases, the function can stand in another module.
        text = run([stock, "--mlir-print-local-scope"], function, cwd=directory).stdout.strip().removesuffix("}")
        return optimize(stock, TO_LLVM, text + write_main(kernel.size) + "}")

    def execute(program: str) -> list[int]:
        command = [options.mlir_bin / "mlir-runner", "-O3", "--entry-point-result=void"]
        return [int(word) for word in run(command, program, cwd=directory).stdout.split()]

    (directory / "script.mlir").write_text(write_script(kernel))
    expected, _ = execute(link(optimize(stock, TO_LOOPS, write_kernel(kernel))))
    programs, sizes = {}, {}
    for name, (clean, split) in BUILDS.items():
        steps = ["transform-preload-library{transform-library-paths=script.mlir}"]
        steps += ["transform-interpreter{entry-point=tile}", clean, split, clean]
        steps += ["transform-interpreter{entry-point=vectorize}", clean]
        steps += ["loop-invariant-code-motion,loop-invariant-subset-hoisting", clean]
        steps += ["one-shot-bufferize", clean, "convert-linalg-to-loops"]
        if kernel.is_checked:
            steps += ["fold-memref-alias-ops", clean, "generate-runtime-verification"]
        steps += [clean, "transform-interpreter{entry-point=products}"]
        function = optimize(options.opt if name == "ours" else stock, ",".join(steps), write_kernel(kernel))
        sizes[name] = len(re.findall(r"^ *(%.* = )?[a-z]+\.[a-z]", function, re.MULTILINE))
        programs[name] = link(function)

    times: dict[str, list[int]] = {name: [] for name in BUILDS}
    for _ in range(options.rounds):
        for name, program in programs.items():
            checksum, time = execute(program)
            if checksum != expected:
                sys.exit(f"{kernel.name}: the build '{name}' computes a wrong result")
            times[name].append(time)
    return {name: (min(times[name]), sizes[name]) for name in BUILDS}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--opt", type=to_path, help="mlir-ext-opt, which is built if none is given")
    parser.add_argument("--mlir-bin", type=to_path, default=STOCK_TOOLS, help="upstream's tools")
    parser.add_argument("--seed", type=int, default=1, help="picks the sizes and tiles")
    parser.add_argument("--rounds", type=int, default=3, choices=range(1, 100), metavar="N")
    options = parser.parse_args()
    options.opt = options.opt or build_tool("mlir-ext-opt")

    print(f"{'kernel':16} {'size':>5} {'x upstream':>11} {'x peeled':>9}  ops: upstream/peeled/ours")
    ratios = []
    for kernel in draw_kernels(options.seed):
        with tempfile.TemporaryDirectory() as directory:
            results = measure(kernel, options, Path(directory))
        ratios.append([results[peer][0] / results["ours"][0] for peer in ("upstream", "peeled")])
        ops = "/".join(str(count) for _, count in results.values())
        print(f"{kernel.name:16} {kernel.size:5} {ratios[-1][0]:11.2f} {ratios[-1][1]:9.2f}  {ops}", flush=True)
    means = [geometric_mean(column) for column in zip(*ratios, strict=True)]
    print(f"{'geometric mean':22} {means[0]:11.2f} {means[1]:9.2f}")


if __name__ == "__main__":
    main()

#!/usr/bin/env python3
"""Times stock mlir-opt on a whole lowering of a generated network, with and without the take-over preloaded.

Exits with 1 if the two lowered networks differ.
"""

import argparse
import os
import random
import re
import sys
import tempfile
from pathlib import Path

from commands import STOCK_TOOLS, build_tool, measure_cpu, run, to_path

# Each of these steps is followed by the usual clean-up.
STEPS = [
    "func.func(scf-for-loop-canonicalization)",
    "one-shot-bufferize{bufferize-function-boundaries}",
    "convert-linalg-to-loops,fold-memref-alias-ops",
    "expand-strided-metadata,lower-affine,loop-invariant-code-motion",
    "convert-scf-to-cf",
    "convert-to-llvm,reconcile-unrealized-casts",
]
LOWERING = ",".join(f"{step},canonicalize,cse" for step in STEPS)
GREEDY_PASSES = re.compile("Canonicaliz|LinalgToLoops|FoldMemRefAlias|ExpandStridedMetadata")
TILES = {"linalg.conv_2d_nhwc_hwcf": [0, 4, 8, 16], "linalg.fill": [0, 4, 8], "linalg.add": [0, 4, 8, 16]}


def write_network(seed: int, num_layers: int) -> str:
    """Padded convolutions of random widths, each with a bias."""
    draw = random.Random(seed)
    size, channels = draw.randint(20, 60), 3
    first = image = f"tensor<1x{size}x{size}x3xf32>"
    arguments, body = [f"%x0: {first}"], ["%zero = arith.constant 0.0 : f32"]
    for layer in range(num_layers):
        border, width = draw.choice([0, 1, 2]), draw.randrange(16, 129, 8)
        padded = f"tensor<1x{size + 2 * border}x{size + 2 * border}x{channels}xf32>"
        weights = f"tensor<{2 * border + 1}x{2 * border + 1}x{channels}x{width}xf32>"
        result = f"tensor<1x{size}x{size}x{width}xf32>"
        arguments += [f"%w{layer}: {weights}", f"%b{layer}: {result}"]
        body.append(f"""
          %p{layer} = tensor.pad %x{layer} low[0, {border}, {border}, 0] high[0, {border}, {border}, 0] {{
          ^bb0(%n: index, %h: index, %w: index, %c: index):
            tensor.yield %zero : f32
          }} : {image} to {padded}
          %e{layer} = tensor.empty() : {result}
          %z{layer} = linalg.fill ins(%zero : f32) outs(%e{layer} : {result}) -> {result}
          %c{layer} = linalg.conv_2d_nhwc_hwcf ins(%p{layer}, %w{layer} : {padded}, {weights})
            outs(%z{layer} : {result}) -> {result}
          %x{layer + 1} = linalg.add ins(%c{layer}, %b{layer} : {result}, {result})
            outs(%e{layer} : {result}) -> {result}""")
        image, channels = result, width
    body.append(f"return %x{num_layers} : {image}")
    return f"func.func @network({', '.join(arguments)}) -> {image} {{\n" + "\n".join(body) + "}"


def tile(network: str, stock: Path) -> str:
    script = "transform.named_sequence @__transform_main(%root: !transform.any_op) {\n"
    for index, (name, sizes) in enumerate(TILES.items()):
        handles = ["!transform.any_op"] * (1 + sum(size != 0 for size in sizes))
        script += f"""
          %op{index} = transform.structured.match ops{{["{name}"]}} in %root : (!transform.any_op) -> !transform.any_op
          %tiled{index}:{len(handles)} = transform.structured.tile_using_for %op{index} tile_sizes {sizes}
            : (!transform.any_op) -> ({", ".join(handles)})"""
    with tempfile.NamedTemporaryFile("w", suffix=".mlir") as file:
        file.write(f"module attributes {{transform.with_named_sequence}} {{ {script}\ntransform.yield }} }}")
        file.flush()
        preload = f"--transform-preload-library=transform-library-paths={file.name}"
        return run([stock, preload, "--transform-interpreter"], network).stdout


def lower(network: str, stock: Path, variables: dict[str, str]) -> tuple[float, float, float, str]:
    """The seconds in the greedy passes, in all passes, and in a whole process that verifies; and the output."""
    command = [stock, f"--pass-pipeline=builtin.module({LOWERING})", "--mlir-disable-threading"]
    flags = ["--verify-each=0", "--mlir-timing", "--mlir-timing-display=list"]
    done = run([*command, *flags], network, env=os.environ | variables)
    times = {name: float(time) for time, name in re.findall(r"^ *(\S+) \(.*%\) +(.*)$", done.stderr, re.MULTILINE)}
    greedy = sum(time for name, time in times.items() if GREEDY_PASSES.search(name))
    process, output = measure_cpu(command, network, env=os.environ | variables)
    return greedy, times["Total"] - times["Parser"] - times["Output"], process, output


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--preload", type=to_path, help="libMlirExtTakeOver.so, which is built if none is given")
    parser.add_argument("--mlir-bin", type=to_path, default=STOCK_TOOLS, help="upstream's tools")
    parser.add_argument("--seed", type=int, default=1, help="picks the layers")
    parser.add_argument("--layers", type=int, default=200)
    parser.add_argument("--rounds", type=int, default=5, choices=range(1, 100), metavar="N")
    parser.add_argument("--save", type=to_path, help="also writes the tiled network to this file")
    options = parser.parse_args()
    library = options.preload or build_tool("libMlirExtTakeOver.so")
    stock = options.mlir_bin / "mlir-opt"
    network = tile(write_network(options.seed, options.layers), stock)
    if options.save:
        options.save.write_text(network)

    theirs, ours = [], []
    for _ in range(options.rounds):
        theirs.append(lower(network, stock, {}))
        ours.append(lower(network, stock, {"LD_PRELOAD": str(library)}))
    if theirs[0][-1] != ours[0][-1]:
        sys.exit("the lowered networks differ")
    for column, name in enumerate(["greedy passes", "all passes", "whole process"]):
        before, after = (min(row[column] for row in side) for side in (theirs, ours))
        print(f"{name:16} upstream={before:.3f}s ours={after:.3f}s speedup={before / after:.2f}")


if __name__ == "__main__":
    main()

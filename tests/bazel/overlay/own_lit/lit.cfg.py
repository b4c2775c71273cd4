# lit defines `config`.
# ruff: noqa: F821

import os

import lit.formats
from lit.llvm import llvm_config

config.name = "own"
config.suffixes = [".mlir"]
config.test_format = lit.formats.ShTest()
config.test_source_root = os.path.dirname(os.path.abspath(__file__))
config.test_exec_root = os.environ["TEST_TMPDIR"]
config.substitutions.append(("%greet", os.path.abspath(os.environ["GREET"])))
llvm_config.with_environment("PATH", config.llvm_tools_dir, append_path=True)

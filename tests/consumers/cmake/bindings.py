"""Simplifies the IR on standard input through libMlirExtC.so, as the bindings of any language would."""

import ctypes
import sys
from ctypes import c_bool, c_char_p, c_size_t, c_void_p


class Handle(ctypes.Structure):
    _fields_ = (("ptr", c_void_p),)


class StringRef(ctypes.Structure):
    _fields_ = (("data", c_char_p), ("length", c_size_t))


def call(name, *arguments, result=Handle):
    function = getattr(library, name)
    function.restype = result
    return function(*arguments)


def refer_to(text):
    return StringRef(text, len(text))


@ctypes.CFUNCTYPE(None, c_void_p, c_size_t, c_void_p)
def write(data, length, _):
    sys.stdout.buffer.write(ctypes.string_at(data, length))


library = ctypes.CDLL(sys.argv[1])
registry = call("mlirDialectRegistryCreate")
library.mlirRegisterAllDialects(registry)
library.mlirExtRegisterAllPasses()
context = call("mlirContextCreateWithRegistry", registry, False)
module = call("mlirModuleGetOperation", call("mlirModuleCreateParse", context, refer_to(sys.stdin.buffer.read())))
passes = call("mlirPassManagerCreate", context)
pipeline = refer_to(b"builtin.module(ext-simplify-loops)")
root = call("mlirPassManagerGetAsOpPassManager", passes)
assert call("mlirParsePassPipeline", root, pipeline, write, None, result=c_bool)
assert call("mlirPassManagerRunOnOp", passes, module, result=c_bool)
library.mlirOperationPrint(module, write, None)

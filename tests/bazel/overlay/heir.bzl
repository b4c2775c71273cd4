"""The labels of LLVM that a sample of google/heir's build files names, as a real compiler's needs.

The sample has its tools, pipelines, tests and macros, and some of its dialects and passes, from several
commits. An older one also names PolynomialDialect, which MLIR itself has dropped.
"""

_LLVM = "FileCheck Support TableGen count lit llc not"

_MLIR = """
AffineAnalysis AffineDialect AffineToStandard AffineTransforms AffineUtils AllPassesAndDialects AllTranslations
Analysis ArithDialect ArithOpsTdFiles ArithToEmitC ArithToLLVM ArithTransforms ArithUtils
ArithValueBoundsOpInterfaceImpl AsmParser BufferizationDialect BufferizationInterfaces BufferizationToMemRef
BufferizationTransforms BuiltinDialectTdFiles CallOpInterfaces ComplexToLLVM ControlFlowInterfaces
ControlFlowInterfacesTdFiles ControlFlowToLLVM ControlFlowTransforms ConvertToEmitC ConvertToEmitCInterface
ConvertToLLVM DestinationStyleOpInterface DestinationStyleOpInterfaceTdFiles DialectUtils EmitCDialect FuncDialect
FuncExtensions FuncToEmitC FuncToLLVM FuncTransforms FunctionInterfaces FunctionInterfacesTdFiles IR IndexToLLVM
InferTypeOpInterface InferTypeOpInterfaceTdFiles InliningUtils LLVMDialect LinalgDialect LinalgInterfaces
LinalgTransforms MathDialect MathOpsTdFiles MathToLLVM MemRefDialect MemRefToEmitC MemRefToLLVM MemRefTransforms
MlirLspServerLib MlirOptLib OpBaseTdFiles Pass PassBaseTdFiles ReconcileUnrealizedCasts Rewrite SCFDialect
SCFToControlFlow SCFToEmitC SCFTransforms SCFUtils SideEffectInterfacesTdFiles Support TargetCpp TensorDialect
TensorExtensions TensorInferTypeOpInterfaceImpl TensorOpsTdFiles TensorToLinalg TensorTransforms TosaDialect
TosaToArith TosaToLinalg TosaToTensor TransformUtils Transforms TranslateLib UBToLLVM VectorToLLVM config
libmlir_c_runner_utils.so libmlir_runner_utils.so mlir-opt mlir-runner mlir-tblgen mlir-translate
"""

HEIR_LABELS = [
    "@llvm-project//%s:%s" % (package, name)
    for package, names in {"llvm": _LLVM, "mlir": _MLIR}.items()
    for name in names.strip().replace("\n", " ").split(" ")
]

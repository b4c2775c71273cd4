/* The payload is copied at each start, so it exports no more than it must, and the linker drops the rest. The static
   variables of inline functions and templates stay shared with MLIR, as some are its type IDs. */
{
  global: mlirExt*; _ZZN*; _ZGVZN*; _ZN4mlir6detail14TypeIDResolver*2idE;
  local: *;
};

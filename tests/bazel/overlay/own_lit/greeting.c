#include "mlir-c/IR.h"

#include <stdio.h>

int main(void) {
  MlirContext context = mlirContextCreate();
  printf("dialects: %d\n", (int)mlirContextGetNumLoadedDialects(context));
  mlirContextDestroy(context);
  return 0;
}

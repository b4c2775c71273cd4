//===- list-records.cpp - A TableGen back end of one's own ----------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir/TableGen/GenInfo.h"
#include "mlir/TableGen/Operator.h"
#include "mlir/Tools/mlir-tblgen/MlirTblgenMain.h"
#include "llvm/TableGen/Record.h"

static bool listOps(const llvm::RecordKeeper &records, llvm::raw_ostream &os) {
  for (const llvm::Record *record : records.getAllDerivedDefinitions("Op"))
    os << mlir::tblgen::Operator(record).getOperationName() << "\n";
  return false;
}

int main(int argc, char **argv) {
  mlir::GenRegistration registration("list-ops", "List the ops", listOps);
  return mlir::MlirTblgenMain(argc, argv);
}

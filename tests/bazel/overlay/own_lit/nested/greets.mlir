// RUN: %greet | FileCheck %s
// RUN: echo | not FileCheck %s
// CHECK: dialects: 1

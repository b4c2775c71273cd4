// Every lane of the result is the first of the operand.
// Symptom: a wrong result.

func.func @llvm_shuffle_of_scalable_vector(%v: vector<[1]xi32>) -> vector<[1]xi32> {
  %r = llvm.shufflevector %v, %v [0] : vector<[1]xi32>
  return %r : vector<[1]xi32>
}

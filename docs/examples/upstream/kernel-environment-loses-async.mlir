// One queue is to wait for the other, while the host goes on.
// Symptom: a wrong result.
// Keeps: async(

func.func @f(%from: i32, %to: i32) {
  acc.kernel_environment async(%to : i32) wait({%from : i32}) {
  ^bb0:
  }
  return
}

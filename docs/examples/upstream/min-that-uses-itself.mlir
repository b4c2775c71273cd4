// The body of a module is a graph, in which ops may form a cycle.
// Symptom: a hang.

func.func private @see(index)
func.func private @get() -> index

%a = affine.min affine_map<(d0, d1) -> (d0, d1 + 1)>(%b, %n)
%b = affine.min affine_map<(d0, d1) -> (d0, d1 * 2)>(%a, %n)
%n = func.call @get() : () -> index
func.call @see(%a) : (index) -> ()

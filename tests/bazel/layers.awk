# Reads the graph of our libraries, and prints each arrow that breaks the order of the packages.
BEGIN {
  FS = "//mlir_ext/|[:\"]"
  count = split("Support IR Rewrite AffineUtils Range Arith ControlFlow Func GPU LLVMIR MemRef Tensor Vector " \
                "Affine SCF Validate Fuzz Upstream Passes Transform CAPI tools", order, " ")
  for (i = 1; i <= count; ++i)
    level[order[i]] = i
}

/ -> / {
  from = $3; to = $7
  if (!(from in level) || !(to in level))
    print "give the new package a place in layers.awk:" $0
  else if (level[to] > level[from])
    print "runs upwards:" $0
  else if (from == "Validate" && to != from && to != "Support" && $8 != "RewriteAction")
    print "the validator uses what it judges:" $0
  else if ($4 == "AllSemantics" && to == from && $8 != "Machine")
    print "our semantics use more than a user's can:" $0
}

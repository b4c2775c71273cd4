// Each op uses the one before it twice.
// Symptom: a hang.

#step = affine_map<(x) -> (x floordiv 2 + x mod 7)>

func.func @nested_divisions(%x0: index) -> index {
  %x1 = affine.apply #step(%x0)
  %x2 = affine.apply #step(%x1)
  %x3 = affine.apply #step(%x2)
  %x4 = affine.apply #step(%x3)
  %x5 = affine.apply #step(%x4)
  %x6 = affine.apply #step(%x5)
  %x7 = affine.apply #step(%x6)
  %x8 = affine.apply #step(%x7)
  %x9 = affine.apply #step(%x8)
  %x10 = affine.apply #step(%x9)
  %x11 = affine.apply #step(%x10)
  %x12 = affine.apply #step(%x11)
  %x13 = affine.apply #step(%x12)
  %x14 = affine.apply #step(%x13)
  %x15 = affine.apply #step(%x14)
  %x16 = affine.apply #step(%x15)
  %x17 = affine.apply #step(%x16)
  %x18 = affine.apply #step(%x17)
  %x19 = affine.apply #step(%x18)
  %x20 = affine.apply #step(%x19)
  %x21 = affine.apply #step(%x20)
  %x22 = affine.apply #step(%x21)
  %x23 = affine.apply #step(%x22)
  %x24 = affine.apply #step(%x23)
  %x25 = affine.apply #step(%x24)
  %x26 = affine.apply #step(%x25)
  %x27 = affine.apply #step(%x26)
  %x28 = affine.apply #step(%x27)
  %x29 = affine.apply #step(%x28)
  %x30 = affine.apply #step(%x29)
  return %x30 : index
}

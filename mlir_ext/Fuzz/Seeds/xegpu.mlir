// Inputs for the folder and the canonicalization pattern of `xegpu`.

#rows = #xegpu.layout<sg_layout = [4, 1], sg_data = [8, 16]>
#tiles = #xegpu.layout<sg_layout = [2, 2], sg_data = [16, 8]>

func.func @convert_to_the_same_layout(%v: vector<32x16xf32>) -> vector<32x16xf32> {
  %a = xegpu.convert_layout %v <{input_layout = #rows, target_layout = #rows}> : vector<32x16xf32>
  %b = xegpu.convert_layout %a <{input_layout = #rows, target_layout = #tiles}> : vector<32x16xf32>
  return %b : vector<32x16xf32>
}

//===- Borders.cpp - Loops whose ends differ ------------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/internal/TextWriter.h"
#include "llvm/Config/llvm-config.h"

namespace mlir::ext::fuzz {
namespace {

class BorderWriter : public TextWriter {
public:
  using TextWriter::TextWriter;

  std::string write();

private:
  struct Loop {
    std::string variable;
    std::string end;
    std::string type;
    int64_t step;
    /// All of its bounds are valid in affine ops.
    bool isAffine;
  };

  std::string number(const std::string &type, int64_t low, int64_t high) {
    return constant(random.between(low, high), type);
  }
  std::string bound(const std::string &type, bool isLower);
  /// A linear function of the variable, often the distance to an end.
  std::string position(const Loop &loop);
  std::string condition(const Loop &loop);
  void addGuard(const Loop &loop, bool hasElse);
  std::string mask(const Loop &loop);
  void addVectors(const Loop &loop);
  void addHalo(const Loop &loop);
  void addDecision(const Loop &loop);
  void addParallelLoop();
  void addTiledUpdate();
  void addLoop(const Loop *outer);
};

} // namespace

std::string BorderWriter::bound(const std::string &type, bool isLower) {
  if (type != "index")
    return random.chance(50)
               ? isLower ? "%a" : "%b"
               : constant(random.oneOf({-128, -120, -3, 0, 0, 5, 20, 110, 127}),
                          "i8");
  if (isLower)
    return random.chance(25)
               ? "%m"
               : index(random.chance(20) ? -5 : 0, random.chance(30) ? 3 : 0);
  return random.chance(30) ? index(0, 20) : pick({"%n", "%size", "%size"});
}

std::string BorderWriter::position(const Loop &loop) {
  const std::string &type = loop.type;
  std::string value = loop.variable;
  if (random.chance(15))
    value = op("arith.muli $0, $1 : $2", {value, number(type, -2, 4), type});
  if (random.chance(50))
    value = type == "index" && random.chance(50)
                ? op("affine.apply affine_map<(i, n) -> (n - i)>($0, $1)",
                     {value, loop.end})
                : op("arith.subi $0, $1 : $2", {loop.end, value, type});
  if (random.chance(30))
    value = op("arith.addi $0, $1 $2 : $3",
               {value, number(type, -3, 3), pick({"", "overflow<nsw>"}), type});
  return value;
}

std::string BorderWriter::condition(const Loop &loop) {
  // A limit may be poison, if only a loop that runs would mind.
  std::string limit = random.chance(70) ? number(loop.type, -1, 5)
                      : loop.type == "index"
                          ? pick({"%m", "%n", "%size", "%risky"})
                          : pick({"%a", "%b"});
  std::string first =
      op("arith.cmpi $0, $1, $2 : $3",
         {predicate(), random.chance(85) ? position(loop) : loop.end, limit,
          loop.type});
  return random.chance(70)
             ? first
             : op("arith.$0 $1, $2 : i1",
                  {pick({"andi", "andi", "ori"}), first, condition(loop)});
}

void BorderWriter::addGuard(const Loop &loop, bool hasElse) {
  if (loop.isAffine && random.chance(70))
    line("affine.if affine_set<(i)[n] : ($0 $1, n - i >= $2)>($3)[$4] {",
         {pick({"i", "i - 2", "i * 3 - 4", "n - 3"}),
          pick({">= 0", ">= 0", "== 0"}), random.between(0, 5), loop.variable,
          pick({"%n", "%size"})});
  else
    line("scf.if $0 {", {condition(loop)});
  see(loop.variable, loop.type);
  if (hasElse) {
    line("} else {");
    see(number("i1", 0, 1), "i1");
  }
  line("}");
}

std::string BorderWriter::mask(const Loop &loop) {
  if (random.chance(60))
    return op("vector.create_mask $0 : vector<4xi1>", {position(loop)});
  auto spread = [&](const std::string &value) {
    return op("vector.broadcast $0 : index to vector<4xindex>", {value});
  };
  std::string offsets =
      random.chance(70)
          ? op("vector.step : vector<4xindex>")
          : op("arith.constant dense<[2, -1, 0, 5]> : vector<4xindex>");
  if (random.chance(20))
    offsets = op("arith.muli $0, $1 : vector<4xindex>",
                 {offsets, spread(index(-2, 2))});
  std::string lanes =
      op("arith.$0 $1, $2 : vector<4xindex>",
         {pick({"addi", "addi", "addi", "subi", "minsi", "maxsi"}),
          spread(loop.variable), offsets});
  probe(op("vector.extract $0[$1] : index from vector<4xindex>",
           {lanes, random.between(0, 3)}),
        loop.variable);
  return op("arith.cmpi $0, $1, $2 : vector<4xindex>",
            {random.chance(60) ? "slt" : predicate(), lanes, spread(loop.end)});
}

void BorderWriter::addVectors(const Loop &loop) {
  std::string at = random.chance(80) ? loop.variable : position(loop);
  std::string zeros = op("arith.constant dense<0> : vector<4xi8>");
  switch (random.between(0, 5)) {
  case 0:
    return see(op("vector.maskedload %data[$0], $1, $2 : memref<?xi8>, "
                  "vector<4xi1>, vector<4xi8> into vector<4xi8>",
                  {at, mask(loop), zeros}),
               "vector<4xi8>");
  case 1:
    return see(op("vector.mask $0 { vector.transfer_read %data[$1], %a : "
                  "memref<?xi8>, vector<4xi8> } : vector<4xi1> -> vector<4xi8>",
                  {mask(loop), at}),
               "vector<4xi8>");
  case 2: {
    std::string bounds = position(loop);
    if (random.chance(30))
      return see(
          op("vector.create_mask $0 : vector<[2]xi1>",
             {random.chance(50) ? bounds
                                : op("arith.muli $0, $1 : index",
                                     {op("vector.vscale"), index(1, 3)})}),
          "vector<[2]xi1>");
    return see(op("vector.create_mask $0, $1 : vector<2x4xi1>",
                  {bounds, position(loop)}),
               "vector<2x4xi1>");
  }
  case 3:
    return line("vector.transfer_write $0, %rows[$1, $2] : vector<1x4xi8>, "
                "memref<2x?xi8>",
                {op("vector.broadcast $0 : vector<4xi8> to vector<1x4xi8>",
                    {op("vector.transfer_read %data[$0], %a : memref<?xi8>, "
                        "vector<4xi8>",
                        {at})}),
                 index(0, 2), at});
  default:
    std::string masking = random.chance(50) ? ", " + mask(loop) : "";
    std::string read =
        op("vector.transfer_read %data[$0], %a $1 : memref<?xi8>, vector<4xi8>",
           {at, masking});
    line("vector.transfer_write $0, %data[$1] $2 : vector<4xi8>, memref<?xi8>",
         {op("arith.addi $0, $0 : vector<4xi8>", {read}), at, masking});
    see(read, "vector<4xi8>");
  }
}

/// The size of a padded tile, which is a clamp of clamps.
void BorderWriter::addHalo(const Loop &loop) {
  int64_t halo = random.between(1, 3);
  auto clampBelow = [&](StringRef expr) {
    return op("affine.max affine_map<(i) -> (0, $0 * (i - $1))>($2)",
              {expr, halo, loop.variable});
  };
  see(op("affine.min affine_map<(s, l, n) -> (n - s, $0 - l)>($1, $2, $3)",
         {loop.step + 2 * halo, clampBelow("1"), clampBelow("-1"), loop.end}));
}

void BorderWriter::addDecision(const Loop &loop) {
  switch (random.between(0, loop.type == "index" ? 9 : 4)) {
  case 0:
    return see(op("arith.$0 $1, $2 : $3",
                  {pick({"minsi", "maxsi", "minui"}), position(loop),
                   number(loop.type, 0, loop.step), loop.type}),
               loop.type);
  case 1:
    return line("cf.assert $0, \"in the loop\"", {condition(loop)});
  case 2:
    return see(op("arith.select $0, $1, $2 : $3",
                  {condition(loop), loop.variable, loop.end, loop.type}),
               loop.type);
  case 3:
  case 4:
    return addGuard(loop, random.chance(50));
  case 5:
    return see(
        op("affine.$0 affine_map<(i, n) -> ($1, $2)>($3, $4)",
           {pick({"min", "min", "max"}), random.between(0, 1) * loop.step,
            pick({"n - i", "n - i", "1 - i", "n - 2 * i, i"}), loop.variable,
            loop.end}));
  case 6:
    return addHalo(loop);
  default:
    return addVectors(loop);
  }
}

void BorderWriter::addLoop(const Loop *outer) {
  Loop loop{fresh(), "",
            outer ? outer->type : pick({"index", "index", "index", "i8"}),
            random.oneOf({1, 1, 2, 3, 4, 4}), false};
  loop.isAffine =
      loop.type == "index" && (!outer || outer->isAffine) && random.chance(45);
  loop.end = outer && random.chance(70) ? outer->end : bound(loop.type, false);
  bool isTile = outer && random.chance(60);
  bool carries = random.chance(50);
  std::string sum = fresh();
  std::string carried = carries ? fill("iter_args($0 = %b) -> i8", {sum}) : "";
  std::string result = carries ? fresh() : "";
  std::string head = carries ? result + " =" : "";
  if (loop.isAffine) {
    if (isTile)
      line("$0 affine.for $1 = affine_map<(i) -> (i)>($2) to min "
           "affine_map<(i)[n] -> (i + $3, n)>($2)[$4] $5 {",
           {head, loop.variable, outer->variable, outer->step, loop.end,
            carried});
    else
      line("$0 affine.for $1 = max affine_map<()[m] -> ($2)>()[$3] to $4 step "
           "$5 $6 {",
           {head, loop.variable, pick({"m", "m", "m, -2"}),
            bound("index", true), loop.end, loop.step, carried});
  } else {
    std::string lower = isTile ? outer->variable : bound(loop.type, true);
    std::string upper = loop.end;
    if (isTile)
      upper = op("arith.minsi $0, $1 : $2",
                 {op("arith.addi $0, $1 : $2",
                     {lower, constant(outer->step, loop.type), loop.type}),
                  upper, loop.type});
    std::string step = loop.type == "index" && random.chance(10)
                           ? clamp("%m", 1, 4)
                           : constant(loop.step, loop.type);
    bool isUnsigned = LLVM_VERSION_MAJOR >= 22 &&
                      random.chance(loop.type == "index" ? 5 : 30);
    line("$0 scf.for $1 $2 = $3 to $4 step $5 $6 : $7 {",
         {head, isUnsigned ? "unsigned" : "", loop.variable, lower, upper, step,
          carried, loop.type});
  }

  if (!carries && random.chance(20)) {
    addGuard(loop, /*hasElse=*/false);
  } else {
    bool nests = !outer && random.chance(35);
    if (nests)
      addLoop(&loop);
    for (int64_t count = random.between(!nests, 2); count != 0; --count)
      addDecision(outer && random.chance(30) ? *outer : loop);
  }
  if (!carries)
    return line("}");
  // The result depends on the order of the iterations.
  std::string own =
      loop.type == "index"
          ? op("arith.index_cast $0 : index to i8", {loop.variable})
          : loop.variable;
  line("$0.yield $1 : i8 }",
       {loop.isAffine ? "affine" : "scf",
        op("arith.addi $0, $1 : i8",
           {op("arith.muli $0, $1 : i8", {sum, constant(3, "i8")}), own})});
  see(result, "i8");
}

/// Its iterations may run in any order, so they only call.
void BorderWriter::addParallelLoop() {
  std::array<Loop, 2> axes;
  for (Loop &axis : axes)
    axis = {fresh(), bound("index", false), "index", random.between(1, 4),
            false};
  line("scf.$0 ($1, $2) = ($3, $4) to ($5, $6) step ($7, $8) {",
       {pick({"parallel", "forall"}), axes[0].variable, axes[1].variable,
        bound("index", true), constant(0), axes[0].end, axes[1].end,
        constant(axes[0].step), constant(axes[1].step)});
  for (const Loop &axis : axes)
    if (random.chance(30))
      addGuard(axis, random.chance(50));
    else
      see(op("affine.min affine_map<(i, n) -> ($0, n - i)>($1, $2)",
             {axis.step, axis.variable, axis.end}));
  line("}");
}

/// Each tile of a shared output is read, at its own place or at the first, and
/// written.
void BorderWriter::addTiledUpdate() {
  int64_t step = random.between(2, 4);
  line("%input = tensor.generate %size { ^bb0(%at: index): "
       "%byte = arith.index_cast %at : index to i8 tensor.yield %byte : i8 } "
       ": tensor<?xi8>");
  line("%whole = scf.forall (%i) = (0) to (%size) step ($0) "
       "shared_outs(%out = %input) -> tensor<?xi8> {",
       {step});
  line("%length = affine.min affine_map<(i, n) -> ($0, n - i)>(%i, %size)",
       {step});
  line("%tile = tensor.extract_slice %out[$0] [%length] [1] : tensor<?xi8> to "
       "tensor<?xi8>",
       {random.chance(70) ? "%i" : "0"});
  line("%sum = arith.addi %tile, %tile : tensor<?xi8>");
  line("scf.forall.in_parallel { tensor.parallel_insert_slice %sum into "
       "%out[%i] [%length] [1] : tensor<?xi8> into tensor<?xi8> } }");
  see("%whole", "tensor<?xi8>");
}

std::string BorderWriter::write() {
  line("func.func @f(%m: index, %n: index, %a: i8, %b: i8, %data: "
       "memref<?xi8>, %rows: memref<2x?xi8>) {");
  line("%size = memref.dim %data, $0 : memref<?xi8>", {constant(0)});
  line("%risky = arith.shli %m, %n : index");
  if (random.chance(80))
    addLoop(nullptr);
  else if (random.chance(75))
    addParallelLoop();
  else
    addTiledUpdate();
  line("return }");
  return finish();
}

std::string generateBorders(Random &random, const ProgramOptions &options) {
  return BorderWriter(random, options).write();
}

} // namespace mlir::ext::fuzz

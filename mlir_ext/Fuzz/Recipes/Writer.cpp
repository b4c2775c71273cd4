//===- Writer.cpp - Writes a random function as text ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::fuzz {

int64_t multiplyStatic(int64_t lhs, int64_t rhs) {
  if (lhs == 0 || rhs == 0)
    return 0;
  return ShapedType::isDynamic(std::min(lhs, rhs)) ? ShapedType::kDynamic
                                                   : lhs * rhs;
}

int64_t addStatic(int64_t lhs, int64_t rhs) {
  return ShapedType::isDynamic(std::min(lhs, rhs)) ? ShapedType::kDynamic
                                                   : lhs + rhs;
}

Sizes Ty::getSizes() const {
  return llvm::map_to_vector<4>(extents, [](Dim one) { return one.size; });
}

bool Ty::isStatic() const {
  return llvm::none_of(extents, [](Dim one) { return one.isOpen; });
}

Sizes Ty::getLayout() const {
  if (!layout.empty())
    return layout;
  Sizes dense(rank() + 1, 0);
  int64_t stride = 1;
  for (size_t i = rank(); i-- != 0;) {
    dense[i] = stride;
    stride = multiplyStatic(stride, extents[i].isOpen ? ShapedType::kDynamic
                                                      : extents[i].size);
  }
  return dense;
}

raw_ostream &operator<<(raw_ostream &os, const Ty &type) {
  if (type.kind == Kind::Scalar)
    return os << type.element;
  os << (type.kind == Kind::Tensor   ? "tensor<"
         : type.kind == Kind::MemRef ? "memref<"
                                     : "vector<");
  for (auto [size, isOpen] : type.extents)
    os << (!isOpen                     ? cat(size)
           : type.kind == Kind::Vector ? cat("[", size, "]")
                                       : "?")
       << "x";
  os << type.element;
  auto spell = [&](size_t i) {
    return ShapedType::isDynamic(type.layout[i]) ? "?" : cat(type.layout[i]);
  };
  if (!type.layout.empty())
    os << ", strided<[" << list(type.rank(), spell)
       << "], offset: " << spell(type.rank()) << ">";
  return os << ">";
}

void Writer::write(int64_t count) {
  while (count-- > 0) {
    size_t numBefore = entries.size();
    random.oneOf(recipes)(*this);
    if (probes && entries.size() > numBefore)
      probe(Val(entries.back().value));
  }
}

std::string Writer::spellFunction(const Twine &head, ArrayRef<Val> results) {
  std::string types =
      list(results.size(), [&](size_t i) { return results[i].type; });
  return cat(callees, head, "(", list(parameters), ") -> (", types, ") {\n",
             prologue, text, "return ", list(results),
             results.empty() ? "" : " : ", types, "\n}\n");
}

std::string Writer::finish() {
  std::vector<Val> results;
  for (const Entry &entry : entries)
    if (!entry.isUsed || random.chance(5))
      results.push_back(entry.value);
  text = spellFunction("func.func @f", results);
  return TextWriter::finish();
}

std::vector<Val> Writer::addCallee(StringRef symbol) {
  Writer callee(random, options, recipes, probes);
  callee.depth = 2;
  callee.probe(callee.integer());
  callee.probe(callee.getArgument(drawType(Kind::Tensor, 1)));
  callee.write(random.between(0, 2));
  callees += callee.spellFunction("func.func private " + symbol, {});
  seenTypes.merge(callee.seenTypes);
  return callee.arguments;
}

Val Writer::add(const Val &value) {
  entries.push_back({value});
  return value;
}

void Writer::scope(ArrayRef<Val> inner, function_ref<void()> inside) {
  size_t size = entries.size();
  ++depth;
  for (const Val &argument : inner)
    add(argument);
  inside();
  --depth;
  entries.erase(entries.begin() + static_cast<ptrdiff_t>(size), entries.end());
}

void Writer::observe(const Val &value) {
  std::string type = cat(value.type);
  if (random.chance(92))
    return see(value.name, type);
  seenTypes.insert(type);
  line("func.call_indirect $0($1) : ($2) -> ()",
       {op("func.constant @\"see $0\" : ($0) -> ()", {type}), value, type});
}

void Writer::probe(const Val &value) {
  const Ty &type = value.type;
  if (type.rank() != 0 && type.kind != Kind::Vector)
    probe(define(kIndex, "$0.dim $1, $2 : $3",
                 {type.kind == Kind::Tensor ? "tensor" : "memref", value,
                  number(static_cast<int64_t>(below(type.rank()))), type}));
  else if (type.kind == Kind::Scalar && !type.isFloat() && random.chance(70))
    TextWriter::probe(value.name, other(value), type.element);
  if (random.chance(30))
    observe(value);
}

Val Writer::integer(StringRef type) {
  Ty wanted = Ty::scalar(type.empty() ? StringRef(element) : type);
  std::vector<Val> visible;
  for (const Entry &entry : entries)
    if (cat(entry.value.type) == wanted.element)
      visible.push_back(entry.value);
  if (visible.size() < 2 && (visible.empty() || random.chance(50)))
    return add(getArgument(wanted));
  return recent(visible);
}

std::string Writer::other(const Val &like) {
  if (random.chance(50))
    return integer(like.type.element).name;
  return random.chance(60) ? number(random.between(-4, 9), like.type.element)
                           : getConstant(like.type).name;
}

unsigned Writer::getWidth(StringRef integerType) const {
  unsigned width = options.hasNarrowIndex ? 32 : 64;
  integerType.drop_front().getAsInteger(10, width);
  return width;
}

std::string Writer::number(int64_t bits, StringRef type) {
  std::string name = fresh();
  prologue += cat(name, " = arith.constant ",
                  llvm::SignExtend64(bits, std::min(getWidth(type), 64U)),
                  " : ", type, "\n");
  return name;
}

std::string Writer::condition(unsigned depth) {
  if (!probes || random.chance(10))
    return get(kBool).name;
  if (depth != 0 && random.chance(30))
    return op("arith.$0 $1, $2 : i1",
              {pick({"andi", "andi", "ori", "ori", "xori"}),
               condition(depth - 1),
               random.chance(25) ? number(random.chance(85), "i1")
                                 : condition(depth - 1)});
  Val x = integer(random.chance(70) ? "" : "index");
  if (random.chance(15))
    return op("arith.cmpi eq, $0, $1 : $2",
              {op("arith.$0 $1, $2 : $3",
                  {pick({"remsi", "remui"}), x,
                   number(random.oneOf({2, 2, 3, 4}), x.type.element), x.type}),
               number(random.chance(20), x.type.element), x.type});
  return op(x.type.element == "index" && random.chance(25)
                ? "index.cmp $0($1, $2)"
                : "arith.cmpi $0, $1, $2 : $3",
            {predicate(), x, other(x), x.type});
}

Val Writer::find(const Ty &fallback, function_ref<bool(const Ty &)> accept) {
  for (Entry &entry : llvm::reverse(entries))
    if (accept(entry.value.type) && random.chance(entry.isUsed ? 45 : 85)) {
      entry.isUsed = true;
      return entry.value;
    }
  bool isConstant = fallback.kind != Kind::MemRef &&
                    (fallback.isStatic() || fallback.kind == Kind::Vector) &&
                    random.chance(fallback.kind == Kind::Scalar ? 55 : 25);
  Val value = isConstant ? getConstant(fallback) : getArgument(fallback);
  entries.push_back({value, /*isUsed=*/true});
  return value;
}

Val Writer::get(const Ty &type) {
  std::string spelling = cat(type);
  return find(type, [&](const Ty &other) {
    return other.getSizes() == type.getSizes() && cat(other) == spelling;
  });
}

Val Writer::find(Kind kind, size_t leastRank) {
  return find(drawType(kind, leastRank), [&](const Ty &other) {
    return other.kind == kind && other.rank() >= leastRank &&
           (kind == Kind::Scalar || other.element != "i1" || random.chance(30));
  });
}

Val Writer::getArgument(const Ty &type, StringRef attributes) {
  Val argument = name(type);
  parameters.push_back(cat(argument, ": ", type, attributes));
  return arguments.emplace_back(argument);
}

static std::string spellElements(ArrayRef<int64_t> sizes,
                                 function_ref<std::string()> draw) {
  if (sizes.empty())
    return draw();
  return cat(
      "[",
      list(sizes.front(),
           [&](size_t) { return spellElements(sizes.drop_front(), draw); }),
      "]");
}

Val Writer::getConstant(const Ty &type) {
  Val value = name(type);
  std::string literal = drawLiteral(type.element);
  if (type.isStatic() && random.chance(50))
    literal = spellElements(type.getSizes(),
                            [&] { return drawLiteral(type.element); });
  if (random.chance(4))
    prologue += cat(value, " = ub.poison : ", type, "\n");
  else if (type.kind == Kind::Scalar)
    prologue += cat(value, " = arith.constant ", literal, " : ", type, "\n");
  else
    prologue +=
        cat(value, " = arith.constant dense<", literal, "> : ", type, "\n");
  return value;
}

std::string Writer::index(int64_t meant) {
  return random.chance(probes ? 50 : 15) ? getArgument(kIndex).name
                                         : number(meant);
}

std::string Writer::indices(const Ty &type) {
  return list(type.rank(), [&](size_t i) {
    int64_t last = std::max<int64_t>(type.extents[i].size - 1, 0);
    return index(random.chance(50) ? 0 : random.between(0, last));
  });
}

std::string Writer::dynamicSizes(const Ty &type) {
  std::vector<std::string> operands;
  for (Dim extent : type.extents)
    if (extent.isOpen)
      operands.push_back(index(extent.size));
  return list(operands);
}

Dim Writer::drawExtent(Kind kind) {
  if (kind == Kind::Vector)
    return {drawSize(), random.chance(7)};
  return {random.chance(3) ? 0 : drawSize(), random.chance(25)};
}

Ty Writer::drawType(Kind kind, size_t leastRank) {
  Ty type{kind, element};
  size_t rank =
      kind == Kind::Scalar
          ? 0
          : std::max<size_t>(leastRank,
                             random.oneOf({0, 1, 1, 1, 2, 2, 2, 2, 3, 3}));
  while (type.rank() != rank)
    type.extents.push_back(drawExtent(kind));
  if (kind == Kind::MemRef && random.chance(20)) {
    type.layout = type.getLayout();
    for (int64_t &entry : type.layout)
      entry = random.chance(40) ? ShapedType::kDynamic : entry;
  }
  return type;
}

std::string Writer::drawElement() {
  return random.oneOf({"i8", "i8", "i32", "i32", "i32", "i64", "i16", "i1",
                       "index", "f32", "f32", "f32", "f32", "f16", "f64",
                       "bf16"});
}

std::string Writer::drawLiteral(StringRef type) {
  if (type.front() != 'i') {
    if (random.chance(75))
      return random.oneOf({"0.0", "0.0", "-0.0", "1.0", "1.0", "-1.0", "2.0",
                           "0.5", "-2.5", "3.0", "127.0", "255.5", "0.1",
                           "60000.0"});
    // An infinity of either sign, or a NaN.
    StringRef high = type == "f16"   ? random.oneOf({"7C00", "FC00", "7E00"})
                     : type == "f64" ? random.oneOf({"7FF0", "FFF0", "7FF8"})
                                     : random.oneOf({"7F80", "FF80", "7FC0"});
    return cat("0x", high,
               std::string(type == "f64"   ? 12
                           : type == "f32" ? 4
                                           : 0,
                           '0'));
  }
  unsigned width = getWidth(type);
  if (width == 1)
    return cat(random.between(0, 1));
  int64_t largest = llvm::maxIntN(std::min(width, 64U));
  return cat(random.chance(70)
                 ? random.oneOf<int64_t>(
                       {0, 0, 1, 1, -1, 2, 3, 4, 7, 8, -2, width - 1})
                 : random.oneOf<int64_t>({largest, -largest - 1, largest - 1,
                                          -largest, largest / 2 + 1,
                                          -largest / 3 * 2, 100 % largest}));
}

Sizes Writer::drawPermutation(size_t count) {
  Sizes order;
  for (size_t i = 0; i != count; ++i)
    order.insert(order.begin() + (random.chance(25) ? i : below(i + 1)),
                 static_cast<int64_t>(i));
  return order;
}

} // namespace mlir::ext::fuzz

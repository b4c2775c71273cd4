//===- Writer.cpp - Writes a random function as text ----------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Fuzz/Recipes/Writer.h"

#include "mlir/IR/BuiltinTypeInterfaces.h"

namespace mlir::ext::detail {
using Kind = Form::Kind;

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

Sizes Form::getSizes() const {
  return llvm::map_to_vector<4>(extents,
                                [](FormExtent one) { return one.size; });
}

bool Form::isStatic() const {
  return llvm::none_of(extents, [](FormExtent one) { return one.isOpen; });
}

Sizes Form::getLayout() const {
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

raw_ostream &operator<<(raw_ostream &os, const Form &form) {
  if (form.kind == Kind::Scalar)
    return os << form.element;
  os << (form.kind == Kind::Tensor   ? "tensor<"
         : form.kind == Kind::MemRef ? "memref<"
                                     : "vector<");
  for (auto [size, isOpen] : form.extents)
    os << (!isOpen                     ? cat(size)
           : form.kind == Kind::Vector ? cat("[", size, "]")
                                       : "?")
       << "x";
  os << form.element;
  auto spell = [&](size_t i) {
    return ShapedType::isDynamic(form.layout[i]) ? "?" : cat(form.layout[i]);
  };
  if (!form.layout.empty())
    os << ", strided<[" << list(form.rank(), spell)
       << "], offset: " << spell(form.rank()) << ">";
  return os << ">";
}

void Writer::write(int64_t count) {
  while (count-- > 0)
    random.oneOf(recipes)(*this);
}

std::string Writer::finish() {
  std::vector<Term> results;
  for (const Entry &entry : entries)
    if (!entry.isUsed || random.chance(5))
      results.push_back(entry.term);
  std::string types =
      list(results.size(), [&](size_t i) { return results[i].form; });
  std::string text =
      cat("func.func @f(",
          list(arguments.size(),
               [&](size_t i) {
                 return cat(arguments[i], ": ", arguments[i].form);
               }),
          ") -> (", types, ") {\n", prologue, body, "return ", list(results),
          results.empty() ? "" : " : ", types, "\n}\n");
  for (const auto &[type, number] : observers)
    text += cat("func.func private @use", number, "(", type, ")\n");
  return text;
}

Term Writer::add(const Term &term) {
  entries.push_back({term});
  return term;
}

void Writer::scope(ArrayRef<Term> inner, function_ref<void()> inside) {
  size_t size = entries.size();
  ++depth;
  for (const Term &argument : inner)
    add(argument);
  inside();
  --depth;
  entries.erase(entries.begin() + static_cast<ptrdiff_t>(size), entries.end());
}

void Writer::observe(const Term &term) {
  size_t number =
      observers.try_emplace(cat(term.form), observers.size()).first->second;
  std::string type = cat(" : (", term.form, ") -> ()");
  if (random.chance(92))
    return line("func.call @use", number, "(", term, ")", type);
  Term callee = name(term.form);
  line(callee, " = func.constant @use", number, type);
  line("func.call_indirect ", callee, "(", term, ")", type);
}

Term Writer::find(const Form &fallback,
                  function_ref<bool(const Form &)> accept) {
  for (Entry &entry : llvm::reverse(entries))
    if (accept(entry.term.form) && random.chance(entry.isUsed ? 45 : 85)) {
      entry.isUsed = true;
      return entry.term;
    }
  bool isConstant = fallback.kind != Kind::MemRef &&
                    (fallback.isStatic() || fallback.kind == Kind::Vector) &&
                    random.chance(fallback.kind == Kind::Scalar ? 55 : 25);
  Term term = isConstant ? getConstant(fallback) : getArgument(fallback);
  entries.push_back({term, /*isUsed=*/true});
  return term;
}

Term Writer::get(const Form &form) {
  std::string type = cat(form);
  return find(form, [&](const Form &other) {
    return other.getSizes() == form.getSizes() && cat(other) == type;
  });
}

Term Writer::find(Kind kind, size_t leastRank) {
  return find(drawForm(kind, leastRank), [&](const Form &other) {
    return other.kind == kind && other.rank() >= leastRank &&
           (kind == Kind::Scalar || other.element != "i1" || random.chance(30));
  });
}

Term Writer::getArgument(const Form &form) {
  return arguments.emplace_back(name(form));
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

Term Writer::getConstant(const Form &form) {
  Term term = name(form);
  std::string value = drawLiteral(form.element);
  if (form.isStatic() && random.chance(50))
    value = spellElements(form.getSizes(),
                          [&] { return drawLiteral(form.element); });
  if (random.chance(4))
    prologue += cat(term, " = ub.poison : ", form, "\n");
  else if (form.kind == Kind::Scalar)
    prologue += cat(term, " = arith.constant ", value, " : ", form, "\n");
  else
    prologue +=
        cat(term, " = arith.constant dense<", value, "> : ", form, "\n");
  return term;
}

std::string Writer::index(int64_t number) {
  if (random.chance(15))
    return getArgument(Form::scalar("index")).name;
  Term term = name(Form::scalar("index"));
  prologue += cat(term, " = arith.constant ", number, " : index\n");
  return term.name;
}

std::string Writer::indices(const Form &form) {
  return list(form.rank(), [&](size_t i) {
    int64_t last = std::max<int64_t>(form.extents[i].size - 1, 0);
    return index(random.chance(50) ? 0 : random.between(0, last));
  });
}

std::string Writer::dynamicSizes(const Form &form) {
  std::vector<std::string> operands;
  for (FormExtent extent : form.extents)
    if (extent.isOpen)
      operands.push_back(index(extent.size));
  return list(operands);
}

FormExtent Writer::drawExtent(Kind kind) {
  if (kind == Kind::Vector)
    return {drawSize(), random.chance(7)};
  return {random.chance(3) ? 0 : drawSize(), random.chance(25)};
}

Form Writer::drawForm(Kind kind, size_t leastRank) {
  Form form{kind, element};
  size_t rank =
      kind == Kind::Scalar
          ? 0
          : std::max<size_t>(leastRank,
                             random.oneOf({0, 1, 1, 1, 2, 2, 2, 2, 3, 3}));
  while (form.rank() != rank)
    form.extents.push_back(drawExtent(kind));
  if (kind == Kind::MemRef && random.chance(20)) {
    form.layout = form.getLayout();
    for (int64_t &entry : form.layout)
      entry = random.chance(40) ? ShapedType::kDynamic : entry;
  }
  return form;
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
  unsigned width = 64;
  type.drop_front().getAsInteger(10, width);
  if (width == 1)
    return cat(random.between(0, 1));
  int64_t largest = llvm::maxIntN(std::min(width, 64U));
  return cat(
      random.chance(70)
          ? random.oneOf<int64_t>(
                {0, 0, 1, 1, -1, 2, 3, 4, 7, 8, -2, width - 1})
          : random.oneOf<int64_t>({largest, -largest - 1, largest - 1, -largest,
                                   largest / 2 + 1, -largest / 3 * 2, 100}));
}

Sizes Writer::drawPermutation(size_t count) {
  Sizes order;
  for (size_t i = 0; i != count; ++i)
    order.insert(order.begin() + (random.chance(25) ? i : below(i + 1)),
                 static_cast<int64_t>(i));
  return order;
}

} // namespace mlir::ext::detail

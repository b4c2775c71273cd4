//===- GuidedSearch.cpp - Steers inputs by what runs compare --------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "mlir_ext/Validate/Check/GuidedSearch.h"

#include "mlir/IR/TypeUtilities.h"
#include "mlir/Interfaces/LoopLikeInterface.h"
#include "mlir_ext/Support/Fingerprint.h"
#include "mlir_ext/Validate/Check/Coverage.h"

namespace mlir::ext::detail {

using Kind = Variable::Kind;

static Wide magnitude(Wide number) { return number < 0 ? -number : number; }

static bool isFill(const Variable &variable) {
  return variable.kind >= Kind::IntegerFill;
}

static int64_t getValue(const Input &input, const Variable &variable) {
  if (!isFill(variable))
    return input.numbers[variable.index];
  auto fill = input.fills.find(variable.index);
  return fill == input.fills.end() ? variable.start : fill->second;
}

static const SiteRecord *findRecord(const Sample *sample, Site site) {
  if (!sample)
    return nullptr;
  const auto *found = sample->trace.sites.find(site);
  return found == sample->trace.sites.end() ? nullptr : &found->second;
}

const Sample *GuidedSearch::tryInput(const Input &input, bool isAimed,
                                     Reply &reply) {
  Hasher key;
  key.add(input.seed);
  for (int64_t number : input.numbers)
    key.add(number);
  for (auto [index, fill] : input.fills)
    key.add(index).add(fill);
  auto [known, isNew] = tried.try_emplace(key.get(), nullptr, Reply::Stop);
  auto &[result, itsReply] = known->second;
  if (!hasStopped && (isNew || (isAimed && itsReply == Reply::TooLong))) {
    Sample sample{input, {}};
    itsReply = probe(sample, isAimed);
    hasStopped = itsReply == Reply::Stop;
    if (itsReply == Reply::Compared)
      result = &samples.emplace_back(std::move(sample));
  }
  reply = itsReply;
  return result;
}

const Sample *GuidedSearch::tryValue(const Aim &aim, Wide value, bool isAimed) {
  const Variable &variable = *aim.variable;
  Input input = aim.base->input;
  Wide shift = value - getValue(input, variable);
  if (variable.kind == Kind::Size
          ? value < 0 || !fitsIndex(value, variable.width)
          : variable.kind == Kind::FloatFill &&
                magnitude(value) > variable.limit)
    return nullptr;
  auto wrap = [](Wide number, const Variable &one) {
    return llvm::SignExtend64(static_cast<uint64_t>(number), one.width);
  };
  Reply reply = Reply::Stop;
  const Sample *result = nullptr;
  if (isFill(variable)) {
    input.fills[variable.index] = wrap(value, variable);
    result = tryInput(input, isAimed, reply);
  } else {
    // Numbers that were equal in every input may have to be.
    for (const Variable &other : variables)
      if (!isFill(other) &&
          (&other == &variable ||
           (other.kind == Kind::Size &&
            llvm::all_of(llvm::drop_end(samples, samples.size() - numGiven),
                         [&](const Sample &sample) {
                           return getValue(sample.input, other) ==
                                  getValue(sample.input, variable);
                         }))))
        input.numbers[other.index] = wrap(value, other);
    result = tryInput(input, isAimed, reply);
  }
  // Another array may have to grow with it, as the input of a convolution does.
  constexpr int64_t largestShift = 1 << 24;
  for (const Variable &other : variables) {
    if (reply != Reply::Undefined || shift <= 0 || shift > largestShift ||
        variable.kind == Kind::FloatFill)
      break;
    if (other.kind != Kind::Size ||
        getValue(input, other) != getValue(aim.base->input, other))
      continue;
    for (int64_t factor : {1, 2}) {
      Input grown = input;
      grown.numbers[other.index] += factor * static_cast<int64_t>(shift);
      if (reply == Reply::Undefined)
        result = tryInput(grown, isAimed, reply);
      if (reply == Reply::TooLong)
        input = grown;
      if (reply != Reply::Undefined)
        break;
    }
  }
  if (reply == Reply::TooLong && isAimed)
    blocked.insert({aim.site.first, input});
  return result;
}

std::optional<GuidedSearch::Point>
GuidedSearch::measure(const Aim &aim, Wide value, bool isAimed) {
  const Sample *sample = tryValue(aim, value, isAimed);
  const SiteRecord *record = findRecord(sample, aim.site);
  if (!record)
    return std::nullopt;
  return Point{getValue(sample->input, *aim.variable), record->getDistance()};
}

/// The two are on different sides.
std::optional<GuidedSearch::Point> GuidedSearch::bisect(const Aim &aim,
                                                        Point near, Point far) {
  while (magnitude(Wide{far.value} - near.value) > 1) {
    std::optional<Point> middle =
        measure(aim, near.value + (Wide{far.value} - near.value) / 2);
    if (!middle || middle->distance == 0)
      return middle;
    ((middle->distance < 0) == (near.distance < 0) ? near : far) = *middle;
  }
  return near;
}

std::optional<GuidedSearch::Point>
GuidedSearch::followSlope(const Aim &aim, Point first, Point second) {
  constexpr int mostSteps = 8;
  for (int step = 0; step != mostSteps; ++step) {
    if (second.distance == 0)
      return second;
    Wide rise = second.distance - first.distance;
    if (rise == 0)
      break;
    Wide move =
        multiplySaturating(-second.distance, Wide{second.value} - first.value) /
        rise;
    if (move == 0)
      move =
          (second.distance < 0) == ((rise > 0) == (second.value > first.value))
              ? 1
              : -1;
    // An integer that wraps is still a guess, but a float has ends.
    Wide target = second.value + move;
    if (aim.variable->kind == Kind::FloatFill)
      target =
          std::clamp<Wide>(target, -aim.variable->limit, aim.variable->limit);
    std::optional<Point> next = measure(aim, target);
    if (next && next->distance == 0)
      return next;
    for (Point known : {second, first})
      if (next && (known.distance < 0) != (next->distance < 0))
        return bisect(aim, known, *next);
    if (!next)
      break;
    first = std::exchange(second, *next);
  }
  if ((first.distance < 0) != (second.distance < 0))
    return bisect(aim, first, second);
  return std::nullopt;
}

/// For a test of masked or shifted bits, each of which may be set on its own.
std::optional<GuidedSearch::Point> GuidedSearch::flipBits(const Aim &aim,
                                                          Point point) {
  auto getWrongBits = [&](int64_t value) {
    const SiteRecord *record =
        findRecord(tryValue(aim, value, /*isAimed=*/false), aim.site);
    return record ? static_cast<uint64_t>(record->nearest.lhs ^
                                          record->nearest.rhs) &
                        llvm::maskTrailingOnes<uint64_t>(record->nearest.width)
                  : ~uint64_t{0};
  };
  int64_t value = point.value;
  uint64_t wrong = getWrongBits(value);
  for (unsigned bit = 0; bit <= aim.variable->width && wrong != 0; ++bit) {
    // The first guess is that the bits are where they are compared.
    auto other = static_cast<int64_t>(
        value ^ (bit == 0 ? wrong : uint64_t{1} << (bit - 1)));
    if (uint64_t left = getWrongBits(other);
        llvm::popcount(left) < llvm::popcount(wrong))
      std::tie(value, wrong) = std::pair(other, left);
  }
  return wrong == 0 ? measure(aim, value) : std::nullopt;
}

SmallVector<const Sample *> GuidedSearch::findEdge(const Aim &aim) {
  const Variable &variable = *aim.variable;
  int64_t value = getValue(aim.base->input, variable);
  std::optional<Point> first =
      isFill(variable)
          ? measure(aim, value, /*isAimed=*/false)
          : Point{value, findRecord(aim.base, aim.site)->getDistance()};
  if (!first)
    return {};
  // A quotient or a rounded float moves only with a larger step.
  std::optional<Point> second;
  unsigned widest = variable.kind == Kind::Size ? 4 : variable.width - 1;
  for (unsigned bits : {0U, 4U, 10U, 20U, 34U, 56U}) {
    if (second && second->distance != first->distance)
      break;
    second = measure(aim, value + (Wide{1} << std::min(bits, widest)),
                     /*isAimed=*/false);
    if (!second && bits == 0)
      second = measure(aim, value - Wide{1}, /*isAimed=*/false);
    if (!second || bits >= widest)
      break;
  }
  if (!second || second->distance == first->distance)
    return {};

  const ComparedPair pair = seen.sites.lookup(aim.site).nearest;
  std::optional<Point> edge =
      first->distance == 0 ? first : followSlope(aim, *first, *second);
  if (pair.isEquality && (!edge || edge->distance != 0) &&
      (variable.kind == Kind::Integer || variable.kind == Kind::IntegerFill))
    if (std::optional<Point> exact = flipBits(aim, *first))
      edge = exact;
  if (!edge)
    return {};
  SmallVector<const Sample *> near;
  for (int64_t offset : {0, 1, -1})
    near.push_back(tryValue(aim, Wide{edge->value} + offset, /*isAimed=*/true));
  return near;
}

/// A run in which a fault would show and that is cheap, and the nearest run.
SmallVector<const Sample *> GuidedSearch::pickBases(Site site) {
  const Sample *telling = nullptr;
  const Sample *nearest = nullptr;
  auto rank = [&](const Sample &sample) {
    const Input &input = sample.input;
    bool hasEmpty = llvm::any_of(variables, [&](const Variable &variable) {
      return variable.kind == Kind::Size && getValue(input, variable) == 0;
    });
    return std::tuple(
        hasEmpty, -static_cast<int64_t>(sample.trace.blocks.size()),
        input.contents != Contents::Counting &&
            input.contents != Contents::Moderate,
        !input.overlaps.empty() || !input.fills.empty(), sample.numSteps);
  };
  for (const Sample &sample : samples) {
    const SiteRecord *record = findRecord(&sample, site);
    if (!record)
      continue;
    if (!telling || rank(sample) < rank(*telling))
      telling = &sample;
    if (!nearest || magnitude(record->getDistance()) <
                        magnitude(findRecord(nearest, site)->getDistance()))
      nearest = &sample;
  }
  SmallVector<const Sample *> bases = {telling, nearest};
  llvm::erase(bases, nullptr);
  bases.erase(llvm::unique(bases), bases.end());
  return bases;
}

static uint64_t getKey(Site site) {
  auto [op, slot] = site;
  Hasher key;
  key.add(hashHeader(op)).add(op->getLoc().getAsOpaquePointer()).add(slot);
  for (Value operand : op->getOperands())
    if (Operation *source = operand.getDefiningOp())
      key.add(hashHeader(source));
  return key.get();
}

/// What is narrower than an index is seldom a size, and sizes cost most to try.
SmallVector<const Variable *> GuidedSearch::orderVariables(Site site) const {
  bool isNarrow = seen.sites.lookup(site).nearest.width < 64;
  SmallVector<const Variable *> ordered;
  for (bool takesLate : {false, true})
    for (const Variable &variable : variables)
      if ((isNarrow && variable.kind == Kind::Size) == takesLate)
        ordered.push_back(&variable);
  return ordered;
}

void GuidedSearch::pursue(Site site) {
  uint64_t key = getKey(site);
  if (auto known = memory.hopeless.find(key); known != memory.hopeless.end()) {
    if (const std::optional<Input> &tooLong = known->second)
      blocked.insert({site.first, *tooLong});
    exhausted.insert(site.first);
    return;
  }
  auto isDone = [&] { return seen.sites.lookup(site).hasMetEdge(); };
  for (const Sample *base :
       hasStopped ? SmallVector<const Sample *>() : pickBases(site))
    for (const Variable *variable : orderVariables(site))
      if (!isDone() && !hasStopped)
        findEdge({site, base, variable});
  if (isDone() || hasStopped)
    return;
  exhausted.insert(site.first);
  std::optional<Input> &tooLong = memory.hopeless[key];
  if (auto *found = blocked.find(site.first); found != blocked.end())
    tooLong = found->second;
}

/// A value that has been narrowed is at the same edge with other high bits.
void GuidedSearch::varyHighBits(Site site) {
  unsigned width = seen.sites.lookup(site).nearest.width;
  SmallVector<const Sample *> bases = pickBases(site);
  for (const Variable &variable : variables)
    if ((variable.kind == Kind::Integer ||
         variable.kind == Kind::IntegerFill) &&
        width < variable.width && !bases.empty() &&
        (!isFill(variable) ||
         bases.back()->input.fills.count(variable.index) != 0))
      tryValue({site, bases.back(), &variable},
               getValue(bases.back()->input, variable) + (Wide{1} << width),
               /*isAimed=*/false);
}

/// The last of the logic ops that the result of `test` goes through.
static Operation *findCondition(Operation *test) {
  auto givesTruth = [](Operation *op) {
    return op->getNumResults() == 1 && op->getNumRegions() == 0 &&
           getElementTypeOrSelf(op->getResult(0)).isInteger(1);
  };
  if (!givesTruth(test))
    return nullptr;
  for (auto user = llvm::find_if(test->getUsers(), givesTruth);
       user != test->user_end();
       user = llvm::find_if(test->getUsers(), givesTruth))
    test = *user;
  return test;
}

const Sample *GuidedSearch::turn(Site site, uint8_t wanted, const Sample *base,
                                 SmallPtrSetImpl<const Variable *> &used) {
  for (const Variable *variable : orderVariables(site)) {
    if (!findRecord(base, site) || used.contains(variable))
      continue;
    for (const Sample *sample : findEdge({site, base, variable}))
      if (const SiteRecord *record = findRecord(sample, site);
          record && (record->classes & wanted) != 0) {
        used.insert(variable);
        return sample;
      }
  }
  return base;
}

/// In `a && b`, the edge of `a` shows only while `b` holds. So each comparison
/// of a condition is brought to its edge, with the others on each of their
/// sides, each by a variable of its own.
void GuidedSearch::combine(ArrayRef<Site> sites) {
  constexpr size_t mostSites = 4;
  for (auto [focus, last] : llvm::enumerate(sites)) {
    size_t numOthers = std::min(sites.size(), mostSites) - 1;
    for (unsigned sides = 0; sides != 1U << numOthers && !hasStopped; ++sides) {
      const Sample *base = pickBases(last).front();
      SmallPtrSet<const Variable *, 4> used;
      for (size_t i = 0; i != numOthers; ++i) {
        Site other = sites[(focus + 1 + i) % sites.size()];
        base = turn(other,
                    (sides >> i & 1) != 0 ? SiteRecord::JustAbove
                    : seen.sites.lookup(other).nearest.isEquality
                        ? SiteRecord::Equal
                        : SiteRecord::JustBelow,
                    base, used);
      }
      turn(last, SiteRecord::Equal, base, used);
    }
  }
}

/// The corner of a tiled nest exists only if each dimension has a partial tile
/// after a full one.
void GuidedSearch::passAllTiles() {
  SmallVector<Site> loops;
  bool isNew = false;
  for (const auto &[site, record] : seen.sites)
    if (isa<LoopLikeOpInterface>(site.first) && site.second % 2 == 0 &&
        record.nearest.rhs > 1 && record.hasBeenAbove() &&
        record.hasBeenBelow()) {
      loops.push_back(site);
      isNew |= !memory.known.contains(getKey(site));
    }
  if (loops.size() < 2 || !isNew || pickBases(loops.front()).empty())
    return;
  const Sample *base = pickBases(loops.front()).front();
  SmallPtrSet<const Variable *, 4> used;
  for (Site loop : loops)
    base = turn(loop, SiteRecord::JustAbove, base, used);
  // A partial tile of one element hides much.
  for (const Variable &variable : variables)
    if (used.contains(&variable))
      if (const Sample *next =
              tryValue({loops.front(), base, &variable},
                       Wide{getValue(base->input, variable)} + 2,
                       /*isAimed=*/true))
        base = next;
}

void GuidedSearch::run() {
  ConstantControl control;
  // A site that has been turned may lead to others.
  for (size_t numDone = 0; numDone != seen.sites.size() && !hasStopped;) {
    std::array<SmallVector<Site>, 4> open;
    for (const auto &[site, record] : llvm::drop_begin(seen.sites, numDone)) {
      if (record.hasMetEdge() || control.decides(site.first))
        continue;
      // An outcome that is missing counts for more than an edge.
      bool hasTurned = record.nearest.isEquality
                           ? (record.classes & SiteRecord::Equal) != 0
                           : record.hasBeenBelow() && record.hasBeenAbove();
      bool isLimit = site.first->getNumOperands() == 1 &&
                     site.first->getNumResults() == 1 &&
                     site.first->getNumRegions() == 0;
      open[hasTurned + 2 * isLimit].push_back(site);
    }
    numDone = seen.sites.size();
    for (Site site : llvm::concat<Site>(open[0], open[1], open[2], open[3]))
      pursue(site);
  }
  passAllTiles();
  llvm::MapVector<Operation *, SmallVector<Site>> conditions;
  DenseSet<Operation *> changed;
  for (size_t i = 0; i != seen.sites.size() && !hasStopped; ++i) {
    auto [site, record] = *(seen.sites.begin() + i);
    // An `affine.if` is a condition of its own.
    Operation *condition = site.first->getNumRegions() == 2
                               ? site.first
                               : findCondition(site.first);
    if (condition && record.hasBeenBelow() && record.hasBeenAbove() &&
        !pickBases(site).empty())
      conditions[condition].push_back(site);
    if (!memory.known.insert(getKey(site)).second)
      continue;
    changed.insert(condition);
    if (record.nearest.width < 64)
      varyHighBits(site);
  }
  for (const auto &[condition, sites] : conditions)
    if (sites.size() > 1 && variables.size() > 1 && changed.contains(condition))
      combine(sites);
}

} // namespace mlir::ext::detail

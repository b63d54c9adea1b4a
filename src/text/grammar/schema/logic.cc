#include "text/grammar/schema/logic.h"

#include <algorithm>

#include "base/error.h"
#include "text/grammar/schema/scalars.h"

namespace hf2q::schema {
namespace {

// A reply follows all of a shape's alternatives at once, so its masks slow down with their number.
constexpr size_t kMaxAlternatives = 256;
constexpr int kMaxDepth = 32;
constexpr int kMaxVoidDepth = 6;

constexpr std::string_view kCannotExclude = "cannot rule out just the values that this excludes";

// Whether the term is a whole branch of the `oneOf` that negates it.
bool is_other_branch(const Term& term) {
  const Json& keyword = *term.negated_by;
  return keyword.is_array() && !keyword.empty() && !std::less()(term.schema, &keyword.front()) &&
         !std::less()(&keyword.back(), term.schema);
}

// The terms at the front that have one keyword.
std::span<const Term> take_group(std::span<const Term>& terms) {
  size_t size = 1;
  while (size < terms.size() && terms[size].negated_by == terms.front().negated_by) ++size;
  const std::span<const Term> group = terms.first(size);
  terms = terms.subspan(size);
  return group;
}

}  // namespace

const Shapes& Logic::settled_shapes(const Schemas& schemas) {
  if (const auto known = settled_.find(schemas); known != settled_.end()) return known->second;
  Document& document = reader_.document();
  const bool is_as_written = std::none_of(schemas.begin(), schemas.end(),
                                          [](const Term& term) { return term.negated_by; });
  Shapes all;
  const Json* overlapping = nullptr;
  for (const Shape& read : reader_.shapes(schemas)) {
    Shape shape = reader_.copied(read);
    borrow_properties(shape);
    if (!shape.values && shape.excluded.empty() && shape.conditionals.empty()) {
      all.push_back(std::move(shape));
      continue;
    }
    Schemas other_branches;
    if (is_as_written) {
      std::copy_if(shape.excluded.begin(), shape.excluded.end(), std::back_inserter(other_branches),
                   is_other_branch);
      std::erase_if(shape.excluded, is_other_branch);
    }
    Shapes shapes;
    if (!settle(shape, shapes)) {
      document.reject(*schemas.front().schema, "this schema is defined in terms of itself alone");
      shapes = {{.is_relaxed = true, .is_open = true}};
    }
    // An author whose branch has no value to itself meant `anyOf`.
    for (std::span<const Term> rest = other_branches; !rest.empty() && !shapes.empty();) {
      const std::span<const Term> group = take_group(rest);
      Shapes exact = shapes;
      exclude_all(group, exact);
      if (exact.empty()) overlapping = group.front().negated_by;
      if (exact.empty() && !document.is_strict()) {
        document.reject(*overlapping, kCannotExclude);
      } else {
        shapes = std::move(exact);
      }
    }
    std::move(shapes.begin(), shapes.end(), std::back_inserter(all));
  }
  if (all.empty() && overlapping != nullptr && void_depth_ == 0) {
    document.reject(*overlapping, "every value that fits one of these fits another too; use anyOf");
  }
  return settled_.try_emplace(schemas, std::move(all)).first->second;
}

// An object may fit several branches of an `anyOf`, and then has the properties of each.
void Logic::borrow_properties(Shape& shape) {
  if ((shape.types & kObject) == 0 || shape.writes_other_properties()) return;
  std::map<std::string, Schemas> borrowed;
  for (const Json* branches : shape.unions) {
    for (const Json& branch : *branches) {
      for (const Shape& other : reader_.shapes({{&branch}})) {
        if (validator_.are_apart(shape, other)) continue;
        reader_.builder().pool().spend(other.properties.size() * (16 + shape.properties.size()) /
                                       16);
        for (const auto& [name, schemas, is_required] : other.properties) {
          if (shape.find(name) != nullptr) continue;
          const auto [entry, is_new] = borrowed.try_emplace(name, schemas);
          if (entry->second != schemas) entry->second.clear();  // either will do, so any value
        }
      }
    }
  }
  for (const auto& [name, schemas] : borrowed) shape.properties.push_back({name, schemas});
}

// Adds to `settled`. False if schemas refer to each other too deeply.
bool Logic::settle(Shape shape, Shapes& settled) {
  if (!prune(shape)) return true;
  if (depth_ == kMaxDepth) return false;
  ++depth_;
  const std::vector<Conditional> conditionals = std::exchange(shape.conditionals, {});
  const Schemas excluded = std::exchange(shape.excluded, {});
  Shapes shapes;
  shapes.push_back(std::move(shape));
  for (const Conditional& conditional : conditionals) apply(conditional, shapes);
  for (std::span<const Term> rest = excluded; !rest.empty();) exclude_all(take_group(rest), shapes);
  --depth_;
  std::move(shapes.begin(), shapes.end(), std::back_inserter(settled));
  return true;
}

// What a condition says of some properties is no list of all that there may be.
Shape Logic::refined(const Shape& shape, const Shape& more) {
  Shape both = reader_.merged(shape, more);
  both.listing = shape.listing;
  return both;
}

void Logic::apply(const Conditional& conditional, Shapes& shapes) {
  Schemas holds = {{conditional.condition}};
  Schemas fails = {{conditional.condition, conditional.keyword}};
  if (conditional.then != nullptr) holds.push_back({conditional.then});
  if (conditional.otherwise != nullptr) fails.push_back({conditional.otherwise});

  Shapes split;
  for (const Shape& shape : shapes) {
    for (const Schemas* branch : {&holds, &fails}) {
      for (const Shape& more : reader_.shapes(*branch)) {
        if (settle(refined(shape, more), split) && split.size() <= kMaxAlternatives) continue;
        reader_.document().reject(
            *conditional.keyword,
            fmt::format("the conditions here make more than {} alternatives", kMaxAlternatives));
        for (Shape& kept : shapes) kept.is_open = true;
        return;
      }
    }
  }
  shapes = std::move(split);
}

// The terms have one keyword, which holds whole or is rejected.
void Logic::exclude_all(std::span<const Term> terms, Shapes& shapes) {
  Shapes rest;
  for (const Shape& shape : shapes) rest.push_back(reader_.copied(shape));
  for (const Term& term : terms) {
    if (!exclude(term, rest)) return reader_.document().reject(*term.negated_by, kCannotExclude);
  }
  shapes = std::move(rest);
}

bool Logic::exclude(const Term& term, Shapes& shapes) {
  for (const Shape& other : reader_.shapes({{term.schema}})) {
    Shapes rest;
    for (Shape& shape : shapes) {
      if (shape.values) {
        std::erase_if(*shape.values, [&](const Json* value) {
          return validator_.accepts(other, *value, Reading::kWide);
        });
        if (!shape.values->empty()) rest.push_back(std::move(shape));
      } else if (validator_.are_apart(shape, other)) {
        rest.push_back(std::move(shape));
      } else if (const Property* lacking = foreign_requirement(shape, other, *term.negated_by);
                 lacking != nullptr && shape.types == kObject) {
        shape.forbid(lacking->name);  // in place, as a long `oneOf` does this for each pair
        rest.push_back(std::move(shape));
      } else {
        std::optional<Shapes> ways = violations(shape, other, *term.negated_by);
        if (!ways) return false;
        for (Shape& way : *ways) {
          if (!settle(std::move(way), rest) || rest.size() > kMaxAlternatives) return false;
        }
      }
    }
    shapes = std::move(rest);
  }
  return true;
}

bool Logic::prune(Shape& shape) {
  if (shape.values) {
    std::erase_if(*shape.values, [&](const Json* value) {
      return !validator_.fits_keywords(shape, *value, Reading::kNarrow);
    });
    shape.excluded.clear();
    shape.conditionals.clear();
    return !shape.values->empty();
  }
  GrammarBuilder& builder = reader_.builder();
  const auto drop_if = [&](unsigned types, const auto& is_impossible) {
    if (shape.types & types && is_impossible()) shape.types &= ~types;
  };
  const auto is_excluded = [&](const Json& constant) {
    return std::any_of(shape.excluded_values.begin(), shape.excluded_values.end(),
                       [&](const Json* value) { return *value == constant; });
  };
  drop_if(kNull, [&] { return is_excluded(nullptr); });
  drop_if(kBoolean, [&] { return is_excluded(true) && is_excluded(false); });
  drop_if(kInteger | kFraction,
          [&] { return shape.limits_numbers() && number_rule(builder, shape) == Rule::kNothing; });
  drop_if(kString, [&] {
    return shape.limits_strings() &&
           characters_rule(builder, shape, Encoding::kUtf8) == Rule::kNothing;
  });
  drop_if(kArray, [&] {
    for (size_t i = 0; i < shape.item_count.minimum && i <= shape.first_items.size(); ++i) {
      if (is_void(shape.item(i))) return true;
    }
    return shape.item_count.is_empty();
  });
  drop_if(kObject, [&] {
    for (const Property& property : shape.properties) {
      if (property.is_required && is_void(validator_.property(shape, property.name))) return true;
    }
    return shape.property_count.is_empty();
  });
  return shape.types != 0;
}

// False if unsure.
bool Logic::is_void(const Schemas& schemas) {
  for (const Term& term : schemas) {
    if (term.negated_by == nullptr) continue;
    if (std::find(schemas.begin(), schemas.end(), Term{term.schema}) != schemas.end()) return true;
  }
  if (schemas.empty() || void_depth_ == kMaxVoidDepth || depth_ > kMaxDepth / 2) return false;
  const auto [entry, is_new] = is_void_.try_emplace(schemas, false);
  if (!is_new) return entry->second;
  ++void_depth_;
  const Shapes& shapes = settled_shapes(schemas);
  entry->second = std::none_of(shapes.begin(), shapes.end(), [&](const Shape& shape) {
    Shape pruned = reader_.copied(shape);
    return prune(pruned);
  });
  --void_depth_;
  return entry->second;
}

}  // namespace hf2q::schema

#include "text/grammar/schema/reader.h"

#include <algorithm>

#include "base/error.h"

namespace hf2q::schema {
namespace {

constexpr size_t kMaxShapes = 1024;
constexpr int kMaxSharedLists = 64;  // each branch gets the properties of all
constexpr size_t kMaxDepth = 64;
constexpr size_t kStepsPerShape = 32;

// Stands for a schema that could not be read.
const Shapes& unknown() {
  static const Shapes shapes = {{.is_relaxed = true, .is_open = true}};
  return shapes;
}

}  // namespace

void Reader::charge(size_t steps) {
  constexpr size_t kBytesPerStep = 24;
  constexpr size_t kStepsPerReservation = size_t{1} << 16;
  builder_.pool().spend(steps);
  if ((unreserved_steps_ += steps) < kStepsPerReservation) return;
  reservation_.grow(std::exchange(unreserved_steps_, 0) * kBytesPerStep);
}

Shape Reader::copied(const Shape& shape) {
  charge(kStepsPerShape + shape.weight());
  return shape;
}

Shape Reader::merged(const Shape& first, const Shape& second) {
  charge(kStepsPerShape + first.weight() + second.weight());
  builder_.pool().spend(first.weight() * second.weight() / 64);
  return merge(first, second);
}

const Shapes& Reader::shapes(const Schemas& schemas) {
  if (const auto known = shapes_.find(schemas); known != shapes_.end()) return known->second;
  Shapes all(1);
  if (schemas.size() != 1) {
    for (const Term& term : schemas) merge_into(all, shapes({term}), *term.schema);
  } else if (schemas.front().negated_by != nullptr) {
    all.front().excluded = schemas;
  } else {
    const Json& schema = *schemas.front().schema;
    if (document_.is_left_out(schema)) return unknown();
    if (std::find(being_read_.begin(), being_read_.end(), &schema) != being_read_.end()) {
      document_.reject(schema, "this schema is defined in terms of itself alone");
      return unknown();
    }
    if (being_read_.size() == kMaxDepth) {
      document_.reject(
          schema, fmt::format("references and unions are nested more than {} deep", kMaxDepth));
      return unknown();
    }
    being_read_.push_back(&schema);
    all = read(schema);
    being_read_.pop_back();
  }
  return shapes_[schemas] = std::move(all);
}

Shapes Reader::read(const Json& schema) {
  if (schema.is_boolean()) return Shapes(schema.get<bool>() ? 1 : 0);
  if (!schema.is_object()) {
    document_.reject(schema, "a schema must be an object or a boolean");
    return unknown();
  }
  Shapes all = {read_keywords(schema, *this)};
  charge(kStepsPerShape + all.front().weight());
  if (const Json* reference = find_keyword(schema, "$ref")) {
    const Json* target = document_.resolve(*reference);
    merge_into(all, target != nullptr ? shapes({{target}}) : unknown(), *reference);
  }
  if (const Json* base = document_.is_draft3() ? find_keyword(schema, "extends") : nullptr) {
    for (const Json& part :
         base->is_array() ? std::span(base->get_ref<const Json::array_t&>()) : std::span(base, 1)) {
      merge_into(all, shapes({{&part}}), part);
    }
  }
  for (const std::string_view keyword : {"allOf", "anyOf", "oneOf"}) {
    const Json* found = find_keyword(schema, keyword);
    if (found == nullptr) continue;
    const Json& list = *found;
    if (!list.is_array() || list.empty()) {
      document_.reject(list, "this must be a list of schemas");
      merge_into(all, std::nullopt, list);
    } else if (keyword == "allOf") {
      for (const Json& part : list) merge_into(all, shapes({{&part}}), part);
    } else {
      merge_into(all, read_union(list, keyword == "oneOf"), list);
    }
  }
  return all;
}

std::optional<Shapes> Reader::read_union(const Json& branches, bool is_exclusive) {
  Shapes all;
  for (const Json& branch : branches) {
    for (const Shape& shape : shapes({{&branch}})) {
      if (all.size() == kMaxShapes) {
        document_.reject(branches, fmt::format("this has more than {} alternatives", kMaxShapes));
        return std::nullopt;
      }
      all.push_back(copied(shape));
      if (!is_exclusive) continue;
      for (const Json& other : branches) {
        if (&other != &branch) all.back().excluded.push_back({&other, &branches});
      }
    }
  }
  const auto lists_properties = [](const Shape& shape) { return shape.listing == Listing::kSome; };
  const auto lists = std::count_if(all.begin(), all.end(), lists_properties);
  if (!is_exclusive && lists > 1 && lists <= kMaxSharedLists) {
    for (Shape& shape : all) shape.unions.push_back(&branches);
  }
  return all;
}

// With no `more`, the keyword at `place` has been rejected.
void Reader::merge_into(Shapes& all, const std::optional<Shapes>& more, const Json& place) {
  Shapes both;
  bool fits = more.has_value();
  for (size_t i = 0; fits && i < all.size(); ++i) {
    builder_.pool().spend(more->size());
    for (const Shape& other : *more) {
      if (all[i].types & other.types) both.push_back(merged(all[i], other));
    }
    fits = both.size() <= kMaxShapes;
    if (!fits) {
      document_.reject(place, fmt::format("this makes more than {} alternatives", kMaxShapes));
    }
  }
  if (fits) {
    all = std::move(both);
    return;
  }
  for (Shape& shape : all) shape.is_relaxed = shape.is_open = true;
}

}  // namespace hf2q::schema

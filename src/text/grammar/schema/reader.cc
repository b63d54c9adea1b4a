#include "text/grammar/schema/reader.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "base/url_text.h"

namespace hf2q::schema {
namespace {

constexpr size_t kMostShapes = 1024;
constexpr size_t kMostDepth = 64;

std::optional<std::string> pointer_to(const Json& place, const Json& from) {
  if (&place == &from) return "";
  if (!from.is_structured()) return std::nullopt;
  for (const auto& member : from.items()) {
    if (const auto rest = pointer_to(place, member.value())) {
      return "/" + replace_all(replace_all(member.key(), "~", "~0"), "/", "~1") + *rest;
    }
  }
  return std::nullopt;
}

bool changes_base_of_references(const Json& schema) {
  const auto id = schema.find("$id");
  return id != schema.end() && !dump_json(*id).starts_with("\"#") &&
         dump_json(schema).find("\"$ref\":") != std::string::npos;
}

// Roughly, the steps that copying a shape takes.
size_t weight(const Shape& shape) {
  return shape.properties.size() + shape.first_items.size() + shape.excluded.size() +
         shape.bounds.size() + (shape.values ? shape.values->size() : 0);
}

}  // namespace

void Reader::fail(const Json& place, std::string_view problem) const {
  throw InputError("the JSON Schema at #{}: {}",
                   printable(pointer_to(place, document_).value_or("")), printable(problem));
}

const std::vector<Shape>& Reader::shapes(const Schemas& schemas) {
  if (const auto known = shapes_.find(schemas); known != shapes_.end()) return known->second;
  std::vector<Shape> all(1);
  if (schemas.size() == 1) {
    const Json& schema = *schemas.front();
    if (std::find(being_read_.begin(), being_read_.end(), &schema) != being_read_.end()) {
      fail(schema, "this schema is defined in terms of itself alone");
    }
    if (being_read_.size() == kMostDepth) {
      fail(schema, fmt::format("references and unions are nested more than {} deep", kMostDepth));
    }
    being_read_.push_back(&schema);
    all = read(schema);
    being_read_.pop_back();
  } else {
    for (const Json* schema : schemas) all = merge_all(all, shapes({schema}), *schema);
  }
  return shapes_[schemas] = std::move(all);
}

std::vector<Shape> Reader::read(const Json& schema) {
  if (schema.is_boolean()) return std::vector<Shape>(schema.get<bool>() ? 1 : 0);
  if (!schema.is_object()) fail(schema, "a schema must be an object or a boolean");
  const auto list = [&](const char* keyword) -> const Json* {
    const auto found = schema.find(keyword);
    if (found == schema.end()) return nullptr;
    if (!found->is_array() || found->empty()) fail(*found, "this must be a list of schemas");
    return &*found;
  };
  if (&schema != &document_ && changes_base_of_references(schema)) {
    fail(schema["$id"], "references below a nested $id are not supported");
  }

  // Inherited properties come first, as in the class that the schema was made from.
  std::vector<Shape> all(1);
  if (schema.contains("$ref")) all = shapes({&resolve(schema["$ref"])});
  if (const Json* parts = list("allOf")) {
    for (const Json& part : *parts) all = merge_all(all, shapes({&part}), part);
  }
  all = merge_all(all, {read_keywords(schema, *this)}, schema);
  if (const Json* any = list("anyOf")) all = merge_all(all, read_union(*any, false), *any);
  if (const Json* one = list("oneOf")) all = merge_all(all, read_union(*one, true), *one);
  return all;
}

std::vector<Shape> Reader::read_union(const Json& branches, bool is_exclusive) {
  std::vector<Shape> all;
  for (const Json& branch : branches) {
    for (const Shape& shape : shapes({&branch})) {
      if (all.size() == kMostShapes) {
        fail(branches, fmt::format("this has more than {} alternatives", kMostShapes));
      }
      budget_.spend(weight(shape));
      all.push_back(shape);
      if (!is_exclusive) continue;
      for (const Json& other : branches) {
        if (&other != &branch) all.back().excluded.push_back(&other);
      }
    }
  }
  return all;
}

std::vector<Shape> Reader::merge_all(const std::vector<Shape>& first,
                                     const std::vector<Shape>& second, const Json& place) {
  std::vector<Shape> all;
  for (const Shape& one : first) {
    for (const Shape& other : second) {
      budget_.spend(1);
      if ((one.types & other.types) == 0) continue;
      if (all.size() == kMostShapes) {
        fail(place, fmt::format("this makes more than {} alternatives", kMostShapes));
      }
      budget_.spend(32 + weight(one) + weight(other) + weight(one) * weight(other) / 8);
      all.push_back(merge(one, other));
    }
  }
  return all;
}

const Json& Reader::resolve(const Json& reference) {
  if (!reference.is_string()) fail(reference, "this must be a string");
  const std::string& uri = reference.get_ref<const std::string&>();
  if (uri != "#" && !uri.starts_with("#/")) {
    fail(reference, "only a JSON pointer into this schema is supported, such as #/$defs/name");
  }
  try {
    return document_.at(Json::json_pointer(percent_decode(uri.substr(1))));
  } catch (const Json::exception&) {
    fail(reference, fmt::format("there is nothing at {}", uri));
  }
}

}  // namespace hf2q::schema

#include "text/grammar/schema/compiler.h"

#include <algorithm>

#include "base/error.h"

namespace hf2q::schema {
namespace {

constexpr int kMaxDepth = 200;

}  // namespace

Compiler::Compiler(GrammarBuilder& builder, Document& document, const ArgumentSyntax& syntax)
    : b_(builder),
      document_(document),
      syntax_(syntax),
      reader_(builder, document),
      validator_(reader_),
      logic_(reader_, validator_),
      notation_(builder, syntax) {}

Rule Compiler::arguments() {
  const bool is_tagged = syntax_.write_tag != nullptr;
  std::vector<Rule> options;
  for (Shape shape : logic_.settled_shapes({{&document_.root()}})) {
    // Here an empty list of properties says that the tool takes none.
    if (shape.listing == Listing::kEmpty) shape.listing = Listing::kSome;
    if (!is_tagged) {
      add_values(shape, kObject, options);
    } else if (!shape.values) {
      if (shape.types & kObject) options.push_back(members(shape, in_tags()));
    } else {
      for (const Json* value : *shape.values) {
        if (value->is_object()) options.push_back(members(shape_of_object(*value), in_tags()));
      }
    }
  }
  return b_.choice(options);
}

Rule Compiler::values(const Schemas& schemas, unsigned types) {
  if (depth_ >= kMaxDepth && !schemas.empty()) {
    document_.reject(*schemas.front().schema,
                     fmt::format("this is nested more than {} deep", kMaxDepth));
    return values({}, types);
  }
  const auto [entry, is_new] = compiled_.try_emplace({schemas, types});
  Compiled& compiled = entry->second;
  if (compiled.rule) return *compiled.rule;
  if (!is_new) {
    if (!compiled.forward) compiled.forward = b_.declare("for a recursive schema");
    return *compiled.forward;
  }
  ++depth_;
  const Json* impossible_before = std::exchange(impossible_, nullptr);
  std::vector<Rule> options;
  for (const Shape& shape : logic_.settled_shapes(schemas)) add_values(shape, types, options);
  compiled.rule = b_.choice(options);
  --depth_;

  if (compiled.forward) b_.define(*compiled.forward, *compiled.rule);
  const auto is_meant = [](const Term& term) { return term.negated_by || *term.schema == false; };
  if (compiled.rule != Rule::kNothing || types != kAnyType ||
      std::any_of(schemas.begin(), schemas.end(), is_meant)) {
    impossible_ = impossible_before;
  } else if (impossible_ == nullptr) {
    impossible_ = schemas.front().schema;
  }
  return *compiled.rule;
}

void Compiler::add_values(const Shape& shape, unsigned types, std::vector<Rule>& options) {
  types &= shape.types;
  for (const Json* value : other_constants(shape)) {
    if (type_of(*value) & types) options.push_back(notation_.constant(*value));
  }
  if (types & (kInteger | kFraction)) options.push_back(numbers(shape, Exponents::kAllowed));
  for (const Encoding encoding : notation_.encodings()) {
    if (types & kString) options.push_back(notation_.string(texts(shape, encoding), encoding));
    if (shape.values) continue;
    if (types & kArray) options.push_back(notation_.array(items(shape, encoding)));
    if (types & kObject) options.push_back(notation_.object(members(shape, in_braces(encoding))));
  }
}

// The shape's values that can be counted off, but for its strings and numbers.
Places Compiler::other_constants(const Shape& shape) {
  static const Json kWords[] = {Json(nullptr), Json(true), Json(false)};
  Places constants;
  if (shape.values) {
    std::copy_if(shape.values->begin(), shape.values->end(), std::back_inserter(constants),
                 [](const Json* value) { return !value->is_string() && !value->is_number(); });
    return constants;
  }
  for (const Json& word : kWords) {
    if (validator_.accepts(shape, word, Reading::kNarrow)) constants.push_back(&word);
  }
  return constants;
}

Rule Compiler::numbers(const Shape& shape, Exponents exponents) {
  if ((shape.types & (kInteger | kFraction)) == 0) return Rule::kNothing;
  if (!shape.values) return number_rule(b_, shape, exponents);
  Places listed;
  std::copy_if(shape.values->begin(), shape.values->end(), std::back_inserter(listed),
               [](const Json* value) { return value->is_number(); });
  return listed_numbers_rule(b_, listed, exponents);
}

// The characters of the strings that fit.
Rule Compiler::texts(const Shape& shape, Encoding encoding) {
  if ((shape.types & kString) == 0) return Rule::kNothing;
  if (!shape.values) return characters_rule(b_, shape, encoding);
  std::vector<std::string_view> listed;
  for (const Json* value : *shape.values) {
    if (value->is_string()) listed.emplace_back(value->get_ref<const std::string&>());
  }
  return b_.any_of(std::move(listed), encoding);
}

Rule Compiler::texts(const Schemas& schemas, Encoding encoding) {
  std::vector<Rule> options;
  for (const Shape& shape : logic_.settled_shapes(schemas)) {
    options.push_back(texts(shape, encoding));
  }
  return b_.choice(options);
}

}  // namespace hf2q::schema

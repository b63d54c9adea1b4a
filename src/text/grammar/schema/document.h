// The JSON of one schema: where its references lead, and what becomes of the places in it that
// cannot be enforced.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "base/json.h"
#include "text/grammar/schema.h"

namespace hf2q::schema {

// Null if the schema lacks the keyword. Serializers write null for a keyword that is not set, so
// that counts as lacking it, except for `const`.
const Json* find_keyword(const Json& schema, std::string_view keyword);

// A place is a value in the document, known by its address.
class Document {
 public:
  // `root` must outlive the document.
  Document(const Json& root, Strictness strictness);

  const Json& root() const { return root_; }
  bool is_strict() const { return strictness_ == Strictness::kStrict; }

  // Whether `$schema` says so. Only then do the keywords that later drafts dropped mean anything.
  bool is_draft3() const { return is_draft3_; }

  // Throws an InputError with the place's JSON pointer.
  [[noreturn]] void fail(const Json& place, std::string_view problem) const;

  // Fails if strict. Otherwise notes the place, and the caller must go on so as to allow more.
  void reject(const Json& place, std::string_view problem);

  // The JSON pointers of the rejected places.
  std::vector<std::string> relaxed() const;

  // A schema that is left out allows anything.
  void leave_out(const Json& schema) { left_out_.insert(&schema); }
  bool is_left_out(const Json& schema) const { return left_out_.contains(&schema); }

  // Where the value of a `$ref` leads. Null if it is rejected.
  const Json* resolve(const Json& reference);

 private:
  // The root, and each schema with an `$id`, by its URI.
  using Resources = std::map<std::string, const Json*>;

  void index(const Json& value, Resources::const_iterator resource);

  const Json& root_;
  Strictness strictness_;
  bool is_draft3_;
  std::set<const Json*> rejected_;
  std::set<const Json*> left_out_;

  Resources resources_;
  std::map<const Json*, Resources::const_iterator> resource_of_reference_;
  std::map<std::pair<const Json*, std::string>, const Json*> anchors_;
};

}  // namespace hf2q::schema

#include "text/grammar/schema/document.h"

#include <nlohmann/json.hpp>

#include "base/error.h"
#include "base/strings.h"
#include "base/url_text.h"

namespace hf2q::schema {
namespace {

void find_pointers(const std::set<const Json*>& places, const Json& from, std::string& pointer,
                   std::vector<std::string>& found) {
  if (places.contains(&from)) found.push_back(pointer);
  if (!from.is_structured()) return;
  const size_t length = pointer.size();
  for (const auto& member : from.items()) {
    pointer += "/" + replace_all(replace_all(member.key(), "~", "~0"), "/", "~1");
    find_pointers(places, member.value(), pointer, found);
    pointer.resize(length);
  }
}

std::vector<std::string> pointers_to(const std::set<const Json*>& places, const Json& root) {
  std::string pointer;
  std::vector<std::string> found;
  if (!places.empty()) find_pointers(places, root, pointer, found);
  return found;
}

std::string_view string_at(const Json& object, const char* key) {
  const auto found = object.find(key);
  if (found == object.end() || !found->is_string()) return {};
  return found->get_ref<const std::string&>();
}

std::string_view before_fragment(std::string_view uri) { return uri.substr(0, uri.find('#')); }

// `relative` against `base`, without the steps `.` and `..`.
std::string absolute_uri(std::string_view base, std::string_view relative) {
  if (relative.empty()) return std::string(base);
  if (relative.find(':') < relative.find('/')) return std::string(relative);
  const size_t host = base.find("://");
  const size_t path = host == base.npos ? 0 : std::min(base.find('/', host + 3), base.size());
  const std::filesystem::path folder = std::filesystem::path(base.substr(path)).parent_path();
  return std::string(base.substr(0, path)) + (folder / relative).lexically_normal().string();
}

const Json* at_pointer(const Json& from, const std::string& pointer) {
  try {
    return &from.at(Json::json_pointer(pointer));
  } catch (const Json::exception&) {
    return nullptr;
  }
}

}  // namespace

const Json* find_keyword(const Json& schema, std::string_view keyword) {
  const auto found = schema.find(keyword);
  return found == schema.end() || (found->is_null() && keyword != "const") ? nullptr : &*found;
}

Document::Document(const Json& root, Strictness strictness)
    : root_(root),
      strictness_(strictness),
      is_draft3_(string_at(root, "$schema").find("/draft-03/") != std::string_view::npos) {
  index(root, resources_.emplace("", &root).first);
}

void Document::index(const Json& value, Resources::const_iterator resource) {
  constexpr size_t kLongestId = 2048;
  if (value.is_object()) {
    std::string_view id = string_at(value, "$id");
    if (id.empty()) id = string_at(value, "id");  // draft 4
    if (!before_fragment(id).empty() && id.size() + resource->first.size() <= kLongestId) {
      const std::string uri = absolute_uri(resource->first, before_fragment(id));
      resource = resources_.emplace(uri, &value).first;
    }
    for (const char* keyword : {"$anchor", "$id", "id"}) {
      std::string_view name = string_at(value, keyword);
      if (consume_prefix(name, "#") || (keyword == std::string_view("$anchor") && !name.empty())) {
        anchors_.try_emplace({resource->second, std::string(name)}, &value);
      }
    }
    if (const auto reference = value.find("$ref"); reference != value.end()) {
      resource_of_reference_[&*reference] = resource;
    }
  }
  if (!value.is_structured()) return;
  for (const Json& member : value) index(member, resource);
}

void Document::fail(const Json& place, std::string_view problem) const {
  const std::vector<std::string> pointers = pointers_to({&place}, root_);
  throw InputError("the JSON Schema at #{}: {}", printable(pointers.empty() ? "" : pointers[0]),
                   printable(problem));
}

void Document::reject(const Json& place, std::string_view problem) {
  if (is_strict()) fail(place, problem);
  rejected_.insert(&place);
}

std::vector<std::string> Document::relaxed() const { return pointers_to(rejected_, root_); }

const Json* Document::resolve(const Json& reference) {
  if (!reference.is_string()) {
    reject(reference, "this must be a string");
    return nullptr;
  }
  const std::string_view uri = reference.get_ref<const std::string&>();
  const std::string_view address = before_fragment(uri);
  const auto resource =
      resources_.find(absolute_uri(resource_of_reference_.at(&reference)->first, address));
  if (resource == resources_.end()) {
    reject(reference, "only a reference into this schema is supported, such as #/$defs/name");
    return nullptr;
  }
  const std::string fragment = percent_decode(uri.substr(std::min(address.size() + 1, uri.size())));
  const Json* found = nullptr;
  if (fragment.empty() || fragment.starts_with('/')) {
    found = at_pointer(*resource->second, fragment);
    // Generators give nested schemas ids, and still mean the root by `#`.
    if (found == nullptr && address.empty()) found = at_pointer(root_, fragment);
  } else if (const auto anchor = anchors_.find({resource->second, fragment});
             anchor != anchors_.end()) {
    found = anchor->second;
  }
  if (found == nullptr) reject(reference, fmt::format("there is nothing at {}", uri));
  return found;
}

}  // namespace hf2q::schema

// What becomes of a request's fields when servers spell them in several ways, or when no route
// reads them. Clients are written for other servers, so a field fails a request only if it is a
// typo, or if the reply would not be what it asks for.
#pragma once

#include <string>
#include <vector>

#include "server/call.h"
#include "server/inference/job.h"

namespace hf2q::server {

constexpr std::string_view kIgnoredFieldsHeader = "x-hf2q-ignored-fields";

// The fields among `names` that the body has, at its top or in Ollama's `options`.
std::vector<Field> spellings(const Field& body, Field::Words names);

// The first of `fields` that is present. If none is, the first.
Field first_given(std::initializer_list<Field> fields);

// What follows a route's `prefix` in the request's path, which may lack the version.
std::string id_in_path(const ServerCall& call, std::string_view prefix);

// The first of `fields`, which must not be empty. Throws if another differs from it.
Field agreed(const std::vector<Field>& fields);

// The one value that the body gives under any of `names`, which may be absent. Throws if two
// differ.
Field spelt(const Field& body, Field::Words names);

// Which table of other servers' fields applies to a route.
enum class FieldTable { kGeneration, kOther };

// Call once the route has read all that it knows. Of the remaining fields, a near miss of a known
// name is a 400, and so is a known one with a value that cannot be honoured. Unknown ones are named
// in a header, and in the log the first time.
void check_other_fields(const ServerCall& call, const Field& body, FieldTable table);

// Lists `items` in a header of the reply, unless there are none. A long list ends in a count.
void report_in_header(const ServerCall& call, std::string_view header,
                      const std::vector<std::string>& items);

// Names each change in its header.
void report_changes(const ServerCall& call, const InputChanges& changes);

}  // namespace hf2q::server

#include "text/grammar/schema.h"

#include "text/grammar/schema/compiler.h"

namespace hf2q {

Rule schema_rule(GrammarBuilder& builder, const Json& schema) {
  schema::Document document(schema, Strictness::kStrict);
  const ArgumentSyntax json;
  schema::Compiler compiler(builder, document, json);
  const Rule rule = compiler.any_value();
  if (rule == Rule::kNothing) document.fail(compiler.impossible(), "no value can satisfy this");
  return rule;
}

Arguments arguments_rule(GrammarBuilder& builder, const Json& schema, const ArgumentSyntax& syntax,
                         Strictness strictness) {
  // Where nothing fits, the schemas to blame are left out one by one, and at last the whole.
  constexpr int kMaxAttempts = 8;
  schema::Document document(schema, strictness);
  for (int attempt = 1;; ++attempt) {
    schema::Compiler compiler(builder, document, syntax);
    const Rule rule = compiler.arguments();
    if (builder.pool().can_end(rule)) return {rule, compiler.parameters(), document.relaxed()};
    const Json& blamed = attempt < kMaxAttempts ? compiler.impossible() : schema;
    document.reject(blamed, "no value can satisfy this");
    document.leave_out(blamed);
  }
}

}  // namespace hf2q

#include "server/protocols/ollama/context.h"

#include <algorithm>

namespace hf2q::server {
namespace {

constexpr Token kVersion1Mark = 1'000'000'001;
constexpr Token kFirstRoleMark = 1'100'000'000;
constexpr std::array kContextRoles = {ChatRole::kSystem, ChatRole::kUser, ChatRole::kAssistant};

}  // namespace

std::vector<ChatMessage> read_context(const Call& call, const Field& context) {
  if (!context || context.is_among("[[]]")) return {};
  const std::vector<Token> numbers = context.indices(INT32_MAX);
  const auto is_mark = [&](Token number) { return number >= call.tokenizer().size(); };
  const auto refuse = [&] {
    context.fail("must be the context of an earlier reply of this model");
  };
  if (numbers.front() != kVersion1Mark) refuse();
  std::vector<ChatMessage> messages;
  for (auto mark = numbers.begin() + 1; mark != numbers.end();) {
    const auto role = static_cast<size_t>(*mark - kFirstRoleMark);
    if (role >= kContextRoles.size()) refuse();
    const auto end = std::find_if(mark + 1, numbers.end(), is_mark);
    reserve_until_done(sizeof(ChatMessage));
    messages.push_back({kContextRoles.at(role), call.decode({mark + 1, end})});
    mark = end;
  }
  return messages;
}

std::vector<Token> context_of(const Call& call, const std::vector<ChatMessage>& messages) {
  std::vector<Token> numbers = {kVersion1Mark};
  for (const ChatMessage& message : messages) {
    const auto role = std::ranges::find(kContextRoles, message.role) - kContextRoles.begin();
    numbers.push_back(kFirstRoleMark + static_cast<Token>(role));
    const std::vector<Token> tokens = call.encode(message.content);
    numbers.insert(numbers.end(), tokens.begin(), tokens.end());
  }
  return numbers;
}

}  // namespace hf2q::server

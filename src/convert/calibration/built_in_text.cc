#include "convert/calibration/built_in_text.h"

namespace hf2q {
namespace {

constexpr const char* kProse =
    "The ferry was late again. Marta stood under the clock, reading the same notice for the "
    "third time, while the rain came sideways off the estuary.\n"
    "\n"
    "\"You'll not get across tonight,\" said the old man in the ticket office. \"Nobody "
    "with any sense would try.\"\n"
    "\n"
    "\"I don't have any sense,\" she told him. \"I have a sister, and she's getting married "
    "at ten.\"\n"
    "\n"
    "He laughed, and then he saw that she meant it. It is a curious thing, but people who "
    "won't lift a finger for a friend will sometimes risk their necks for a stranger; "
    "perhaps because a stranger can't remind them of it afterwards.\n"
    "\n"
    "WASHINGTON (March 14, 2019) - The Senate voted 59-41 on Thursday to reject the "
    "measure, a rare defeat for the White House. Shares fell 2.3%, and Dr. Helen O'Brien, "
    "an economist at the University of Leeds, called the $4.7 billion plan \"too little, "
    "too late.\"\n"
    "\n"
    "Q: What is experience?\n"
    "A: The comb that life hands you when you have gone bald.\n"
    "\t\t-- Proverb\n"
    "\n"
    "In eukaryotic cells, most ATP is produced by oxidative phosphorylation: electrons from "
    "NADH pass along the inner mitochondrial membrane, and the resulting proton gradient "
    "drives an enzyme known as ATP synthase. The Ottoman Empire (c. 1299-1922) reached its "
    "greatest extent under Suleiman I, whose legal reforms outlasted his conquests.\n"
    "\n"
    "O wind that shakes the barley down,\n"
    "And strips the orchard bare,\n"
    "Go tell my love in London town\n"
    "I shall not meet her there.";

constexpr const char* kAdvice =
    "I'm sorry to hear that. Here are three things that may help:\n"
    "\n"
    "1. **Say what you regret first**, without explaining it away.\n"
    "2. **Ask, don't assume.** He may remember the evening quite differently.\n"
    "3. **Keep it short.** A call is better than a long letter, and today is better than "
    "next week.\n"
    "\n"
    "Would you like me to draft a message?";

constexpr const char* kCode =
    "```python\n"
    "import os\n"
    "from collections import OrderedDict\n"
    "\n"
    "\n"
    "class LRUCache:\n"
    "    \"\"\"Keep the most recently used entries.\n"
    "\n"
    "    Args:\n"
    "        capacity (int): maximum number of keys; must be > 0.\n"
    "    \"\"\"\n"
    "\n"
    "    def __init__(self, capacity: int = 128, loader=None):\n"
    "        if capacity <= 0:\n"
    "            raise ValueError(\"bad capacity: %r\" % capacity)\n"
    "        self._items = OrderedDict()\n"
    "        self.capacity, self.loader = capacity, loader\n"
    "\n"
    "    def get(self, key, default=None):\n"
    "        # Move the key to the end, so that it is evicted last.\n"
    "        try:\n"
    "            self._items.move_to_end(key)\n"
    "        except KeyError:\n"
    "            return default\n"
    "        return self._items[key]\n"
    "```\n"
    "\n"
    "The C++ loop crashes because `push_back` may reallocate the vector:\n"
    "\n"
    "```cpp\n"
    "for (size_t i = 0, n = v.size(); i < n; ++i) {\n"
    "  if (v[i] % 2 == 0 && ptr != nullptr) v.push_back(ptr->value << 1);\n"
    "}\n"
    "```\n"
    "\n"
    "```js\n"
    "export const search = async (q) => {\n"
    "  const res = await fetch(`/api/v2/items?q=${encodeURIComponent(q)}`);\n"
    "  return res.ok ? (await res.json()).map(({ id }) => id) : [];\n"
    "};\n"
    "```\n"
    "\n"
    "```sql\n"
    "SELECT c.name, SUM(o.total) AS spent FROM orders o\n"
    "JOIN customers c ON c.id = o.customer_id GROUP BY 1 ORDER BY 2 DESC;\n"
    "```";

constexpr const char* kMaths =
    "Each minute the tank gains $\\frac{1}{12} - \\frac{1}{20} = \\frac{1}{30}$ of its "
    "volume. Let $t$ be the time; then $t/30 = 1$, so the answer is **30 minutes**. Check: "
    "2.5 - 1.5 = 1.";

constexpr const char* kLanguages =
    "Les marées changent d'heure chaque jour, parce que la Lune avance sur son orbite "
    "pendant que la Terre tourne.\n"
    "\n"
    "El inquilino pidió que le devolvieran la fianza, pero nadie contestó a sus cartas.\n"
    "\n"
    "Wenn die Preise schneller steigen als die Zinsen, verliert das Ersparte an Wert.\n"
    "\n"
    "Não sei se amanhã vai chover, mas é melhor levar o guarda-chuva.\n"
    "\n"
    "Сначала сварите бульон, а затем добавьте свёклу и капусту.\n"
    "\n"
    "疫苗让免疫系统提前认识病毒，这样身体在真正感染时就能更快地作出反应。\n"
    "中国的高速铁路连接了大部分城市，从北京到上海只需要四个多小时。\n"
    "\n"
    "京都では、朝早くお寺を訪ねると、静かな庭をゆっくり楽しめます。\n"
    "\n"
    "내일 회의는 오후 세 시에 시작합니다.\n"
    "\n"
    "القراءة تفتح أبواب المعرفة.\n"
    "\n"
    "आज मौसम बहुत अच्छा है।";

constexpr const char* kTestLog =
    "tests/test_dates.py::test_leap_year FAILED [ 67%]\n"
    "Traceback (most recent call last):\n"
    "  File \"/srv/app/dates.py\", line 42, in parse\n"
    "AssertionError: expected 2024-02-29, got None\n"
    "1 failed, 17 passed in 0.84s";

ChatMessage user(const char* text) { return {.role = ChatRole::kUser, .content = text}; }

ChatMessage assistant(const char* text, const char* reasoning = "") {
  return {.role = ChatRole::kAssistant, .content = text, .reasoning = reasoning};
}

Conversation agent_at_work() {
  const char* const id = "call4Xk92";
  return {
      .messages = {user("The tests fail since yesterday. Find out why."),
                   {.role = ChatRole::kAssistant,
                    .reasoning = "Okay, I should see the error before I guess. Let me run them.",
                    .tool_calls = {{id, "run",
                                    R"({"command":"cd /srv/app && pytest -q | tail"})"}}},
                   {.role = ChatRole::kTool, .content = kTestLog, .tool_call_id = id},
                   assistant("`parse` rejects 29 February, so its check for leap years is wrong.")},
      .tools = {{"run", "Run a shell command, and return its output.",
                 R"({"type":"object","properties":{"command":{"type":"string"}}})"}}};
}

}  // namespace

std::vector<Conversation> built_in_conversations() {
  std::vector<Conversation> all = {
      {.messages = {user("Show me a few different styles of writing."), assistant(kProse),
                    user("Thanks! Also, I had a row with my brother. What should I say?"),
                    assistant(kAdvice)}},
      {.messages = {user("Write an LRU cache, and fix my other snippets."), assistant(kCode),
                    user("A tank fills in 12 minutes and drains in 20. When is it full?"),
                    assistant(kMaths, "So the rates subtract. Wait, is it empty at first? Yes.")}},
      {.messages = {user("Écris une phrase dans plusieurs langues."), assistant(kLanguages)}},
      agent_at_work()};
  for (Conversation& conversation : all) conversation.end = PromptEnd::kNothing;
  return all;
}

std::string plain_text(const Conversation& conversation) {
  std::string text;
  for (const ChatMessage& message : conversation.messages) {
    for (const std::string& part : {message.reasoning, message.content}) {
      if (!part.empty()) text += part + "\n\n";
    }
    for (const ToolCall& call : message.tool_calls) text += call.arguments + "\n\n";
  }
  return text;
}

}  // namespace hf2q

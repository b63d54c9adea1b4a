#include "convert/calibration/prompts.h"

namespace hf2q {
namespace {

constexpr const char* kQuestions[] = {
    "Write a Python class for a least-recently-used cache, with type hints and two tests.",
    "Tell a short story about a ferry pilot who is losing her eyesight. Use dialogue.",
    "A tank fills in 12 minutes and drains in 20. With both open, when is it full? Show each step.",
    "Explique en français pourquoi les marées changent d'heure chaque jour.",
    ("Why does this crash, and how do I fix it?\n\nstd::vector<int> v{1, 2, 3};\n"
     "for (int& x : v) {\n  if (x == 2) v.push_back(4);\n}"),
    "What led to the fall of the Ming dynasty? Give names and dates.",
    "请用中文解释疫苗是怎样起作用的，并举两个例子。",
    "Write a React component in TypeScript that searches as the user types, with debouncing.",
    "Give me ten witty sayings about work, money and marriage.",
    "Prove that the square root of 3 is irrational. Use LaTeX.",
    "Write a bash script that finds the ten largest files changed this week, and explain it.",
    "Escribe una carta para reclamar la fianza de un piso alquilado.",
    "Compare three kinds of battery in a Markdown table, then recommend one for a camper van.",
    "Write a Rust function that parses a CSV line with quoted fields, and returns a Result.",
    "I had a row with my brother and we haven't spoken for a month. What should I say to him?",
    ("Tables: orders(id, customer_id, total, placed_at), customers(id, name, country). Write SQL "
     "for each country's best customer in 2023."),
    "Erkläre auf Deutsch den Unterschied zwischen Zinsen und Inflation.",
    "Write a rhyming poem about a city at four in the morning.",
    ("Review this diff.\n\n-    if (i < len(items)):\n+    if (i <= len(items)):\n"
     "         total += items[i]"),
    "Explain how mitochondria make ATP, as a university textbook would.",
    "日本語で、京都を二日間で回る旅行の計画を立ててください。",
    "Give a JSON array of five invented products, with id, name, price, tags and stock.",
    "Write a news report on a court ruling about river pollution, with quotations.",
    "Write a Go HTTP server with graceful shutdown, and a Dockerfile for it.",
    "Is free will compatible with determinism? Argue both sides.",
    "Расскажи по-русски, как приготовить борщ.",
    "What is the probability of at least two sixes in five throws of a die? Check your answer.",
    "Draft the liability clause of a software licence, then say what it means in plain words.",
};

constexpr const char* kAgentTasks[] = {
    "The tests in tests/test_parser.py fail since yesterday. Find out why.",
    "Create src/retry.js with a function that retries a promise with exponential back-off.",
    "Which files in this repository still mention the old API? Then read the first one.",
};

std::vector<Tool> agent_tools() {
  return {
      {"run", "Run a shell command, and return its output.",
       R"({"type":"object","properties":{"command":{"type":"string"}},"required":["command"]})"},
      {"write_file", "Create or replace a file.",
       R"({"type":"object","properties":{"path":{"type":"string"},"content":{"type":"string"}},)"
       R"("required":["path","content"]})"},
  };
}

}  // namespace

std::vector<Conversation> calibration_prompts() {
  std::vector<Conversation> prompts;
  for (const char* question : kQuestions) prompts.push_back({.messages = {{.content = question}}});
  for (const char* task : kAgentTasks) {
    prompts.push_back({.messages = {{.content = task}}, .tools = agent_tools()});
  }
  return prompts;
}

}  // namespace hf2q

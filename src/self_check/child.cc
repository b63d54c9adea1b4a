// A question and an answer are each a line of JSON, on a socket.
#include "self_check/child.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstring>
#include <nlohmann/json.hpp>

#include "base/interrupt.h"
#include "base/json.h"
#include "base/log.h"
#include "base/stopwatch.h"
#include "base/system.h"
#include "self_check/devices.h"
#include "self_check/trials.h"

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS has it in no header

namespace hf2q::self_check {
namespace {

constexpr const char* kChildArgument = "gpu-self-check";
constexpr int kChildSocket = 3;

void send_line(int socket, const Json& message) {
  const std::string line = dump_json(message) + "\n";
  for (std::string_view left = line; !left.empty();) {
    const ssize_t sent = send(socket, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) return;
    left.remove_prefix(std::max<ssize_t>(sent, 0));
  }
}

// Adds what has come, and gives false once the other side has gone.
bool receive_some(int socket, std::string& line) {
  std::array<char, 16384> bytes = {};
  const ssize_t count = read(socket, bytes.data(), bytes.size());
  line.append(bytes.data(), std::max<ssize_t>(count, 0));
  return count > 0 || (count < 0 && errno == EINTR);
}

Json json_of(const portable::Variant& variant) {
  return {variant.matrix_side, variant.rows, variant.slots};
}
portable::Variant variant_in(const Json& fields) { return {fields[0], fields[1], fields[2]}; }

Json question_json(DeviceId device, Question question, const std::vector<Candidate>& candidates,
                   const portable::Choices& choices) {
  Json json = {{"device", {device.kind, device.index}},
               {"question", question},
               {"candidates", Json::array()},
               {"choices", Json::object()}};
  for (const auto& [use, variant] : choices) json["choices"][use] = json_of(variant);
  for (const auto& [tried, variant] : candidates) {
    const Tensor& blocks = *tried.weights.tensor;
    json["candidates"].push_back(
        {{"case",
          {tried.subject, tried.type, tried.is_ragged, tried.head_dim, tried.value_dim, tried.group,
           tried.rule}},
         {"shape", blocks.shape},
         {"blocks", std::vector(blocks.bytes().begin(), blocks.bytes().end())},
         {"variant", json_of(variant)}});
  }
  return json;
}

Candidate candidate_in(const Json& json) {
  const Json& fields = json.at("case");
  Case tried = {fields[0], fields[1], fields[2], fields[3], fields[4], fields[5], fields[6]};
  const auto shape = json.at("shape").get<Shape>();
  tried.weights = {
      std::make_shared<Tensor>(tensor_in_memory("sample", tried.type, shape,
                                                json.at("blocks").get<std::vector<std::byte>>())),
      0, static_cast<int>(shape[0])};
  return {tried, variant_in(json.at("variant"))};
}

Answer answer(const Json& json, std::optional<Trials>& trials) {
  try {
    if (!trials) trials.emplace(open_portable_device({json.at("device")[0], json.at("device")[1]}));
    for (const auto& [use, variant] : json.at("choices").items())
      trials->choose({{use, variant_in(variant)}});
    std::vector<Candidate> candidates;
    for (const Json& each : json.at("candidates")) candidates.push_back(candidate_in(each));
    const auto question = json.at("question").get<Question>();
    if (question == Question::kCompileForFaults || question == Question::kCompileForSpeeds) {
      trials->compile_ahead(candidates, question == Question::kCompileForSpeeds);
      return {};
    }
    const auto& [tried, variant] = candidates.at(0);
    trials->choose({{tried.name(), variant}});
    if (question == Question::kFault) return {trials->find_fault(tried)};
    return {.speed =
                question == Question::kSpeed ? trials->speed(tried) : Trials::cpu_speed(tried)};
  } catch (const DeviceFailure& failure) {
    return {failure.what()};
  } catch (const std::exception& error) {
    return {.fault = error.what(), .is_lasting = false};
  }
}

}  // namespace

// After any fault, the device may be unfit for the next trial.
Answer Child::ask(Question question, const std::vector<Candidate>& candidates,
                  const portable::Choices& choices) {
  if (process_ < 0) start();
  send_line(socket_, question_json(device_, question, candidates, choices));
  const Stopwatch stopwatch;
  Answer answer = receive();
  log::debug("the self-check answered question {} on {} in {:.2f} s", static_cast<int>(question),
             candidates.size() == 1 ? candidates[0].tried.name() : "many cases",
             stopwatch.seconds());
  if (!answer.fault.empty()) stop();
  return answer;
}

void Child::start() {
  std::array<int, 2> ends = {};
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0)
    throw Error("cannot start the GPU's self-check: {}", system_error_text());
  for (const int end : ends) fcntl(end, F_SETFD, FD_CLOEXEC);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], kChildSocket);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
  std::string program = own_program();
  std::string argument = kChildArgument;
  const std::array<char*, 3> arguments = {program.data(), argument.data(), nullptr};
  const int failure =
      posix_spawn(&process_, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  socket_ = ends[0];
  if (failure == 0) return;
  process_ = -1;
  close(socket_);
  throw Error("cannot start the GPU's self-check: {}", std::strerror(failure));
}

// Time counts in short waits, so that a machine that sleeps meanwhile does not use it up.
Answer Child::receive() {
  constexpr std::chrono::milliseconds kWait(100);
  std::string line;
  for (auto waited = 0 * kWait; !line.ends_with('\n');) {
    pollfd watched = {socket_, POLLIN, 0};
    const bool has_news = poll(&watched, 1, kWait.count()) > 0;
    const bool has_gone = has_news && !receive_some(socket_, line);
    throw_if_interrupted();
    if (has_gone) {
      const int status = stop();
      const int signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
      return {.fault = signal != 0 ? fmt::format("it crashed ({})", strsignal(signal))
                                   : fmt::format("it exited with code {}", WEXITSTATUS(status)),
              .is_lasting = signal != SIGKILL && signal != SIGINT && signal != SIGTERM};
    }
    if (!has_news && (waited += kWait) >= patience_)
      return {fmt::format("it hung for {} seconds", patience_.count())};
  }
  const Json answer = parse_json(line, "the self-check's answer");
  return {answer[0], answer[1], answer[2]};
}

// Gives its status. One that has ended by itself keeps the status that it ended with.
int Child::stop() {
  int status = 0;
  if (process_ < 0) return status;
  close(socket_);
  kill(process_, SIGKILL);
  while (waitpid(process_, &status, 0) < 0 && errno == EINTR) continue;
  process_ = -1;
  return status;
}

// The alarm ends a hang that outlives the parent.
void serve_if_child(int argc, char** argv) {
  if (argc != 2 || std::strcmp(argv[1], kChildArgument) != 0) return;
  std::optional<Trials> trials;
  for (std::string line; receive_some(kChildSocket, line);) {
    if (!line.ends_with('\n')) continue;
    alarm(2 * Child::kLongPatience.count());
    const Answer found =
        answer(parse_json(std::exchange(line, ""), "the self-check's question"), trials);
    alarm(0);
    send_line(kChildSocket, {found.fault, found.speed, found.is_lasting});
  }
  _exit(0);
}

}  // namespace hf2q::self_check

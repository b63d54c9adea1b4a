// The table of routes, and which of them a request's path means.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "server/call.h"

namespace hf2q::server {

class Service;

// Gives the id of the model that `body` asks for, or nothing if it has answered the request itself.
using ModelChooser = std::optional<std::string> (*)(const ServerCall& call, const Field& body,
                                                    std::optional<ModelTask> task);

// As ModelPool::select. The client is told if it gets another embedder than the one that it named.
std::optional<std::string> choose_model(const ServerCall& call, const Field& body,
                                        std::optional<ModelTask> task);

struct Route {
  struct WithModel {
    std::optional<ModelTask> task;  // absent if any model will do
    void (*serve)(const Call&);
    ModelChooser choose = choose_model;
  };
  using WhenReady = void (*)(const ServerCall&);
  using Always = void (Service::*)(HttpExchange&);
  using Constant = void (*)(HttpExchange&);  // its reply is the same in every state

  std::string_view method;
  std::string_view path;  // if it ends in a slash, an id or a file's name follows
  std::variant<WithModel, WhenReady, Always, Constant> serve;
  bool needs_token = true;
};

std::span<const Route> all_routes();

// One for each method that the path takes.
std::vector<const Route*> routes_at(std::string_view path);

// The 404 for a path that has none.
HttpError unknown_route(std::string_view path);

}  // namespace hf2q::server

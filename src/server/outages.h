// The errors of a request that is sound, when the server or its engine cannot answer it.
#pragma once

#include "base/json.h"
#include "server/http/error.h"

namespace hf2q::server {

inline HttpError still_loading() { return {503, "the model is still loading", "not_ready"}; }
inline HttpError shutting_down() { return {503, "the server is shutting down", "not_ready"}; }
inline HttpError engine_stopped() { return {503, "the engine has stopped", "not_ready"}; }

inline HttpError engine_failed(const std::string& cause) { return {500, cause, "engine_failed"}; }
inline HttpError engine_hung() { return engine_failed("the engine has hung"); }

inline HttpError model_changed(const std::string& id) {
  return {503, "a file of the model " + json_quote(id) + " changed while it was in use; try again",
          "model_changed"};
}

inline HttpError device_failed() {
  return {503, "the device has failed, and the server must be restarted", "engine_failed"};
}

}  // namespace hf2q::server

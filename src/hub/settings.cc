#include "hub/settings.h"

#include <cstdlib>

#include "base/error.h"
#include "base/files.h"
#include "base/strings.h"
#include "hub/http.h"

namespace hf2q::hub {
namespace {

namespace fs = std::filesystem;

// The first of the variables that is set and not empty.
std::string variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    const char* value = std::getenv(name);
    if (value != nullptr && *value != '\0') return value;
  }
  return {};
}

fs::path home_folder() {
  const std::string home = variable({"HOME"});
  if (home.empty()) throw Error("HOME is not set, so there is no default place to keep models");
  return home;
}

// Files of variables, such as Docker's, leave "~" for the program to expand.
fs::path path_variable(std::initializer_list<const char*> names) {
  const std::string value = variable(names);
  return value.starts_with("~/") ? home_folder() / value.substr(2) : fs::path(value);
}

fs::path hub_home() {
  const fs::path home = path_variable({"HF_HOME"});
  return home.empty() ? xdg_folder("XDG_CACHE_HOME", ".cache") / "huggingface" : home;
}

std::string find_token() {
  std::string token = variable({"HF_TOKEN", "HUGGING_FACE_HUB_TOKEN"});
  if (token.empty()) {
    fs::path saved = path_variable({"HF_TOKEN_PATH"});
    if (saved.empty()) saved = hub_home() / "token";
    std::error_code unreadable;
    if (fs::exists(saved, unreadable)) token = read_text_file(saved);
  }
  token = std::string(trim(token));
  if (!is_visible_ascii(token)) {
    throw InputError(
        "the Hub token, from HF_TOKEN or the saved token file, is not one word of ASCII");
  }
  return token;
}

}  // namespace

fs::path xdg_folder(const char* name, const char* below_home) {
  const fs::path folder = path_variable({name});
  return folder.empty() ? home_folder() / below_home : folder;
}

fs::path cache_from_environment() {
  const fs::path cache = path_variable({"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"});
  return cache.empty() ? hub_home() / "hub" : cache;
}

Settings settings_from_environment() {
  const std::string offline = ascii_lower(variable({"HF_HUB_OFFLINE"}));
  Settings settings = {
      .endpoint = variable({"HF_ENDPOINT"}),
      .cache = cache_from_environment(),
      .token = find_token(),
      .certificates = variable({"SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE"}),
      .offline = offline == "1" || offline == "true" || offline == "yes" || offline == "on",
  };
  if (settings.endpoint.empty()) settings.endpoint = "https://huggingface.co";
  if (!settings.endpoint.starts_with("https://") && !settings.endpoint.starts_with("http://")) {
    throw InputError("HF_ENDPOINT must start with https:// or http://, but is '{}'",
                     settings.endpoint);
  }
  while (settings.endpoint.ends_with('/')) settings.endpoint.pop_back();
  return settings;
}

}  // namespace hf2q::hub

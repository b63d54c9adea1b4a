#include "hub/client.h"

#include <chrono>
#include <nlohmann/json.hpp>
#include <thread>

#include "base/digest.h"
#include "base/interrupt.h"
#include "base/json.h"
#include "base/log.h"
#include "base/strings.h"
#include "base/url_text.h"
#include "hub/reference.h"

namespace hf2q::hub {
namespace {

using std::chrono::milliseconds;

constexpr int kMaxRedirects = 10;
constexpr size_t kLargestListing = 64 << 20;

// A pause that a person would notice is explained.
void pause_for(milliseconds time, std::string_view cause) {
  constexpr milliseconds kSlice(100);
  log::write(time < std::chrono::seconds(1) ? log::Level::kDebug : log::Level::kInfo,
             fmt::format("{}; trying again in {:.1f} seconds", cause, time.count() / 1000.0));
  for (; time.count() > 0; time -= kSlice) {
    throw_if_interrupted();
    std::this_thread::sleep_for(kSlice);
  }
}

// Large files are described by the redirect to their storage, whose own tag is no hash of them.
bool describes_large_file(const Reply& reply) {
  return reply.headers.contains("x-linked-etag") && reply.headers.contains("x-linked-size");
}

std::string hash_in_tag(std::string_view tag) {
  consume_prefix(tag, "W/");
  return ascii_lower(replace_all(std::string(tag), "\"", ""));
}

std::optional<Revision> parse_listing(std::string_view text) {
  try {
    const Json model = parse_json(text, "the listing");
    Revision revision = {.commit = model.at("sha").get<std::string>()};
    for (const Json& file : model.at("siblings")) {
      revision.files.push_back(file.at("rfilename").get<std::string>());
    }
    if (is_commit(revision.commit)) return revision;
  } catch (const std::exception& error) {
    log::debug("the server's list of files is of no use: {}", error.what());
  }
  return std::nullopt;
}

}  // namespace

Client::Client(Settings settings, std::string repo)
    : settings_(std::move(settings)), repo_(std::move(repo)), http_(settings_.certificates) {}

Client::Client(const Client& other)
    : settings_(other.settings_),
      repo_(other.repo_),
      http_(settings_.certificates),
      has_connected_(other.has_connected_),
      storage_(other.storage_) {}

std::string Client::file_url(const std::string& revision, const std::string& name) const {
  return fmt::format("{}/{}/resolve/{}/{}", settings_.endpoint, repo_, percent_encode(revision),
                     percent_encode(name, "/"));
}

// The Hub's own headers, which start with "x-", are kept from the redirects on the way.
Reply Client::follow_redirects(Request request) {
  std::map<std::string, std::string> kept;
  for (int hop = 0; hop <= kMaxRedirects; ++hop) {
    request.token = origin_of(request.url) == origin_of(settings_.endpoint) ? settings_.token : "";
    Reply reply = http_.exchange(request);
    has_connected_ = true;
    reply.headers.merge(kept);
    if (reply.redirect.empty() || (!request.sink && describes_large_file(reply))) return reply;
    request.url = reply.redirect;
    kept = std::move(reply.headers);
    std::erase_if(kept, [](const auto& header) { return !header.first.starts_with("x-"); });
  }
  throw Error("{} redirects more than {} times", settings_.endpoint, kMaxRedirects);
}

// Repeats a request that the server is too busy for, or whose connection fails. The body resumes
// where it stopped, and any progress earns a new set of attempts. An endpoint that has never been
// reached is more likely misspelt, or on no network, than down.
Reply Client::send(const Request& request, Patience patience) {
  Request remainder = request;
  int attempt = 1;
  if (request.sink) {
    remainder.sink = [&](std::string_view bytes) {
      request.sink(bytes);
      remainder.offset += bytes.size();
      if (!bytes.empty()) attempt = 1;
    };
  }
  for (;; ++attempt) {
    try {
      Reply reply = follow_redirects(remainder);
      const auto pause = retry_pause(patience, attempt, seconds_to_wait(reply).value_or(0));
      if (!is_transient(reply) || !pause) return reply;
      pause_for(*pause, fmt::format("{} answered HTTP {}", origin_of(reply.url), reply.status));
    } catch (const ConnectionError& error) {
      if (dynamic_cast<const Unreachable*>(&error) == nullptr) has_connected_ = true;
      if (request.end > 0 && remainder.offset >= request.end) return {.status = 206};
      const auto pause = retry_pause(has_connected_ ? patience : kBrief, attempt, 0);
      if (!pause) throw;
      pause_for(*pause, error.what());
    }
  }
}

void Client::refuse(const Reply& reply, const std::string& revision) const {
  const std::string code = reply.header("x-error-code");
  const char* advice = settings_.token.empty() ? "set HF_TOKEN to a token that may read it"
                                               : "check that your token is valid and may read it";
  if (code == "GatedRepo") {
    throw InputError("{} is gated: ask for access at https://huggingface.co/{}, and {}", repo_,
                     repo_, advice);
  }
  if (code == "RevisionNotFound") throw InputError("{} has no revision '{}'", repo_, revision);
  if (reply.status == 401 || reply.status == 403 || reply.status == 404) {
    throw InputError(
        "{} has no repository {} at revision '{}', or will not show it (HTTP {}); if it is "
        "private, {}",
        settings_.endpoint, repo_, revision, reply.status, advice);
  }
  if (reply.status == 429) {
    const std::optional<uint64_t> seconds = seconds_to_wait(reply);
    throw ConnectionError("{} is limiting the rate of requests; try again {}{}", settings_.endpoint,
                          seconds ? fmt::format("in {} seconds", *seconds) : "later",
                          settings_.token.empty() ? ", or set HF_TOKEN for a higher limit" : "");
  }
  throw ConnectionError("{} answered HTTP {} for {}", settings_.endpoint, reply.status, repo_);
}

Revision Client::resolve(const std::string& revision, const std::string& known_file,
                         Patience patience) {
  std::string body;
  const auto collect = [&](std::string_view bytes) {
    if (body.size() > kLargestListing) throw Error("the list of {}'s files has no end", repo_);
    body += bytes;
  };
  const std::string url = fmt::format("{}/api/models/{}/revision/{}", settings_.endpoint, repo_,
                                      percent_encode(revision));
  const Reply listing = send({.url = url, .sink = collect}, patience);
  if (auto listed = listing.succeeded() ? parse_listing(body) : std::nullopt) return *listed;
  if (listing.status == 429) refuse(listing, revision);

  const Reply reply =
      send({.url = file_url(revision, known_file)}, is_transient(listing) ? kBrief : patience);
  const bool found = reply.succeeded() || !reply.redirect.empty();
  if (!found && reply.header("x-error-code") != "EntryNotFound") refuse(reply, revision);
  const std::string commit = is_commit(revision) ? revision : reply.header("x-repo-commit");
  if (!is_commit(commit)) {
    throw Error("{} does not say which commit of {} it serves; is HF_ENDPOINT a mirror of the Hub?",
                settings_.endpoint, repo_);
  }
  return {.commit = commit};
}

std::optional<RemoteFile> Client::describe(const std::string& commit, const std::string& name) {
  const Reply reply = send({.url = file_url(commit, name)});
  if (reply.status == 404) return std::nullopt;
  if (!reply.succeeded() && reply.redirect.empty()) refuse(reply, commit);
  if (const std::string served = reply.header("x-repo-commit");
      !served.empty() && served != commit) {
    throw Error("{} serves {} from commit {}, not {}", settings_.endpoint, name, served, commit);
  }
  const bool linked = reply.headers.contains("x-linked-etag");
  const std::string hash = hash_in_tag(reply.header(linked ? "x-linked-etag" : "etag"));
  const std::optional<uint64_t> size =
      parse_count(reply.header(describes_large_file(reply) ? "x-linked-size" : "content-length"));
  if (!size || !(is_hash(hash, kSha1Digits) || is_hash(hash, kSha256Digits))) {
    throw Error("{} does not give the hash and size of {}, so it could not be checked",
                settings_.endpoint, name);
  }
  return RemoteFile{.name = name, .hash = hash, .size = *size};
}

// The Hub limits how often a file is resolved, so its address in storage is used until it expires.
void Client::read(const std::string& commit, const RemoteFile& file, uint64_t offset, uint64_t end,
                  const Sink& sink) {
  const auto pass_on = [&](std::string_view bytes) {
    if (offset + bytes.size() > file.size) {
      throw Error("the server sent more than the {} bytes of {}", file.size, file.name);
    }
    sink(bytes);
    offset += bytes.size();
  };
  for (bool was_refused = false; offset < end;) {
    const uint64_t start = offset;
    const bool is_located = storage_.hash == file.hash && !storage_.url.empty();
    const Reply reply = send({.url = is_located ? storage_.url : file_url(commit, file.name),
                              .offset = offset,
                              .end = end,
                              .sink = pass_on});
    storage_ = {file.hash, reply.succeeded() ? reply.url : ""};
    if (reply.succeeded() && offset == start) {
      throw Error("the server sent only {} of the {} bytes of {}", offset, file.size, file.name);
    }
    if (!reply.succeeded() && ((was_refused && offset == start) || is_transient(reply))) {
      if (reply.status == 429 || origin_of(reply.url) == origin_of(settings_.endpoint)) {
        refuse(reply, commit);
      }
      throw ConnectionError("{} answered HTTP {} for {}", origin_of(reply.url), reply.status,
                            file.name);
    }
    was_refused = !reply.succeeded();
  }
}

}  // namespace hf2q::hub

// Runs a job on the engine and sends its reply.
#pragma once

#include "server/call.h"
#include "server/inference/job.h"
#include "server/inference/reply_writer.h"

namespace hf2q::server {

HttpError error_for(const Refusal& refusal, const ServedModel& model);

// For a request that failed in the engine.
HttpError failure_of(const ServedModel& model, const std::string& cause);

// Whatever the engine refuses throws an HttpError before any byte is sent, and so does a later
// failure unless the job is streamed. Leaving early for any reason cancels the job.
void generate(const Call& call, const ReplyJob& job, ReplyWriter& writer);

// The same, for a job of the server's own: the client is sent nothing.
Reply generate_unsent(const Call& call, const ReplyJob& job);

}  // namespace hf2q::server

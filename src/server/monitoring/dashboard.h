// The live view of models and requests that a terminal shows below the log.
#pragma once

#include <string_view>

#include "server/monitoring/activity.h"
#include "server/pool/model_pool.h"

namespace hf2q::server {

// `title` is its first line. It lists as many requests as the terminal has room for, oldest first.
void draw_dashboard(std::string_view title, const ModelPool& pool, const Activity& activity);

}  // namespace hf2q::server

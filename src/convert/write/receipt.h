// The record that lies beside a converted file: what it was made from, and how. It lets a repeated
// conversion prove that there is nothing to do. docs/converting.md gives the format.
#pragma once

#include <filesystem>
#include <optional>
#include <span>
#include <string>

#include "convert/plan.h"
#include "convert/write/file_digests.h"

namespace hf2q {

std::filesystem::path receipt_path(const std::filesystem::path& output);

// The same plan, sources and outputs always give the same text.
std::string receipt_text(const ConversionPlan& plan, std::span<const FileDigest> sources,
                         std::span<const FileDigest> outputs);

// Why the receipt at `path` does not vouch for the conversion that `expected` describes, or nothing
// if it does.
std::optional<std::string> receipt_objection(const std::filesystem::path& path,
                                             const std::string& expected);

}  // namespace hf2q

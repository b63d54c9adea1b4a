#include "fake_metal/kernels.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <regex>
#include <sstream>

namespace fake_metal {
namespace {

namespace fs = std::filesystem;

constexpr uint64_t kSharedBytes = 32 << 10;

bool is_planted(const std::string& kind, const std::string& kernel) {
  return fnmatch(setting(kind).c_str(), kernel.c_str(), 0) == 0;
}

std::string with_swizzles(std::string line) {
  static const std::regex kSwizzle(R"(\.([xyzw]{2,4})\b)");
  for (std::smatch match; std::regex_search(line, match, kSwizzle);) {
    std::string places;
    for (const char letter : match.str(1))
      places += std::to_string(std::string("xyzw").find(letter)) + ",";
    places.pop_back();
    line = match.prefix().str() + ".swizzle<" + places + ">()" + match.suffix().str();
  }
  return line;
}

// Threadgroup variables become one structure, and each of the kernel's attributes a call.
std::string as_cpp(const std::string& source) {
  static const std::regex kConstant(
      R"(constant int (\w+) = is_function_constant_defined\((\w+)\) \? \w+ : (.*);)");
  static const std::regex kDeclaration(R"(constant int (\w+) \[\[function_constant\((\d+)\)\]\];)");
  static const std::regex kShared(R"( +threadgroup (.*) (\w+);)");
  static const std::regex kAttribute(R"( \[\[(\w+)\]\])");
  static const std::regex kArguments(R"((\w+) constant\* (\w+) \[\[buffer\(0\)\]\])");
  std::string text;
  std::string shared;
  std::string argument_type;
  std::istringstream lines(source);
  for (std::string line; std::getline(lines, line);) {
    std::smatch match;
    if (line.starts_with("constant ")) {
      line = std::regex_replace(std::regex_replace(line, kDeclaration, "#define $1 $2"), kConstant,
                                "#define $1 fake::constant($2, $3)");
    } else if (line.starts_with("[[kernel]]") && std::regex_search(line, match, kArguments)) {
      argument_type = match[1];
      line = std::regex_replace(line.substr(10), kArguments,
                                "$1* $2 = ($1*)fake::group.dispatch->arguments");
      line = "@SHARED@\nstatic " + std::regex_replace(line, kAttribute, " = $1()");
    } else if (line.starts_with("    threadgroup ") && std::regex_match(line, match, kShared)) {
      shared += match.str(1) + " " + match.str(2) + "; ";
      line = "auto& " + match.str(2) + " = shared_memory." + match.str(2) + ";";
    } else if (line.starts_with("using namespace")) {
      line += "\n#define device\n#define thread\n#define threadgroup";
    } else if (line.starts_with("static inline __attribute__((always_inline))")) {
      line.replace(13, 31, "");
    } else if (line.find('.') != std::string::npos && !line.starts_with("//")) {
      line = with_swizzles(line);
    }
    for (size_t at = 0; (at = line.find(" constant*")) != std::string::npos;) line.erase(at, 9);
    text += line + "\n";
  }
  text.replace(text.find("@SHARED@"), 8, "static struct { " + shared + "} shared_memory;");
  return text +
         "const char* fake_run(const FakeDispatch* dispatch) { return fake::run(*dispatch, [] { "
         "main0(); }, &shared_memory, sizeof shared_memory); }\n"
         "void fake_sizes(uint64_t* shared, uint64_t* arguments) { *shared = sizeof shared_memory; "
         "*arguments = sizeof(" +
         argument_type + "); }\n";
}

std::string read_file(const fs::path& path) {
  return (std::ostringstream() << std::ifstream(path).rdbuf()).str();
}

// A misaligned load or store traps. Libraries are kept by a hash of all that they are made from.
void* load_compiled(const std::string& name, const std::string& text, std::string& errors) {
  const std::string compiler = std::string(COMPILER) +
                               " -std=c++20 -O1 -march=native -w -shared -fPIC "
                               "-fno-strict-aliasing -ffp-contract=off -fcf-protection=none "
                               "-fsanitize=alignment -fsanitize-undefined-trap-on-error -I'" HEADERS
                               "'";
  size_t hash = std::hash<std::string>()(compiler + text);
  for (const fs::directory_entry& header : fs::directory_iterator(HEADERS))
    hash += std::hash<std::string>()(read_file(header));
  const std::string library = std::string(CACHE) + "/" + name + "-" + std::to_string(hash) + ".so";
  if (!fs::exists(library)) {
    fs::create_directories(CACHE);
    const std::string own = library + "." + std::to_string(getpid());
    std::ofstream(own + ".cc") << text;
    const std::string command =
        "unset LD_PRELOAD; " + compiler + " '" + own + ".cc' -o '" + own + "' 2>'" + own + ".log'";
    if (std::system(command.c_str()) != 0) {
      errors = read_file(own + ".log").substr(0, 3000);
      return nullptr;
    }
    fs::rename(own, library);
    for (const char* suffix : {".cc", ".log"}) fs::remove(own + suffix);
  }
  return dlopen(library.c_str(), RTLD_NOW | RTLD_LOCAL);
}

struct Options : Object {
  using Object::Object;

  uint64_t language_version = 0;
  bool has_fast_math = true;
};

const Class kOptions({{"setLanguageVersion:",
                       [](Options* self, Selector, uint64_t version) {
                         self->language_version = version;
                       }},
                      {"setFastMathEnabled:",
                       [](Options* self, Selector, bool value) { self->has_fast_math = value; }}});
const Named kOptionsClass("MTLCompileOptions",
                          {{"alloc", [](Object*, Selector) { return new Options(kOptions); }}});

// A library, a function's constants, and the function that has both.
struct Code : Object {
  using Object::Object;

  std::string name;
  void* library = nullptr;
  std::vector<int32_t> constants;
};

const Class kValues({{"setConstantValue:type:atIndex:",
                      [](Code* self, Selector, const void* value, uint64_t type, uint64_t index) {
                        require(type == 29 && index == self->constants.size(),
                                "constants are integers, and come in order");
                        self->constants.push_back(*static_cast<const int32_t*>(value));
                      }}});
const Named kValuesClass("MTLFunctionConstantValues",
                         {{"alloc", [](Object*, Selector) { return new Code(kValues); }}});

const Class kFunction({});
const Class kLibrary({{"newFunctionWithName:constantValues:error:",
                       [](Code* self, Selector, String* name, Code* values, Object**) {
                         require(name->text == "main0", "the function exists");
                         auto* function = new Code(kFunction);
                         function->name = self->name;
                         function->library = self->library;
                         function->constants = values->constants;
                         return function;
                       }}});

struct Descriptor : Object {
  using Object::Object;

  Held<Code> function;
  uint64_t max_threads = 64;  // as a kernel with many registers might get
};

const Class kDescriptor(
    {{"setComputeFunction:",
      [](Descriptor* self, Selector, Code* function) { self->function = Held(function); }},
     {"setMaxTotalThreadsPerThreadgroup:",
      [](Descriptor* self, Selector, uint64_t count) { self->max_threads = count; }},
     {"setThreadGroupSizeIsMultipleOfThreadExecutionWidth:", [](Descriptor*, Selector, bool) {}}});
const Named kDescriptorClass("MTLComputePipelineDescriptor", {{"alloc", [](Object*, Selector) {
                                                                 return new Descriptor(kDescriptor);
                                                               }}});

const Class kPipelineState({{"threadExecutionWidth",
                             [](Object*, Selector) { return uint64_t{32}; }}});

}  // namespace

bool PipelineState::has_fault(const std::string& kind) const { return is_planted(kind, name); }

Object* new_library(Object* /*device*/, Selector /*selector*/, String* source, Object* options,
                    Object** error) {
  const auto& chosen = static_cast<const Options&>(*options);
  require(chosen.language_version == (3 << 16) + 1 && !chosen.has_fast_math,
          "the language is MSL 3.1, with no fast math");
  const std::string name = source->text.substr(3, source->text.find(".metal") - 3);
  std::string text = as_cpp(source->text);
  if (is_planted("wrong", name)) {
    text.insert(text.find("using namespace"),
                "#define simdgroup_multiply_accumulate(out, a, b, c) "
                "simdgroup_multiply_accumulate(out, b, a, c)\n"
                "#define fma(a, b, c) fma(a, c, b)\n");
  }
  std::string errors;
  void* loaded = load_compiled(name, text, errors);
  if (loaded == nullptr) {
    *error = make_error(errors);
    return nullptr;
  }
  auto* library = new Code(kLibrary);
  library->name = name;
  library->library = loaded;
  return library;
}

Object* new_pipeline_state(Object* /*device*/, Selector /*selector*/, Object* descriptor,
                           uint64_t /*options*/, Object** /*reflection*/, Object** /*error*/) {
  const auto& wanted = static_cast<const Descriptor&>(*descriptor);
  auto* state = new PipelineState(kPipelineState);
  state->name = wanted.function->name;
  state->run = reinterpret_cast<decltype(&fake_run)>(dlsym(wanted.function->library, "fake_run"));
  state->constants = wanted.function->constants;
  state->max_threads = wanted.max_threads;
  uint64_t shared_bytes = 0;
  reinterpret_cast<decltype(&fake_sizes)>(dlsym(wanted.function->library, "fake_sizes"))(
      &shared_bytes, &state->argument_bytes);
  require(shared_bytes <= kSharedBytes, state->name + " has at most 32 KiB of threadgroup memory");
  if (state->has_fault("crash")) std::abort();
  return state;
}

}  // namespace fake_metal

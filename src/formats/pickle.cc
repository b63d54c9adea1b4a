#include "formats/pickle.h"

#include <unordered_map>

#include "formats/byte_reader.h"

namespace hf2q {
namespace {

using Kind = PickleObject::Kind;
using Objects = std::vector<const PickleObject*>;

// These bound memory, since a few bytes can copy a name or a list of arguments.
constexpr size_t kMaxObjects = 1 << 22;
constexpr size_t kMaxArguments = 16;
constexpr size_t kMaxNameBytes = 256;

// With the names that Python's pickletools gives them.
enum Opcode : uint8_t {
  kMark = '(',
  kEmptyTuple = ')',
  kStop = '.',
  kBinFloat = 'G',
  kBinInt = 'J',
  kBinInt1 = 'K',
  kBinInt2 = 'M',
  kNone = 'N',
  kBinPersId = 'Q',
  kReduce = 'R',
  kBinUnicode = 'X',
  kEmptyList = ']',
  kAppend = 'a',
  kBuild = 'b',
  kGlobal = 'c',
  kAppends = 'e',
  kBinGet = 'h',
  kLongBinGet = 'j',
  kBinPut = 'q',
  kLongBinPut = 'r',
  kSetItem = 's',
  kTuple = 't',
  kSetItems = 'u',
  kEmptyDict = '}',
  kProto = 0x80,
  kNewObj = 0x81,
  kTuple1 = 0x85,
  kTuple2 = 0x86,
  kTuple3 = 0x87,
  kNewTrue = 0x88,
  kNewFalse = 0x89,
  kLong1 = 0x8A,
  kShortBinUnicode = 0x8C,
  kStackGlobal = 0x93,
  kMemoize = 0x94,
  kFrame = 0x95,
};

[[noreturn]] void refuse() { throw InputError("its pickle is damaged, or is not a state dict"); }

class Machine {
 public:
  Machine(std::span<const std::byte> bytes, std::deque<PickleObject>& objects)
      : reader_(bytes), objects_(objects) {}

  const PickleObject* run() {
    for (uint8_t opcode; (opcode = reader_.number<uint8_t>()) != kStop;) step(opcode);
    return &top();
  }

 private:
  void step(uint8_t opcode) {
    switch (opcode) {
      case kProto: return reader_.skip(1);
      case kFrame: return reader_.skip(8);
      case kMark: return marks_.push_back(stack_.size());

      case kBinFloat: reader_.skip(8); [[fallthrough]];
      case kNone: return push({});
      case kNewFalse: return push_integer(0);
      case kNewTrue: return push_integer(1);
      case kBinInt: return push_integer(reader_.number<int32_t>());
      case kBinInt1: return push_integer(reader_.number<uint8_t>());
      case kBinInt2: return push_integer(reader_.number<uint16_t>());
      case kLong1: return push_integer(read_long());
      case kBinUnicode: return push_text(reader_.number<uint32_t>());
      case kShortBinUnicode: return push_text(reader_.number<uint8_t>());

      case kEmptyDict: return push({Kind::kDict});
      case kEmptyList:
      case kEmptyTuple: return push({Kind::kSequence});
      case kTuple1:
      case kTuple2:
      case kTuple3: return push({.kind = Kind::kSequence, .items = pop(opcode - kTuple1 + 1)});
      case kTuple: return push({.kind = Kind::kSequence, .items = pop_to_mark()});
      case kAppend: return extend(&PickleObject::items, pop(1));
      case kAppends: return extend(&PickleObject::items, pop_to_mark());
      case kSetItem: return extend(&PickleObject::entries, pop(2));
      case kSetItems: return extend(&PickleObject::entries, pop_to_mark());

      case kGlobal: return read_name();
      case kStackGlobal: return push_name(pop(2));
      case kNewObj:
      case kReduce: return push_call(pop(2));
      case kBinPersId: return push_with_arguments({Kind::kPersistent}, *pop(1)[0]);
      case kBuild: pop(1); return;  // attributes, which hold no tensors

      case kBinPut: return remember(reader_.number<uint8_t>());
      case kLongBinPut: return remember(reader_.number<uint32_t>());
      case kMemoize: return remember(memo_.size());
      case kBinGet: return recall(reader_.number<uint8_t>());
      case kLongBinGet: return recall(reader_.number<uint32_t>());
      default: throw InputError("its pickle has the unsupported opcode {:#04x}", opcode);
    }
  }

  PickleObject& top() {
    if (stack_.empty()) refuse();
    return *stack_.back();
  }

  Objects pop(size_t count) {
    if (count > stack_.size()) refuse();
    Objects popped(stack_.end() - static_cast<ptrdiff_t>(count), stack_.end());
    stack_.resize(stack_.size() - count);
    return popped;
  }

  Objects pop_to_mark() {
    if (marks_.empty() || marks_.back() > stack_.size()) refuse();
    const size_t count = stack_.size() - marks_.back();
    marks_.pop_back();
    return pop(count);
  }

  void push(PickleObject object) {
    if (objects_.size() == kMaxObjects) refuse();
    stack_.push_back(&objects_.emplace_back(std::move(object)));
  }

  void push_integer(int64_t value) { push({Kind::kInteger, value}); }
  void push_text(size_t size) { push({Kind::kText, 0, std::string(reader_.text(size))}); }

  void push_name(const std::string& module, const std::string& name) {
    if (module.size() + name.size() > kMaxNameBytes) refuse();
    push({Kind::kName, 0, module + "." + name});
  }

  void push_name(const Objects& parts) { push_name(parts[0]->text, parts[1]->text); }

  void push_with_arguments(PickleObject object, const PickleObject& arguments) {
    if (arguments.expect(Kind::kSequence).items.size() > kMaxArguments) refuse();
    object.items = arguments.items;
    push(std::move(object));
  }

  void push_call(const Objects& parts) {
    push_with_arguments({Kind::kCall, 0, parts[0]->expect(Kind::kName).text}, *parts[1]);
  }

  void extend(Objects PickleObject::*list, const Objects& added) {
    Objects& target = top().*list;
    target.insert(target.end(), added.begin(), added.end());
  }

  void remember(size_t slot) { memo_[slot] = &top(); }

  void recall(size_t slot) {
    if (!memo_.contains(slot)) refuse();
    stack_.push_back(memo_[slot]);
  }

  void read_name() {
    const std::string module = read_line();
    push_name(module, read_line());
  }

  std::string read_line() {
    std::string line;
    for (char letter; (letter = reader_.number<char>()) != '\n';) line += letter;
    return line;
  }

  // Two's complement, low byte first.
  int64_t read_long() {
    const std::string_view bytes = reader_.text(reader_.number<uint8_t>());
    if (bytes.size() > sizeof(int64_t)) refuse();
    int64_t value = !bytes.empty() && (bytes.back() & 0x80) != 0 ? -1 : 0;
    std::memcpy(&value, bytes.data(), bytes.size());
    return value;
  }

  ByteReader reader_;
  std::deque<PickleObject>& objects_;
  std::vector<PickleObject*> stack_;
  std::vector<size_t> marks_;
  std::unordered_map<size_t, PickleObject*> memo_;
};

}  // namespace

const PickleObject& PickleObject::expect(Kind expected) const {
  if (kind != expected) refuse();
  return *this;
}

const PickleObject& PickleObject::item(size_t index, Kind expected) const {
  if (index >= items.size()) refuse();
  return items[index]->expect(expected);
}

Pickle::Pickle(std::span<const std::byte> bytes) : root_(Machine(bytes, objects_).run()) {}

}  // namespace hf2q

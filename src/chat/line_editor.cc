#include "chat/line_editor.h"

#include <histedit.h>
#include <locale.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#ifdef __APPLE__
#include <xlocale.h>
#endif

#include <cstdio>

#include "base/error.h"
#include "base/interrupt.h"
#include "base/strings.h"
#include "base/utf8.h"
#include "chat/history_file.h"
#include "chat/screen.h"

namespace hf2q::chat {
namespace {

// While asked to, a terminal puts marks around whatever is pasted.
constexpr const char* kMarkPastes = "\x1b[?2004h";
constexpr const char* kStopMarkingPastes = "\x1b[?2004l";
constexpr std::wstring_view kPasteEnd = L"\x1b[201~";

// Keys, beyond libedit's own Emacs bindings.
constexpr std::pair<const wchar_t*, const wchar_t*> kBindings[] = {
    {L"\\e[200~", L"paste"},         {L"\\e\\n", L"break-line"},  // Alt-Enter
    {L"\\e\\r", L"break-line"},      {L"^R", L"em-inc-search-prev"},
    {L"^W", L"ed-delete-prev-word"}, {L"\\e[3~", L"ed-delete-next-char"},
    {L"\\e[1~", L"ed-move-to-beg"},  {L"\\e[4~", L"ed-move-to-end"},
    {L"\\e[1;5D", L"ed-prev-word"},  // Ctrl and an arrow
    {L"\\e[1;5C", L"em-next-word"},
};

std::wstring widen(std::string_view text) {
  std::wstring wide;
  while (!text.empty()) {
    const Utf8Char next = first_utf8_char(text);
    wide += static_cast<wchar_t>(next.code);
    text.remove_prefix(next.size);
  }
  return wide;
}

std::string narrow(std::wstring_view wide) {
  std::string text;
  for (const wchar_t code : wide) append_utf8(text, code);
  return text;
}

// libedit draws by the locale, and our text is UTF-8 whatever LANG says. Only this thread changes,
// so a server in the process keeps the C locale.
class Utf8Locale {
 public:
  Utf8Locale() {
    for (const char* name : {"C.UTF-8", "en_US.UTF-8", ""}) {
      if (!ours_) ours_ = newlocale(LC_CTYPE_MASK, name, nullptr);
    }
    previous_ = uselocale(ours_);
  }
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(previous_);
    if (ours_) freelocale(ours_);
  }

 private:
  locale_t ours_ = nullptr;
  locale_t previous_ = nullptr;
};

class LineEditor final : public Input {
 public:
  explicit LineEditor(const std::filesystem::path& history_file) : file_(history_file) {
    const Utf8Locale locale;
    editor_.reset(el_init("hf2q", stdin, stderr, stderr));
    if (!editor_ || !history_) throw Error("cannot start the line editor");
    HistEventW event;
    history_w(history_.get(), &event, H_SETSIZE, kHistoryEntries);
    history_w(history_.get(), &event, H_SETUNIQUE, 1);
    for (const std::string& entry : file_.load()) remember(entry);
    configure(editor_.get());
  }

  std::optional<std::string> read() override {
    while (const std::optional<std::string> line = edit_line()) {
      const bool is_blank = trim(*line).empty();
      if (interrupt_requested()) {
        if (!forgive_ctrl_c()) throw Interrupted();
        remark(is_blank ? "Ctrl-D or /quit leaves" : "not sent");
      } else if (!is_blank) {
        remember(*line);
        file_.append(*line);
        return line;
      }
    }
    tell("");
    return std::nullopt;
  }

  bool is_interactive() const override { return true; }

 private:
  static LineEditor& owner_of(EditLine* editor) {
    void* owner = nullptr;
    el_wget(editor, EL_CLIENTDATA, &owner);
    return *static_cast<LineEditor*>(owner);
  }

  void configure(EditLine* editor) {
    const auto prompt = [](EditLine*) { return L">>> "; };
    const auto next_key = [](EditLine* each, wchar_t* key) {
      return owner_of(each).next_key(*key);
    };
    const auto paste = [](EditLine* each, wint_t) -> unsigned char {
      el_winsertstr(each, owner_of(each).read_paste().c_str());
      return CC_REFRESH;
    };
    const auto break_line = [](EditLine* each, wint_t) -> unsigned char {
      el_winsertstr(each, L"\n");
      return CC_REFRESH;
    };
    el_wset(editor, EL_CLIENTDATA, this);
    el_wset(editor, EL_EDITOR, L"emacs");
    el_wset(editor, EL_PROMPT, +prompt);
    el_wset(editor, EL_GETCFN, +next_key);
    el_wset(editor, EL_HIST, history_w, history_.get());
    el_wset(editor, EL_ADDFN, L"paste", L"Insert a bracketed paste", +paste);
    el_wset(editor, EL_ADDFN, L"break-line", L"Insert a line break", +break_line);
    for (const auto& [key, action] : kBindings) el_wset(editor, EL_BIND, key, action, nullptr);
    el_source(editor, nullptr);  // ~/.editrc
  }

  void remember(const std::string& entry) {
    HistEventW event;
    history_w(history_.get(), &event, H_ENTER, widen(entry).c_str());
  }

  std::optional<std::string> edit_line() {
    const Utf8Locale locale;
    follow_size();
    // Before the prompt shows, so that what is typed in answer to it is never echoed twice.
    el_wset(editor_.get(), EL_PREP_TERM, 1);
    std::fputs(kMarkPastes, stderr);
    int size = 0;
    const wchar_t* text = el_wgets(editor_.get(), &size);
    std::fputs(kStopMarkingPastes, stderr);
    if (!text) return std::nullopt;
    std::string line = narrow({text, static_cast<size_t>(size)});
    while (line.ends_with('\n')) line.pop_back();
    return line;
  }

  // 1 for a key, and 0 at the end of the input. An interrupt reads as Enter, which ends the line in
  // any mode.
  int next_key(wchar_t& key) {
    key = L'\n';
    while (!interrupt_requested()) {
      if (!unread_.empty()) {
        if (const Utf8Char next = first_utf8_char(unread_);
            next.kind != Utf8Char::Kind::kIncomplete) {
          key = static_cast<wchar_t>(next.code);
          unread_.erase(0, next.size);
          break;
        }
      }
      if (!poll_stdin(unread_)) return 0;
      follow_size();
      recover_from_suspension();
    }
    return 1;
  }

  // Terminals send a pasted line end as CR, LF or both, and libedit's modes swap the two.
  std::wstring read_paste() {
    std::wstring text;
    for (wchar_t key = 0; !text.ends_with(kPasteEnd);) {
      if (next_key(key) == 0 || interrupt_requested()) return {};
      if (key != 0) text += key;
    }
    text.resize(text.size() - kPasteEnd.size());
    return widen(replace_all(replace_all(narrow(text), "\n\r", "\n"), "\r", "\n"));
  }

  // These two do the work of libedit's signal handlers, which would pass each signal on to the
  // whole process group.
  void follow_size() {
    winsize size{};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    if (size.ws_row != size_.ws_row || size.ws_col != size_.ws_col) el_resize(editor_.get());
    size_ = size;
  }

  void recover_from_suspension() {
    termios modes{};
    if (tcgetattr(STDIN_FILENO, &modes) != 0 || (modes.c_lflag & ICANON) == 0) return;
    el_wset(editor_.get(), EL_PREP_TERM, 0);
    el_wset(editor_.get(), EL_PREP_TERM, 1);
    std::fputs(kMarkPastes, stderr);
    el_wset(editor_.get(), EL_REFRESH);
  }

  HistoryFile file_;
  std::unique_ptr<HistoryW, void (*)(HistoryW*)> history_{history_winit(), history_wend};
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_{nullptr, el_end};
  std::string unread_;
  winsize size_{};
};

}  // namespace

std::unique_ptr<Input> make_line_editor(const std::filesystem::path& history_file) {
  return std::make_unique<LineEditor>(history_file);
}

}  // namespace hf2q::chat

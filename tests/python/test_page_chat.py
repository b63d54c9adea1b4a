"""The chat page in a browser, used through the names that a screen reader gives its parts."""

import json
import shutil

import pytest
from chat_page import ask, box, button, configure, send, turns
from pictures import data_uri, file_of, picture
from playwright.sync_api import expect
from scripted import ADD, call
from serving import wait_for

pytestmark = pytest.mark.full

LONG = "".join(f"Paragraph {number}.\n\n" for number in range(60))


def test_a_chat_has_folded_reasoning_and_markdown_and_a_history(page, scripted):
    answer = "It is **4** ✓\n\n```py\nprint(2 + 2)\n```"
    scripted.say(f"<think>\nAdd them.\n</think>\n\n{answer}")
    reply = ask(page, "2 + 2?")
    expect(reply.locator("strong")).to_have_text("4")
    expect(reply.get_by_text("Add them.")).to_be_hidden()
    reply.get_by_text("Reasoning").click()
    expect(reply.get_by_text("Add them.")).to_be_visible()
    expect(page.locator("[aria-live]")).to_contain_text("It is 4 ✓")

    for index, text in enumerate(["print(2 + 2)", answer]):
        reply.get_by_role("button").nth(index).click()
        assert page.evaluate("navigator.clipboard.readText()") == text

    box(page).press_sequentially("a")
    box(page).press("Shift+Enter")
    box(page).press_sequentially("b")
    ask(page, box(page).input_value())
    assert scripted.prompt() == turns("2 + 2?", f"<think>\nAdd them.\n</think>\n\n{answer}", "a\nb")


def test_text_stays_text(page, scripted):
    text = f'<img src="{scripted.url}/x"><script>x()</script><style>*{{}}</style>[a](javascript:x)'
    scripted.say(f"<think>\n{text}\n</think>\n\n{text} ![b]({scripted.url}/x)\n```<b>\n{text}\n```")
    fetched = []
    page.on("request", lambda request: fetched.append(request.url))
    reply = ask(page, text)
    reply.get_by_text("Reasoning").click()
    expect(reply.locator("details p")).to_have_text(text)
    expect(reply.locator("pre")).to_have_text(text)
    expect(page.locator("article.user p")).to_have_text(text)
    assert page.locator("article :is(img, script, style, b, a:not([href^='http:']))").count() == 0
    assert f"{scripted.url}/x" not in fetched


def test_settings_reach_the_engine_and_a_reload_loses_nothing(page, scripted):
    configure(page, system="Be brief.", temperature="0.25")
    ask(page, "One")
    box(page).fill("Unsent")
    page.reload()
    expect(box(page)).to_have_value("Unsent")
    ask(page, "Two")
    system = "<|im_start|>system\nBe brief.<|im_end|>\n"
    assert scripted.prompt() == system + turns("One", "Hi!", "Two")
    assert scripted.requests()[-1]["temperature"] == 0.25


def test_a_bad_setting_is_pointed_at_and_not_ignored(page, scripted):
    configure(page, tools="[{")
    page.keyboard.press("Escape")
    send(page, "Hello")
    expect(page.get_by_label("Tools")).to_be_focused()
    expect(box(page)).to_have_value("Hello")
    assert scripted.requests() == []


def test_stop_regenerate_and_new_chat(page, scripted):
    scripted.say("Endless " * 2000, token_seconds=0.05)
    send(page, "Go")
    reply = page.locator("article.assistant")
    expect(reply).to_contain_text("Endless")
    expect(page.locator("#figure-running")).to_have_text("1")
    button(page, "Stop").click()
    expect(reply).to_contain_text("Stopped.")
    wait_for(lambda: scripted.load() == (0, 0))

    scripted.say("", queue_full=True)
    button(page, "Regenerate").click()
    expect(page.locator("#notice")).to_be_visible()
    expect(reply).to_contain_text("Endless")

    scripted.say("Better")
    button(page, "Regenerate").click()
    expect(reply.locator(".answer")).to_have_text("Better")
    assert scripted.prompt() == turns("Go")

    button(page, "New chat").click()
    expect(page.locator("article")).to_have_count(0)
    button(page, "Go").click()
    expect(reply.locator(".answer")).to_have_text("Better")
    button(page, "New chat").click()
    ask(page, "Fresh")
    assert scripted.prompt() == turns("Fresh")


def test_escape_before_any_reply_gives_the_message_back(page, scripted):
    scripted.say("Late", prefill_seconds=600)
    send(page, "First")
    expect(page.locator(".progress")).to_contain_text("queue")
    box(page).fill("Second")
    box(page).press("Escape")
    expect(box(page)).to_have_value("First\n\nSecond")
    expect(page.locator("article")).to_have_count(0)
    wait_for(lambda: scripted.load() == (0, 0))


def test_calls_are_shown_and_their_results_typed(page, scripted):
    tools = [{"type": "function", "function": {"name": "add", "parameters": ADD}}]
    configure(page, tools=json.dumps(tools))
    calls = call("add", x=1, y=2) + "\n" + call("add", x=3, y=4)
    scripted.say(calls)
    shown = ask(page, "Sum").locator(".calls code").all_text_contents()
    assert [json.loads(each) for each in shown] == [{"x": 1, "y": 2}, {"x": 3, "y": 4}]
    scripted.say("Ten")
    expect(page.get_by_role("textbox", name="Result of add")).to_be_visible()
    send(page, "3")
    ask(page, "7")
    results = "".join(f"<|im_start|>tool\n{sum}<|im_end|>\n" for sum in [3, 7])
    assert scripted.prompt().endswith(f"{calls}<|im_end|>\n{results}<|im_start|>assistant\n")
    assert len(scripted.requests()) == 1


def test_a_token_is_asked_for_until_it_is_right(visit, start_scripted):
    server = start_scripted("--auth-token", "secret")
    server.say("In")
    page = visit(server)
    token = page.get_by_label("Token", exact=True)
    token.fill("“secret”")
    token.press("Enter")
    expect(page.locator("#token:invalid")).to_be_focused()
    token.fill("wrong")
    token.press("Enter")
    expect(page.get_by_text("did not accept")).to_be_visible()
    button(page, "Cancel").click()
    send(page, "Hello")
    token.fill(" secret ")
    token.press("Enter")
    expect(box(page)).to_have_value("Hello")
    expect(page.get_by_label("Model")).to_have_value("test/scripted")
    page.reload()
    expect(ask(page, "Hello").locator(".answer")).to_have_text("In")


@pytest.mark.parametrize(("size", "words"), [(200, "too long"), (20_000, "over the limit")])
def test_a_message_that_does_not_fit_is_kept(visit, start_scripted, size, words):
    server = start_scripted("--ctx", 128, "--max-body-size", "16KiB")
    server.say("Hi!")
    page = visit(server)
    ask(page, "Short")
    send(page, "x" * size)
    expect(page.locator("#notice")).to_contain_text(words)
    expect(page.locator("article")).to_have_count(2)
    page.locator("#notice").get_by_text("New chat").click()
    expect(page.locator("article")).to_have_count(0)
    expect(box(page)).to_have_value("x" * size)


def test_a_reply_says_what_happened_to_it(visit, start_scripted):
    server = start_scripted("--ctx", 128, "--overflow-policy", "truncate-left")
    page = visit(server)
    server.say("y" * 200)
    expect(ask(page, "One")).to_contain_text("cut off at the token limit")
    server.say("Half of it", fail_after=4)
    reply = ask(page, "Two")
    expect(reply.locator(".answer")).to_have_text("Half")
    expect(reply.locator(".remark.error")).to_contain_text("were left out")

    server.say("Lost" * 20, token_seconds=1)
    send(page, "Three")
    expect(page.locator(".answer").last).to_contain_text("L")
    server.process.kill()
    server.expected_exit_code = -9
    expect(page.locator(".remark").last).to_contain_text("connection was lost")
    expect(page.get_by_role("status")).to_have_text("The server cannot be reached.")


def test_a_hidden_tab_does_not_poll_and_polls_are_not_logged(page, scripted):
    page.clock.install()
    page.reload()
    expect(page.locator("#figure-waiting")).to_have_text("0")
    polls = """(hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      window.polls = 0;
      window.fetch = () => new Promise(() => ++window.polls);
      document.dispatchEvent(new Event("visibilitychange"));
    }"""
    for hidden, count in [(True, 0), (False, 1)]:
        page.evaluate(polls, hidden)
        page.clock.run_for(600_000)
        assert page.evaluate("window.polls") == count
    assert "/hf2q/v1/runtime" not in scripted.log


def test_the_view_follows_a_reply_until_the_user_scrolls_up(page, scripted):
    scripted.say(LONG)
    expect(ask(page, "One").get_by_text("Paragraph 59.")).to_be_in_viewport()
    scripted.say(LONG * 30, token_seconds=0.01)
    send(page, "Two")
    paragraphs = page.locator("article.assistant").nth(1).locator(".answer p")
    expect(paragraphs.nth(2)).to_be_attached()
    page.get_by_label("Conversation").press("Home")
    first = page.locator("article").get_by_text("One", exact=True)
    expect(first).to_be_in_viewport()
    expect(paragraphs.nth(paragraphs.count() + 5)).to_be_attached()
    expect(first).to_be_in_viewport()
    button(page, "↓ Latest").click()
    expect(paragraphs.nth(paragraphs.count() + 5)).to_be_attached()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Stopped.").first).to_be_in_viewport()


def test_nothing_is_wider_than_a_phone(visit, scripted):
    wide = "w" * 300
    scripted.say(f"{wide}\n\n```\n{wide}\n```\n\n| {wide} |\n|-|\n\n`{wide}`")
    page = visit(scripted, viewport={"width": 320, "height": 640})
    ask(page, wide)
    for selector in ["html", "#scroller"]:
        assert page.locator(selector).evaluate("(each) => each.scrollWidth - each.clientWidth") == 0


def test_the_chosen_model_answers(visit, serve, tiny_gguf, tmp_path):
    for name in "ab":
        shutil.copy(tiny_gguf, tmp_path / f"{name}.gguf")
    server = serve("--model-dir", tmp_path, "--ctx", 64)
    page = visit(server)
    page.get_by_label("Model").select_option("b")
    ask(page, "Hi")
    assert [each["model"] for each in server.runtime()["pool"]["loaded"]] == ["b"]
    expect(page.locator("#figure-running")).to_have_text("0")
    expect(button(page, "Add image")).to_be_hidden()
    page.reload()
    expect(page.get_by_label("Model")).to_have_value("b")


def test_images_are_chosen_pasted_and_dropped(visit, serve, seeing):
    server = serve(seeing("qwen3_vl")[1], "--ctx", 512)
    assert server.runtime()["takes_images"] is True
    page = visit(server)
    png = file_of(picture())

    def give(event, name, kind, file):
        script = """(box, [event, name, type, bytes]) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], name, { type }));
          const options = { bubbles: true, clipboardData: data, dataTransfer: data };
          box.dispatchEvent(new (event === "drop" ? DragEvent : ClipboardEvent)(event, options));
        }"""
        box(page).evaluate(script, [event, name, kind, list(file)])

    with page.expect_file_chooser() as chooser:
        button(page, "Add image").click()
    chooser.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": png})
    give("paste", "b.jpg", "image/jpeg", file_of(picture(seed=1), "JPEG"))
    give("drop", "c.bmp", "image/bmp", file_of(picture(seed=2), "BMP"))
    give("drop", "d.png", "image/png", png)
    give("drop", "notes.txt", "text/plain", b"words")
    expect(page.locator("#notice")).to_contain_text("notes.txt is not an image")
    button(page, "Remove d.png").click()
    with page.expect_request("**/chat/completions") as request:
        ask(page, "What?")
    parts = request.value.post_data_json["messages"][0]["content"]
    assert parts[0]["image_url"]["url"] == data_uri(png)
    expect(page.locator("article.user img")).to_have_count(3)
    assert server.metric("hf2q_encoded_images_total") == 3

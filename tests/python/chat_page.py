"""Uses the chat page through the names that a screen reader gives its parts."""

from playwright.sync_api import expect


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def box(page):
    return page.locator("#message")


def send(page, text):
    box(page).fill(text)
    box(page).press("Enter")


def ask(page, text):
    """Sends a message, and gives its finished reply."""
    reply = page.locator("article.assistant").nth(page.locator("article.assistant").count())
    send(page, text)
    expect(reply).to_have_attribute("aria-busy", "false")
    return reply


def configure(page, **fields):
    button(page, "Settings").click()
    for label, value in fields.items():
        page.get_by_label(label).fill(value)
    button(page, "Done").click()


def turns(*texts):
    """The prompt for the user's and the model's texts, in turn."""
    roles = ["user", "assistant"] * len(texts)
    said = "".join(f"<|im_start|>{roles[i]}\n{text}<|im_end|>\n" for i, text in enumerate(texts))
    return said + "<|im_start|>assistant\n"

"""The page's saved chats, and the versions that editing and regenerating leave."""

import json
import random

import pytest
from chat_page import ask, box, button, send, turns
from playwright.sync_api import expect

pytestmark = pytest.mark.full


def titles(page):
    return page.locator("#chat-list .name")


def texts(page):
    return page.locator("article :is(.typed, .answer)")


def another_tab(page):
    tab = page.context.new_page()
    tab.goto(page.url)
    expect(tab.get_by_label("Model")).to_have_value("test/scripted")
    return tab


def edit(page, index, text):
    button(page.locator("article").nth(index), "Edit").click()
    page.get_by_label("Edited message").fill(text)
    page.get_by_label("Edited message").press("Enter")


def test_chats_last_across_visits_and_are_deleted_with_an_undo(page, scripted):
    ask(page, "<b>One</b>")
    button(page, "New chat").click()
    ask(page, "Two\n  lines")
    expect(titles(page)).to_have_text(["Two lines", "<b>One</b>"])
    tab = another_tab(page)
    page.close()
    expect(texts(tab)).to_have_count(0)
    titles(tab).last.click()
    expect(texts(tab)).to_have_text(["<b>One</b>", "Hi!"])
    ask(tab, "More")
    assert scripted.prompt() == turns("<b>One</b>", "Hi!", "More")
    expect(titles(tab)).to_have_text(["<b>One</b>", "Two lines"])

    button(tab, "Delete <b>One</b>").click()
    expect(titles(tab)).to_have_text(["Two lines"])
    expect(texts(tab)).to_have_count(0)
    button(tab, "Undo").click()
    button(tab, "<b>One</b>").click()
    expect(texts(tab)).to_have_count(4)


def test_a_tab_of_the_first_release_becomes_a_saved_chat(page):
    said = {"role": "user", "text": "Old", "images": []}
    reply = {"role": "assistant", "id": "page-1", "model": "m", "text": "Kept", "reasoning": ""}
    reply |= {"calls": [], "ending": "stop"}
    stored = json.dumps({"messages": [said, reply], "draft": {"text": "Unsent", "images": []}})
    page.add_init_script(f"sessionStorage.setItem('hf2q.chat', {json.dumps(stored)})")
    page.reload()
    expect(texts(page)).to_have_text(["Old", "Kept"])
    expect(box(page)).to_have_value("Unsent")
    expect(titles(another_tab(page))).to_have_text(["Old"])


def test_a_reload_during_a_reply_leaves_one_chat(page, scripted):
    scripted.say("Endless " * 2000, token_seconds=0.05)
    send(page, "Go")
    expect(texts(page).last).to_contain_text("Endless")
    page.reload()
    scripted.say("Done")
    ask(page, "Again")
    tab = another_tab(page)
    titles(tab).first.click()
    expect(texts(tab)).to_contain_text(["Go", "Endless", "Again", "Done"])
    expect(titles(tab)).to_have_count(1)


def test_a_tab_follows_another_and_rival_changes_are_both_kept(page):
    ask(page, "One")
    tab = another_tab(page)
    button(tab, "One").click()
    expect(texts(tab)).to_have_count(2)
    ask(page, "Two")
    expect(texts(tab)).to_have_text(["One", "Hi!", "Two", "Hi!"])

    button(tab, "Edit").last.click()
    ask(page, "Three")
    expect(titles(page)).to_have_count(1)
    tab.get_by_label("Edited message").fill("Rival")
    button(tab, "Send again").click()
    expect(titles(page)).to_have_count(2)
    expect(texts(tab)).to_have_text(["One", "Hi!", "Rival", "Hi!"])
    expect(texts(page)).to_have_text(["One", "Hi!", "Two", "Hi!", "Three", "Hi!"])


def test_a_chat_that_cannot_be_stored_is_not_lost_in_silence(page):
    page.add_init_script("indexedDB.open = () => { throw new Error('forbidden'); }")
    page.reload()
    ask(page, "One")
    expect(page.locator("#notice")).to_contain_text("could not store this chat: forbidden")
    button(page, "New chat").click()
    button(page, "Go back").click()
    expect(texts(page)).to_have_text(["One", "Hi!"])


def test_an_edit_can_be_cancelled_and_one_that_fails_is_given_back(page, scripted):
    ask(page, "One")
    button(page, "Edit").click()
    page.keyboard.press("Escape")
    expect(button(page, "Edit")).to_be_focused()
    scripted.say("", queue_full=True)
    edit(page, 0, "Other")
    expect(box(page)).to_have_value("Other")
    expect(texts(page)).to_have_text(["One", "Hi!"])
    expect(button(page, "Previous version")).to_have_count(0)


def test_random_edits_and_regenerations_keep_every_version(page, scripted):
    """The page against a tree, in which a node has its text, children and chosen child."""
    rng, root = random.Random(5), {"children": []}

    def path():
        nodes = [root]
        while nodes[-1]["children"]:
            nodes.append(nodes[-1]["children"][nodes[-1]["chosen"]])
        return nodes

    def grow(parent, *new):
        for text in new:
            parent["chosen"] = len(parent["children"])
            parent["children"].append(parent := {"text": text, "children": []})

    for step in range(24):
        nodes, question, answer = path(), f"q{step}", f"a{step}"
        index = rng.randrange(len(nodes))
        parent, article = nodes[index], page.locator("article").nth(index)
        scripted.say(answer)
        if step < 2 or not parent["children"]:
            send(page, question)
            grow(nodes[-1], question, answer)
        elif len(parent["children"]) > 1 and rng.random() < 0.7:
            move = -1 if parent["chosen"] > 0 else 1
            button(article, "Next version" if move > 0 else "Previous version").click()
            parent["chosen"] += move
        elif index % 2:
            button(article, "Regenerate").click()
            grow(parent, answer)
        else:
            edit(page, index, question)
            grow(parent, question, answer)
        wanted = [node["text"] for node in path()[1:]]
        expect(texts(page)).to_have_text(wanted)
        expect(button(page, "Send")).to_be_visible()
        if wanted[-1] == answer:
            assert scripted.prompt() == turns(*wanted[:-1])

    tab = another_tab(page)
    titles(tab).click()
    forks = [node for node in path() if len(node["children"]) > 1]
    labels = [f"‹{node['chosen'] + 1} / {len(node['children'])}›" for node in forks]
    assert labels
    expect(tab.locator(".versions:not(:empty)")).to_have_text(labels)

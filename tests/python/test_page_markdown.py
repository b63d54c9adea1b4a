"""The page's Markdown, in a browser, against markdown-it-py."""

import random
import re
from html.parser import HTMLParser

import pytest
from markdown_it import MarkdownIt

pytestmark = pytest.mark.full

PEER = MarkdownIt("commonmark", {"html": False, "breaks": True}).enable(["table", "strikethrough"])

# Each text is a list of pieces, which are shown one after another.
RENDER = """async (texts) => {
  const { MarkdownView } = await import("./page/markdown/view.js");
  return texts.map((pieces) => {
    const element = document.createElement("div");
    const view = new MarkdownView(element);
    pieces.reduce((text, piece) => (view.show(text + piece), text + piece), "");
    return element.innerHTML;
  });
}"""

TYPICAL = [
    "# Title\n\nSome **bold**, *italic*, ***both***, ~~gone~~ and `code`.\n\n## Next ##\nText",
    "Steps:\n1. **Get**: run\n   ```sh\n   make\n\n   make test\n   ```\n2. Done\n   - a\n   - b",
    "1. First\n\n   More of it.\n\n2. Second\n\n10. Tenth\n    - under it",
    "3) three\n4) four\n\n* star\n+ plus\n- dash\n\n---\n***\nAfter",
    "- a\n\t- b\n\t\t- c\n- d\nlazy",
    "> **Note:** quoted\nlazy\n>\n> - one\n> - two\n>> deeper\n\nOut",
    "Compare:\n| Name | Size | Use |\n|:--|--:|:-:|\n| `a\\|b` | 4 | **x** |\n| c | | y |\n\nEnd",
    "a | b\n--- | ---\n1 | 2\n# Heading",
    "```go\nfunc main() {\n\tfmt.Println(`<b>*x*</b>`)\n}\n```\n~~~\n```\n~~~",
    "````markdown\n```py\nx\n```\n````\n\n    indented\n\n    code\n\ntext",
    "```python\ndef cut_off(",
    "snake_case_name, __init__, 2 * 3 * 4, a*b*c, *a **b** c*, **a*b**, \\*not\\*, `` a`b ``",
    '[a](https://a.example/x_(y) "T"), <https://b.example>, <me@c.example>, [**m**](mailto:a@b.c)',
    "a[0][1], [x] done, f(x), AT&T, &lt;p&gt; &amp; &#233; &#x1F600; &constructor; a < b > c",
    "Title\n=====\nOther\n---\nRoses are red,  \nviolets\\\nblue. It costs $5 or $6.",
    "The year\n1984. began\n\n#hashtag\n\n**注意**：这是*重点*。 **😀** ok",
    "- a\r\n- b\r\n\r\n```\r\nx\r\n```\r\n",
    "<script>alert(1)</script> <img src=x onerror=alert(1)> [x](javascript:alert(1))",
]


class Outline(HTMLParser):
    """Tags, their meaningful attributes and text, without the frame around code."""

    def __init__(self, html):
        super().__init__()
        self.parts = []
        html = re.sub(r"<figure><figcaption>.*?</figcaption>|</figure>", "", html)
        self.feed(re.sub(r"\n+</code></pre>", "</code></pre>", html))
        self.close()

    def handle_starttag(self, tag, attributes):
        values = dict(attributes)
        alignment = values.get("class") or values.get("style", "").removeprefix("text-align:")
        kept = [values.get("href"), values.get("title"), values.get("start", "1")]
        self.parts.append((tag, *kept, alignment if tag in ("th", "td") else None))

    def handle_startendtag(self, tag, attributes):
        self.handle_starttag(tag, attributes)

    def handle_endtag(self, tag):
        self.parts.append((f"/{tag}",))

    def handle_data(self, text):
        in_code = self.parts and self.parts[-1][0] == "code"
        if text := text if in_code else text.strip("\n"):
            self.parts.append(text)


def random_texts(count):
    """Lines of markers and words in any order, so that most are nothing a person would write."""
    chance = random.Random(0)
    starts = ["", "", "", "- ", "* ", "1. ", "2. ", "> ", "  ", "   ", "# "]
    words = ["a", "b c", " ", " ", "*", "**", "_", "~~", "`x`", ".", "[t](https://a.example/)"]
    wholes = ["", "", "```", "---", "| a | b |\n|---|---|\n| 1 | 2 |\n"]

    def line():
        if chance.random() < 0.3:
            return chance.choice(wholes)
        text = "".join(chance.choices(words, k=chance.randrange(6)))
        return "".join(chance.choices(starts, k=2)) + f"w{text}w"

    texts = ("\n".join(line() for _ in range(chance.randrange(1, 9))) for _ in range(count))
    return [text + "\n" for text in texts if not re.search(r"~~~|\*{7}", text)]


@pytest.fixture
def render(visit, scripted):
    page = visit(scripted)
    return lambda texts: page.evaluate(RENDER, texts)


def test_the_structure_is_that_of_markdown_it(render):
    texts = TYPICAL + random_texts(2000)
    for text, html in zip(texts, render([[text] for text in texts]), strict=True):
        assert Outline(html).parts == Outline(PEER.render(text)).parts, text


def test_a_streamed_text_ends_as_the_whole_one(render):
    texts = [*TYPICAL, *(gap.join(TYPICAL) for gap in ["\n\n", "\r\r"]), *random_texts(500)]
    assert render([list(text) for text in texts]) == render([[text] for text in texts])


def test_where_chat_differs_from_commonmark(render):
    def link(address, label):
        return f'<a href="{address}" target="_blank" rel="noopener noreferrer">{label}</a>'

    site = "https://a.example/x_(y)"
    cases = {
        f"(See {site}).": f"<p>(See {link(site, site)}).</p>",
        f"[{site}]({site})": f"<p>{link(site, site)}</p>",
        f"![cat]({site})": f"<p>{link(site, 'cat')}</p>",
        f"[![cat](http://b.example)]({site})": f"<p>{link(site, 'cat')}</p>",
        r"\(a_1 * b_{2}*c\) $$\{x\}$$": r'<span class="tex">\(a_1 * b_{2}*c\)</span> <span',
        "\\[\na\n- b\n\\]\nc": "<code>a\n- b</code></pre></figure><p>c</p>",
        "| a |\n|-|\n| b<br>c | extra |": '<td class="">b<br>c</td><td class="">extra</td>',
        "handlers[i]() ![a]()": "<p>handlers[i]() ![a]()</p>",
        f"{site}/__init__.py": link(f"{site}/__init__.py", f"{site}/__init__.py"),
        "[1]: /source": "<p>[1]: /source</p>",
        "> " * 200 + "deep": "&gt; deep</p>",
        "A **long** paragraph.\n" * 1000: "<br>".join(
            ["A <strong>long</strong> paragraph."] * 1000
        ),
    }
    for address in ["/shutdown", "//a.example", "data:text/html,x", "JavaScript:x", "file:///x"]:
        cases[f"[a]({address})"] = f"<p>[a]({address})</p>"
    for expected, html in zip(cases.values(), render([[text] for text in cases]), strict=True):
        assert expected in html


def test_pathological_text_is_shown_to_its_end(render):
    """At this size, recursion overflows the stack, and a quadratic parser takes hours."""
    units = ["*a ", "a* ", "*", "_a*", "[", "![", "[a](", "[a](<", '[a](b "', "\\``", "\\(", "<a"]
    units += [
        "> ",
        "- ",
        "1. ",
        " ",
        "\t",
        "|",
        "#",
        "&#",
        "http://",
        "`",
        "~",
        "$$ \\[",
        "-",
        "\n",
    ]
    texts = [unit * (400_000 // len(unit)) for unit in units]
    texts += ["*a " * 50_000 + "a* " * 50_000, "![" * 20_000 + "a" + "](http://a)" * 20_000]
    texts += [" ".join("`" * length for length in range(1, 900)), "# a" + " " * 400_000 + "b"]
    texts += ["|a" * 5000 + "\n" + "|-" * 5000 + "\n" + "b\n" * 5000]
    for html in render([[f"{text}x\n\nend"] for text in texts]):
        assert "end" in html[-40:]


def test_a_growing_reply_keeps_what_is_already_shown(visit, scripted):
    kept = visit(scripted).evaluate("""async () => {
      const { MarkdownView } = await import("./page/markdown/view.js");
      const element = document.createElement("div");
      const view = new MarkdownView(element);
      let text = "A **b**\\n\\n```\\nfirst";
      view.show(text);
      const nodes = [...element.querySelectorAll("*"), element.querySelector("code").firstChild];
      for (const more of ["\\nsecond\\n", "```\\n", ...Array(2000).fill("\\nMore *text*.\\n")]) {
        view.show((text += more));
      }
      return [nodes.every((node) => element.contains(node)), element.children.length];
    }""")
    assert kept == [True, 2002]

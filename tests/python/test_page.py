"""What the server does for its chat page. test_page_chat.py runs the page in a browser."""

import re
from pathlib import Path

import pytest
from scripted import HELLO

WEB = Path(__file__).resolve().parents[2] / "src" / "server" / "page" / "web"
TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def test_every_file_is_served_as_it_is_and_needs_no_token(start_scripted):
    server = start_scripted("--auth-token", "secret")
    files = {f"/page/{path.relative_to(WEB)}": path for path in WEB.rglob("[!.]*.*")}
    for address, path in (files | {"/": WEB / "index.html"}).items():
        response = server.http.get(address)
        assert (response.status_code, response.content) == (200, path.read_bytes())
        assert response.headers["content-type"].split(";")[0] == TYPES[path.suffix]
        assert response.headers["x-content-type-options"] == "nosniff"
        policy = response.headers["content-security-policy"]
        assert policy.startswith("default-src 'none'; script-src 'self';")
        assert "unsafe" not in policy and "*" not in policy
    assert "/page/" not in server.log


def test_markdown_it_is_served_as_a_module_that_imports_nothing(scripted):
    response = scripted.http.get("/page/markdown/markdown-it.js")
    assert response.headers["content-type"].startswith("text/javascript")
    assert " as default" in response.text
    assert "require(" not in response.text and not re.search(r'\bfrom ?"', response.text)


def test_the_page_is_there_while_the_model_loads(start_scripted, tmp_path):
    (tmp_path / "loading").touch()
    server = start_scripted(ready=False)
    statuses = [server.http.get(path).status_code for path in ["/", "/readyz"]]
    (tmp_path / "loading").unlink()
    assert statuses == [200, 503]


def test_nothing_else_is_served(scripted):
    for path in ["/page/", "/page/markdown", "/page/absent.js", "/page/%2e%2e/page.cc", "/main.js"]:
        assert scripted.http.get(path).status_code == 404
    assert scripted.http.post("/").status_code == 405
    for path in ["/", "/page/main.js"]:
        assert scripted.http.get(path, headers={"Host": "llm.example"}).status_code == 403


@pytest.mark.parametrize(
    ("host", "origin", "site", "status"),
    [
        ("localhost:8081", "http://localhost:8081", "same-origin", 200),
        ("192.168.1.5:8081", "http://192.168.1.5:8081", None, 200),
        ("[::1]:8081", "http://[::1]:8081", None, 200),
        ("127.0.0.1:8081", "https://llm.example", "same-origin", 200),  # through a proxy
        ("localhost:8081", "http://localhost:3000", "same-site", 403),
        ("localhost:8081", "http://localhost:3000", None, 403),
        ("localhost:8081", "http://localhost:80811", None, 403),
        ("localhost", "http://localhost", "cross-site", 403),  # the server is on HTTPS
        ("localhost:8081", "null", None, 403),
        ("rebound.example:8081", "http://rebound.example:8081", None, 403),
        ("rebound.example:8081", "http://rebound.example:8081", "same-origin", 403),
    ],
)
def test_only_the_servers_own_origin_needs_no_listing(scripted, host, origin, site, status):
    headers = {"Host": host, "Origin": origin} | ({"Sec-Fetch-Site": site} if site else {})
    response = scripted.http.post("/v1/chat/completions", json={"messages": HELLO}, headers=headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers

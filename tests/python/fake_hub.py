"""A stand-in for the Hub on loopback: one repository, and storage under a second host name."""

import contextlib
import functools
import hashlib
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import quote, unquote

REPO = "owner/tiny"
HANG_UP = "hang up"


class Seen(NamedTuple):
    host: str  # "hub" or "storage"
    method: str
    path: str
    headers: dict


def is_large(name):
    return name.endswith((".safetensors", ".gguf"))


@functools.lru_cache(maxsize=16)
def hash_of(name, content):
    if is_large(name):
        return hashlib.sha256(content).hexdigest()
    return hashlib.sha1(b"blob %d\0" % len(content) + content).hexdigest()


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        hub, path = self.server.hub, unquote(self.path)
        host = "hub" if self.server is hub.servers[0] else "storage"
        hub.seen.append(request := Seen(host, self.command, path, dict(self.headers)))
        if (refusal := hub.refuse(request)) == HANG_UP:
            self.close_connection = True
        elif refusal:
            self.reply(*refusal)
        elif path.startswith(f"/api/models/{REPO}/revision/") and hub.lists_files:
            self.list_files(hub, path.rpartition("/revision/")[2])
        elif path.startswith(f"/{REPO}/resolve/"):
            self.resolve(hub, *path.removeprefix(f"/{REPO}/resolve/").split("/", 1))
        elif path.startswith("/stored/"):
            self.send_file(hub, *path.removeprefix("/stored/").split("/", 1))
        else:
            self.reply(401, {"X-Error-Code": "RepoNotFound"})

    do_HEAD = do_GET

    def list_files(self, hub, revision):
        commit = hub.refs.get(revision, revision)
        if commit not in hub.commits:
            return self.reply(404, {"X-Error-Code": "RevisionNotFound"})
        siblings = [{"rfilename": name} for name in hub.commits[commit]]
        self.reply(200, {}, json.dumps({"sha": commit, "siblings": siblings}).encode())

    def resolve(self, hub, revision, name):
        commit = hub.refs.get(revision, revision)
        if commit not in hub.commits:
            return self.reply(404, {"X-Error-Code": "RevisionNotFound"})
        if name not in hub.commits[commit]:
            return self.reply(404, {"X-Error-Code": "EntryNotFound", "X-Repo-Commit": commit})
        content, stored = hub.commits[commit][name], quote(f"/stored/{commit}/{name}")
        headers = {"X-Repo-Commit": commit, "X-Linked-ETag": f'"{hash_of(name, content)}"'}
        if is_large(name):
            headers |= {"X-Linked-Size": hub.claimed_size or len(content)}
            return self.reply(302, headers | {"Location": hub.url(1) + stored})
        self.reply(307, headers | {"Location": stored})

    def send_file(self, hub, commit, name):
        content = hub.commits[commit][name]
        status, headers = 200, {"ETag": '"opaque"'}
        if is_large(name) and hub.damages:
            content = content[:-1] + bytes([content[-1] ^ 1])
        if "Range" in self.headers and hub.knows_ranges:
            first, last = self.headers["Range"].removeprefix("bytes=").split("-")
            start, end = int(first), min(int(last or len(content)) + 1, len(content))
            end = min(end, start + hub.longest_reply)
            headers["Content-Range"] = f"bytes {start}-{end - 1}/{len(content)}"
            status, content = 206, content[start:end]
        cut = hub.cuts.pop(0) if is_large(name) and hub.cuts else None
        self.reply(status, headers, content, cut)

    def reply(self, status, headers, body=b"", cut=None):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            with contextlib.suppress(ConnectionError):  # the client has read enough
                self.wfile.write(body[:cut])
        self.close_connection = cut is not None

    def log_message(self, *_):
        pass


class FakeHub:
    def __init__(self):
        self.commits = {}
        self.refs = {}
        self.seen = []
        self.lists_files = True
        self.knows_ranges = True
        self.longest_reply = 1 << 60  # to a request for a range
        self.damages = False
        self.claimed_size = None
        self.cuts = []  # the next replies with a large file break off after these many bytes
        self.refuse = lambda request: None  # or a status and headers, or HANG_UP
        self.servers = [ThreadingHTTPServer(("127.0.0.1", 0), Handler) for _ in range(2)]
        for server in self.servers:
            server.hub = self
            threading.Thread(target=server.serve_forever, args=[0.01]).start()

    def url(self, server=0):
        host = ["127.0.0.1", "localhost"][server]
        return f"http://{host}:{self.servers[server].server_port}"

    def publish(self, files, branch="main"):
        commit = hashlib.sha1(b"%d" % len(self.commits)).hexdigest()
        self.commits[commit] = files
        self.refs[branch] = commit
        return commit

    def downloads(self):
        """The requests for files' contents."""
        return [r for r in self.seen if r.method == "GET" and r.path.startswith("/stored/")]

    def downloaded_names(self):
        return sorted(request.path.split("/", 3)[3] for request in self.downloads())

    def ranges_of(self, name):
        """The start and end of each request for a file's contents."""
        ranges = [r.headers["Range"] for r in self.downloads() if r.path.endswith(f"/{name}")]
        pairs = [text.removeprefix("bytes=").split("-") for text in ranges]
        return [(int(first), int(last) + 1) for first, last in pairs]

    def close(self):
        for server in self.servers:
            server.shutdown()
            server.server_close()

"""GitHub on loopback: its list of pull requests as the REST documentation describes it, and git over HTTP."""

import base64
import json
import re
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

REPOSITORY = "team/project"
TOKEN = "mock-token-of-the-job"
BASIC = base64.b64encode(f"x-access-token:{TOKEN}".encode()).decode()
# Enterprise Server's prefix. A link to another page names the repository by its id.
API = "/api/v3"
BY_NAME, BY_ID = f"{API}/repos/{REPOSITORY}/pulls", f"{API}/repositories/42/pulls"
OF_COMMIT = re.compile(f"{API}/repos/{REPOSITORY}/commits/([0-9a-f]+)/pulls")


class GitHub(ThreadingHTTPServer):
    """Serves the bare repository `origin` as a private one."""

    def __init__(self, origin, env):
        super().__init__(("127.0.0.1", 0), Handler)
        self.origin, self.env = origin, env
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.pulls = []
        # Replies to give first, each a status, a body and headers. None stands for the usual one.
        self.replies = []
        self.may_fetch = True
        self.listings, self.fetches = [], []
        # The address of a server that git is sent on to.
        self.moved_to = None
        # The Authorization header of each of git's requests, or None.
        self.credentials = []
        threading.Thread(target=self.serve_forever, args=[0.01], daemon=True).start()

    def stop(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def log_message(self, *_):
        pass

    def reply(self, status, body, headers):
        data = body if isinstance(body, bytes) else json.dumps(body, indent=2).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **headers}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def do_GET(self):
        url = urlsplit(self.path)
        if url.path.startswith(f"/{REPOSITORY}/"):
            self.reply(*self.git(url))
            return
        self.server.listings.append(self.path)
        given = self.server.replies.pop(0) if self.server.replies else None
        self.reply(*(given or self.page(url)))

    do_POST = do_GET

    def page(self, url):
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return 401, {"message": "Bad credentials"}, {}
        if match := OF_COMMIT.fullmatch(url.path):
            return 200, [pull for pull in self.server.pulls if match[1] in pull.get("commits", [])], {}
        if url.path not in (BY_NAME, BY_ID):
            return 404, {"message": "Not Found"}, {}
        query = dict(parse_qsl(url.query))
        pulls = [pull for pull in self.server.pulls if query.get("state", "open") in (pull["state"], "all")]
        pulls = [pull for pull in pulls if query.get("base") in (pull["base"]["ref"], None)]
        pulls.sort(key=lambda pull: pull["number"], reverse=query.get("direction") != "asc")
        size, page = min(int(query.get("per_page", 30)), 100), int(query.get("page", 1))
        last = -(-len(pulls) // size)
        pages = {}
        if page > 1:
            pages["prev"] = page - 1
        if page < last:
            pages.update(next=page + 1, last=last)
        if page > 1:
            pages["first"] = 1
        address = self.server.url + BY_ID
        links = [f'<{address}?{urlencode({**query, "page": at})}>; rel="{name}"' for name, at in pages.items()]
        return 200, pulls[(page - 1) * size : page * size], {"Link": ", ".join(links)} if links else {}

    def git(self, url):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.credentials.append(self.headers["Authorization"])
        if self.server.moved_to:
            return 302, b"", {"Location": self.server.moved_to + self.path}
        if self.headers["Authorization"] != f"Basic {BASIC}":
            return 401, b"", {"WWW-Authenticate": 'Basic realm="GitHub"'}
        if not self.server.may_fetch:
            return 403, b"", {}
        if b"command=fetch" in body:
            self.server.fetches.append(body.decode())
        env = {
            **self.server.env,
            "GIT_PROJECT_ROOT": str(self.server.origin),
            "GIT_HTTP_EXPORT_ALL": "1",
            "PATH_INFO": url.path.removeprefix(f"/{REPOSITORY}"),
            "QUERY_STRING": url.query,
            "REQUEST_METHOD": self.command,
            "CONTENT_TYPE": self.headers.get("Content-Type", ""),
            "HTTP_CONTENT_ENCODING": self.headers.get("Content-Encoding", ""),
            "GIT_PROTOCOL": self.headers.get("Git-Protocol", ""),
        }
        backend = ["git", "-c", "uploadpack.allowFilter=true", "http-backend"]
        output = subprocess.run(backend, input=body, env=env, capture_output=True, check=True).stdout
        head, data = output.split(b"\r\n\r\n", 1)
        return 200, data, dict(line.split(": ", 1) for line in head.decode().splitlines())

"""Runs the program as a server on a game whose archive has real members."""

import contextlib
import http.client
import json
import os
import re
import subprocess
import time
from urllib.parse import urlencode

from media import key_of, write_wad
from program import PROGRAM, ProgramTest

ARCHIVE = "game/data.wad.client"


class ServedTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.home = self.folder / "home"
        self.env = os.environ | {"XDG_DATA_HOME": str(self.home), "DISPLAY": "",
                                 "WAYLAND_DISPLAY": ""}

    def launch(self, *words):
        self.server = self.enterContext(subprocess.Popen(
            [PROGRAM, *words], env=self.env, text=True, stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL))
        self.addCleanup(self.server.kill)
        found = next(filter(None, (re.search(r"http://127.0.0.1:(\d+)/#token=(\S+)", line)
                                   for line in self.server.stdout)))
        self.address, self.port, self.token = found[0], int(found[1]), found[2]

    def serve(self, members, known=(), *words):
        write_wad(ARCHIVE, members)
        self.unhash("import", "g.db", ARCHIVE)
        self.unhash("learn", "g.db", "-", lines=known)
        self.launch("serve", "g.db", "--port", "0", "--effort", "1", "--threads", "1", *words)

    def fetch(self, route, body=None, code=200, token=None, **query):
        data = json.dumps(body) if isinstance(body, dict) else body
        with contextlib.closing(http.client.HTTPConnection("127.0.0.1", self.port)) as connection:
            connection.request("GET" if body is None else "POST",
                               f"/api/v1/{route}?{urlencode(query)}", data,
                               {"Authorization": f"Bearer {token or self.token}"})
            response = connection.getresponse()
            answer, self.headers = response.read(), response.headers
        self.assertEqual(response.status, code, answer[:300])
        return answer

    def ask(self, route, body=None, **query):
        return json.loads(self.fetch(route, body, **query))

    def until(self, route, is_done, **query):
        deadline = time.monotonic() + 180
        while not is_done(answer := self.ask(route, **query)):
            self.assertLess(time.monotonic(), deadline, answer)
            time.sleep(0.05)
        return answer

    def fresh(self, route, **query):
        return self.until(route, lambda answer: not (answer["stale"] or answer.get("indexing")),
                          **query)

    def idle(self):
        return self.until("work", lambda work: work["current"] is None)

    def match(self, name):
        return self.ask("lookup", q=key_of(name))["results"][0]

    def id_of(self, name):
        return self.match(name)["target"]

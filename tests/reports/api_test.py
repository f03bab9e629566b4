from urllib.parse import quote

from game import (FAMILY, HIDDEN, KNOWN, LEAD, LEAD_RIVAL, LEGACY, RECOVERED, SHIPS, TARGETS,
                  GameTest, hex_of, in_json)
from program import STOP


class ApiTest(GameTest):
    def setUp(self):
        super().setUp()
        self.serve()
        self.authorised = {"Authorization": f"Bearer {self.token}"}

    def found(self, path):
        return [hit["name"] for hit in self.request(path)["results"]]

    def test_looks_up_as_query_does(self):
        self.assertEqual(self.request(f"lookup?q=0x{hex_of(RECOVERED)}", None,
                                      self.authorised)["results"],
                         self.query(f"0x{hex_of(RECOVERED)}"))
        self.assertEqual(self.found("lookup?q=ui/caf%E9.png"), [in_json(LEGACY)])
        terms = [hex_of(name) for name in KNOWN] + ["nothing"]
        answers = self.request("lookup", {"queries": terms})["answers"]
        self.assertEqual([answer["query"] for answer in answers], terms)
        self.assertEqual([[hit["name"] for hit in answer["results"]] for answer in answers],
                         [[in_json(name)] for name in KNOWN] + [[]])

    def test_searches_in_pages(self):
        pages = [self.found(f"search?q=ships/*&status=known&limit=2&offset={offset}")
                 for offset in range(0, 8, 2)]
        self.assertEqual(sum(pages, []), sorted(SHIPS))
        self.assertEqual(self.request("search?limit=0")["total"], len(TARGETS))
        self.assertEqual(self.found("search?q=" + quote("[1]/BLUE")), [KNOWN[-1]])

    def test_reviews_the_likeliest_leads_first(self):
        queue = self.request("review")["results"]
        self.assertEqual([hit["rivals"][0]["name"] for hit in queue], FAMILY)
        lead, rival = self.request(f"target?id={queue[0]['target']}")["names"]
        self.assertEqual([member["name"] for member in lead["family_members"]], FAMILY)
        self.assertEqual((rival["name"], rival["family_size"]), (LEAD_RIVAL, 0))
        [name, _] = self.request(f"target?id={self.query(RECOVERED)[0]['target']}")["names"]
        self.assertEqual(name["sorted_neighbours"]["after"], [SHIPS[3], SHIPS[2]])
        self.assertEqual(name["sorted_neighbours"]["before"][-1], SHIPS[1])

    def test_a_change_needs_the_token(self):
        body = {"names": [LEAD], "family": True}
        for token in ["", "Bearer ", f"Bearer {self.token[:-1]}", f"Bearer {self.token}0"]:
            self.request("accept", body, {"Authorization": token}, status=401)
        self.request("accept", headers=self.authorised, status=405)
        self.assertEqual(self.status(LEAD), "candidate")
        changed = self.request("accept", body, self.authorised)["names"]
        self.assertEqual([change["name"] for change in changed], FAMILY)
        self.assertEqual(self.request("coverage")["known"], len(KNOWN + FAMILY))
        self.request("reject", {"names": [in_json(LEGACY)]}, self.authorised)
        self.assertEqual(self.status(in_json(LEGACY)), "rejected")

    def test_without_the_token_it_gives_no_folder_and_no_command_line(self):
        words = self.folder / "words.txt"
        words.write_text(HIDDEN[0])
        self.unhash("search", f"<@{words}>")
        self.hold_database()
        target = self.query(RECOVERED)[0]["target"]
        paths = ["search?limit=1000", "review", "queue", "lists", "suggestions",
                 "coverage", "progress", f"lookup?q={hex_of(HIDDEN[0])}", f"target?id={target}"]
        private = [self.folder.name, "/game/data", "<@"]
        with_token, without = (str([self.request(path, None, headers) for path in paths])
                               for headers in (self.authorised, None))
        self.assertEqual([text for text in private if text in with_token], private)
        self.assertEqual([text for text in private if text in without], [])
        self.assertIn("'known.txt'", without)

    def test_checks_host_and_origin(self):
        self.request("coverage", headers={"Host": "localhost:9", "Origin": "http://localhost:9"})
        for headers in [{"Host": "game.example"}, {"Origin": "http://game.example"},
                        {"Origin": "null"}, {"Origin": "http://127.0.0.1:9"}]:
            self.request("coverage", headers=headers, status=403)
            self.request("reject", {"names": [LEAD]}, headers | self.authorised, status=403)
        self.assertEqual(self.status(LEAD), "candidate")

    def test_says_what_is_wrong_with_a_request(self):
        for path, body, status, cause in [
                ("lookup", None, 400, "?q="), ("lookup?q=%4", None, 400, "hex digits"),
                ("search?limit=1001", None, 400, "1000"), ("search?state=x", None, 400, "'state'"),
                ("search?status=x", None, 400, "'x'"), ("target?id=999", None, 404, "999"),
                ("nothing", None, 404, "nothing"), ("lookup", b"{", 400, "not JSON"),
                ("lookup", b"[" * 100000, 400, "not JSON"), ("lookup", [], 400, "queries"),
                ("lookup", {"queries": [1]}, 400, "item 1"),
                ("lookup", {"queries": ["a"] * 10001}, 413, "10000"),
                ("lookup", b" " * (2**20 + 1), 413, "1048576"),
                ("lookup?q=" + "a" * 20000, None, 431, "16384"),
                ("accept", {"names": ["no/such.name"]}, 422, "no target"),
                ("accept", {"names": [LEAD], "famly": True}, 400, "unknown key")]:
            self.assertIn(cause, self.request(path, body, self.authorised, status)["error"])

    def test_reads_during_a_run_and_explains_why_it_cannot_write(self):
        writer = self.hold_database()
        self.assertIn("learn", self.request("progress")["writer"])
        self.assertEqual(self.found(f"lookup?q={hex_of(RECOVERED)}"), [RECOVERED])
        refusal = self.request("accept", {"names": [LEAD]}, self.authorised, status=409)
        self.assertIn("unhash learn", refusal["error"])
        writer.communicate(HIDDEN[0].encode())
        self.assertEqual(self.found(f"lookup?q={hex_of(HIDDEN[0])}"), [HIDDEN[0]])
        self.request("accept", {"names": [LEAD]}, self.authorised)

    def test_reports_the_progress_of_a_run(self):
        self.sql("UPDATE runs SET outcome = NULL, share_done = 0.25 WHERE id = ?", self.run_id)
        run = self.request("progress")["run"]
        self.assertEqual((run["share_done"], run["found"], run["strategies"][0]["strategy"]),
                         (0.25, 1, "swap"))

    def test_refuses_a_port_in_use_and_stops_on_a_signal(self):
        self.unhash("serve", "--port", str(self.port), code=2)
        self.assertIn("in use", self.errors)
        self.server.send_signal(STOP)
        self.assertEqual(self.server.wait(), 0)

    def test_pages_of_everything_are_those_of_the_command(self):
        self.load("js5", [hex_of(f"n{n}") for n in range(300)], [f"n{n}" for n in range(200)])
        for status in ("", "known", "candidate,unnamed"):
            every = [(hit["target"], hit["name"]) for hit in self.query(
                "--status", status or "known,recovered,unnamed")]
            for offset in (0, 7, 205, len(every) - 2, 2**63 - 1):
                page = self.request(f"search?status={status}&offset={offset}&limit=9")
                self.assertEqual(page["total"], len(every))
                self.assertEqual([(hit["target"], hit["name"]) for hit in page["results"]],
                                 every[offset:offset + 9])

    def test_the_first_page_follows_every_change(self):
        def check():
            every = self.names("--status", "known,recovered,unnamed")
            for offset in (0, 4990):
                page = self.request(f"search?offset={offset}&limit=20")
                self.assertEqual((page["total"], [hit["name"] for hit in page["results"]]),
                                 (len(every), every[offset:offset + 20]))

        names = [f"b{n}" for n in range(6000)]
        self.load("js5", map(hex_of, names + ["a"]), names)
        self.unhash("reject", "b0")
        self.serve()
        for step in (["undo"], ["accept", "a"], ["reject", "b1", "b10"], ["undo"]):
            self.unhash(*step)
            check()

    def test_a_search_runs_until_it_is_stopped(self):
        token = self.authorised
        for route in ("run", "stop", "undo"):
            self.request(route, {}, status=401)
        for pattern in ("[a", f"<@{self.folder / 'known.txt'}>"):
            self.request("run", {"pattern": pattern}, token, 422)
        self.request("run", {"pattern": "?l{20}"}, token)
        verdict = self.request("reject", {"names": [LEAD]}, token)
        self.assertEqual(self.status(LEAD), "rejected")
        for route, body in (("run", {"pattern": "a"}), ("undo", {}),
                            ("undo", {"run": self.request("progress")["run"]["id"]})):
            self.request(route, body, token, 409)
        self.request("undo", {"run": verdict["run"]}, token)
        self.assertEqual(self.status(LEAD), "candidate")
        self.assertTrue(self.request("run")["search"]["running"])
        search = self.request("stop", {}, token)["search"]
        self.assertEqual((search["running"], search["error"]), (False, None))
        self.assertEqual(self.request("undo", {}, token)["run"], search["run"])

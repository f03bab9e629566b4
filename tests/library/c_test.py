"""What a caller in C can get wrong and the Python module cannot, tried through ctypes."""

import ctypes
import re
from pathlib import Path

from scratch_game import ENDLESS, GameTest
from unhash._native import Listener, Source, library

USAGE_ERROR, CANCELLED = 2, 130


class CTest(GameTest):
    def setUp(self):
        super().setUp()
        self.add_targets(["a.png"], "riot-wad")
        self.handle = ctypes.c_void_p()
        self.assertEqual(library.unhash_open(b"g.db", b'{"device": "cpu"}', self.handle), 0)
        self.addCleanup(library.unhash_close, self.handle)

    def assert_refused(self, status, words):
        self.assertEqual(status, USAGE_ERROR)
        self.assertIn(words, library.unhash_reply().decode())

    def test_the_library_has_each_function_of_its_header(self):
        header = (Path(__file__).parents[2] / "library/unhash.h").read_text()
        functions = re.findall(r"^UNHASH_API .* (unhash_\w+)\(", header, re.M)
        self.assertGreater(len(functions), 15)
        self.assertEqual([name for name in functions if not hasattr(library, name)], [])

    def test_null_is_refused(self):
        self.assert_refused(library.unhash_recover(None, None), "`game` is NULL")
        self.assert_refused(library.unhash_learn(self.handle, None, None), "`names` is NULL")
        self.assert_refused(library.unhash_look_up(self.handle, None, 1, None), "`keys` is NULL")
        self.assert_refused(library.unhash_guess(self.handle, Source(), None, None), "`next`")
        self.assertEqual(library.unhash_look_up(self.handle, None, 0, None), 0)

    def test_options_are_checked(self):
        for options, words in ((b"", "not a JSON object"), (b"[1]", "not a JSON object"),
                               (b'{"effort": 1', "not a JSON object"),
                               (b'{"under": "\xff"}', "in UTF-8"),
                               (b'{"efort": 1}', "unknown option 'efort': this call takes effort"),
                               (b'{"effort": "1"}', "a whole number"),
                               (b'{"effort": -1}', "a whole number"),
                               (b'{"hints": [1]}', "a list of texts")):
            self.assert_refused(library.unhash_recover(self.handle, options), words)

    def test_a_callback_may_read_and_cancel_but_not_write(self):
        @Listener
        def listener(*_):
            statuses.add((library.unhash_accept(self.handle, b"a.png", None),
                          library.unhash_export(self.handle, None)))
            library.unhash_cancel(self.handle)

        statuses = set()
        library.unhash_listen(self.handle, listener, None)
        self.assertEqual(library.unhash_search(self.handle, ENDLESS.encode(), None), 0)
        self.assertIn(b'"outcome":"interrupted"', library.unhash_reply())
        self.assertEqual(statuses, {(USAGE_ERROR, 0)})

    def test_cancelling_affects_no_later_call(self):
        library.unhash_cancel(self.handle)
        self.assertEqual(library.unhash_accept(self.handle, b"a.png", None), 0)
        self.assertEqual(library.unhash_guess(self.handle, Source(lambda *_: -1), None, None),
                         CANCELLED)

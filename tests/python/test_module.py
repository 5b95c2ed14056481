"""The installed module. Its folder has the files that tests/install/python.test.js lays out."""

import gzip
import json
import os
import pathlib
import pickle
import shutil
import sys
import types
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

import tunedb

CUBE = "gemm f16 m=1024 n=1024 k=1024"


class Calls(unittest.TestCase):
    def test_an_error_has_its_kind_and_place(self):
        with self.assertRaises(tunedb.TunedbError) as caught:
            tunedb.pick_all([CUBE, "gemm f16 m=many"], gpu="h200")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.kind, error.line), ("input", 2))
        self.assertTrue(str(error).endswith(f":2: {error.reason}"))

    def test_mistakes_are_errors(self):
        for call in (
            lambda: tunedb.pick(CUBE),
            lambda: tunedb.pick(CUBE, gpu="h200", colour=True),
            lambda: tunedb.pick(None, gpu="h200"),
            lambda: tunedb.pick("a\0b", gpu="h200"),
            lambda: tunedb.pick("-t f16 -m 1 -n 1 -k 1", gpu="h200"),
            lambda: tunedb.audit("missing.log", gpu="h200"),
            lambda: tunedb.Database("missing.tdb"),
            lambda: tunedb.Database("installed"),
        ):
            self.assertRaises(tunedb.TunedbError, call)

    def test_what_is_skipped_is_a_warning_of_the_caller(self):
        with warnings.catch_warnings(record=True) as caught:
            warnings.simplefilter("always")
            tunedb.audit(pathlib.Path("cut.log"), db=["blas", "gfx942.inc"], gpu="mi300x")
            tunedb.Database()
        self.assertRegex("\n".join(str(each.message) for each in caught), "(?s)1 skipped.*bundled")
        self.assertEqual(
            {(each.category, each.filename) for each in caught}, {(tunedb.TunedbWarning, __file__)}
        )

    def test_a_failed_check_is_a_status(self):
        self.assertEqual(tunedb.diff("blas", "scoped.yaml", fail_on="any").exit_status, 1)
        self.assertEqual(tunedb.diff("blas", "blas", fail_on=["any", "slower"]).exit_status, 0)

    def test_a_notebook_gets_a_table_with_text_as_text(self):
        pathlib.Path("<b>.yaml").write_text("- {MinimumRequiredVersion: 4.33.0}\n- [")
        page = tunedb.check("<b>.yaml", "blas")._repr_html_()
        self.assertIn("<th>severity</th>", page)
        self.assertIn("<td>&lt;b&gt;.yaml</td>", page)
        self.assertIn("<td>table</td>", tunedb.pick(CUBE, gpu="h200")._repr_html_())

    def test_a_database_serves_threads_and_outlives_its_file(self):
        copy = shutil.copy(
            pathlib.Path(tunedb.__file__).parent / "_native/share/tunedb/bundled.tdb", "."
        )
        problems = [f"gemm f16 m={size} n=512 k=512" for size in range(1, 200)]
        with tunedb.Database(copy) as database, ThreadPoolExecutor(4) as pool:
            pathlib.Path(copy).write_bytes(b"")
            answers = list(pool.map(lambda each: database.pick(each, gpu="h200"), problems))
        self.assertEqual(answers, tunedb.pick_all(problems, gpu="h200"))
        self.assertRaisesRegex(tunedb.TunedbError, "closed", database.pick, CUBE, gpu="h200")


class Recording(unittest.TestCase):
    def test_without_pytorch_it_says_so(self):
        with self.assertRaisesRegex(tunedb.TunedbError, "needs PyTorch"), tunedb.record("a.json"):
            self.fail("the block ran")

    def test_a_failed_block_leaves_the_earlier_trace(self):
        profile = mock.MagicMock()
        profile.return_value.__exit__.return_value = False
        profile.return_value.__enter__.return_value.export_chrome_trace = lambda path: pathlib.Path(
            path
        ).write_bytes(gzip.compress(b"{}"))
        torch = types.SimpleNamespace(cuda=mock.Mock(), profiler=mock.Mock(profile=profile))
        with mock.patch.dict(sys.modules, torch=torch):
            with tunedb.record("traces/run.json.gz"):
                pass
            with self.assertRaises(KeyError), tunedb.record("traces/run.json.gz"):
                raise KeyError
        self.assertEqual(os.listdir("traces"), ["run.json.gz"])
        self.assertEqual(
            json.loads(gzip.decompress(pathlib.Path("traces/run.json.gz").read_bytes())), {}
        )


if __name__ == "__main__":
    unittest.main()

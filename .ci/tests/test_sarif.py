"""SARIF against the 2.1.0 schema, and against what GitHub's code scanning asks beyond it."""

import json
import re
import subprocess
from pathlib import Path
from urllib.parse import unquote

import jsonschema
from scratch import FIRST, ROOT, Scratch, record


def schema():
    about = subprocess.check_output(["rustc", "-vV"], cwd=ROOT, text=True)
    host = re.search(r"^host: (.+)$", about, re.MULTILINE)[1]
    command = ["cargo", "metadata", "--locked", "--format-version=1", f"--filter-platform={host}"]
    packages = json.loads(subprocess.check_output(command, cwd=ROOT))["packages"]
    manifest = next(package["manifest_path"] for package in packages if package["name"] == "serde-sarif")
    return json.loads((Path(manifest).parent / "src/schema.json").read_text(encoding="utf-8"))


class Sarif(Scratch):
    @classmethod
    def setUpClass(cls):
        cls.validator = jsonschema.Draft7Validator(schema())

    def results(self, *flags, status):
        path = self.dir / "out.sarif"
        self.call("adrgate", "check", "--sarif", path, *flags, status=status)
        log = json.loads(path.read_text(encoding="utf-8"))
        self.validator.validate(log)
        self.assertEqual(log["version"], "2.1.0")
        self.assertTrue(log["$schema"])
        (run,) = log["runs"]
        self.assertIn(run["columnKind"], ["unicodeCodePoints", "utf16CodeUnits"])
        self.assertEqual(run["tool"]["driver"]["name"], "adrgate")
        rules = run["tool"]["driver"]["rules"]
        self.assertTrue(rules)
        for rule in rules:
            self.check_rule(rule)
        for result in run["results"]:
            self.assertEqual(rules[result["ruleIndex"]]["id"], result["ruleId"])
            self.check_result(result)
        fingerprints = [json.dumps(result["partialFingerprints"]) for result in run["results"]]
        self.assertEqual(len(fingerprints), len(set(fingerprints)))
        return run["results"]

    def check_rule(self, rule):
        self.assertTrue(rule["id"] and rule["help"]["text"], rule)
        self.assertLessEqual(len(rule["name"]), 255)
        for key in ["shortDescription", "fullDescription"]:
            self.assertIn(len(rule[key]["text"]), range(1, 1025), rule["id"])
        self.assertLessEqual(len(rule["properties"]["tags"]), 10)
        self.assertNotIn("security-severity", rule["properties"])

    def check_result(self, result):
        message = result["message"]["text"]
        self.assertTrue(message and result["locations"] and result["partialFingerprints"], result)
        self.assertNotRegex(message.replace("{{", "").replace("}}", ""), "[{}]")
        # upload-sarif computes this one, and warns if it is given another value.
        self.assertNotIn("primaryLocationLineHash", result["partialFingerprints"])
        related = result.get("relatedLocations", [])
        for location in related:
            self.assertIn(f"]({location['id']})", message)
        for location in result["locations"] + related:
            uri = location["physicalLocation"]["artifactLocation"]["uri"]
            self.assertRegex(uri, r"^(?![./])([A-Za-z0-9/_.~-]|%[0-9A-F]{2})+$")
            self.assertTrue(self.git("log", "--oneline", "--", f":(literal){unquote(uri)}"), uri)
            region = location["physicalLocation"]["region"]
            start, end = ((region[f"{edge}Line"], region[f"{edge}Column"]) for edge in ["start", "end"])
            self.assertTrue((1, 1) <= start <= end, region)

    def test_a_clean_log(self):
        self.assertEqual(self.results(status=0), [])

    def test_findings_with_related_locations_and_fixes(self):
        self.commit(
            {
                "docs/adr/0002-café 100%.md": record("Clash", "See [{it}](no{such}.md)."),
                "docs/adr/0003-misnumbered.md": record("7. Misnumbered", status="acepted"),
                "docs/adr/0004-empty.md": "",
            }
        )
        results = self.results(status=1)
        self.assertTrue(any(result.get("relatedLocations") for result in results))
        self.assertTrue(any(result.get("fixes") for result in results))
        self.assertIn("caf%C3%A9%20100%25.md", json.dumps(results))

    def test_a_change_keeps_old_findings_so_that_their_alerts_stay_open(self):
        base = self.commit({"docs/adr/0003-third.md": record("Third", "See [it](gone.md).")})
        self.commit({FIRST: None})
        states = {result["ruleId"]: result["baselineState"] for result in self.results("--base", base, status=1)}
        self.assertEqual((states["broken-link"], states["record-removed"]), ("unchanged", "new"))

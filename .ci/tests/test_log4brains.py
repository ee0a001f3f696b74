"""log4brains reads back what the commands write into one of its logs."""

import json

from scratch import FIRST, Scratch

READ = """
require("@log4brains/core").Log4brains.create(".").searchAdrs().then((records) => {
  console.log(JSON.stringify(records.map((it) => [it.title, it.status, it.supersededBy])));
});
"""
TEMPLATE = "# [title]\n\n- Status: [draft | accepted] <!-- optional -->\n- Date: [YYYY-MM-DD] <!-- optional -->\n"
BODY = "\n## Context\n\nIt is needed.\n\n## Decision\n\nWe do it.\n"


class Log4brains(Scratch):
    def test_each_state_is_read_back(self) -> None:
        files = {
            FIRST: None,
            "docs/adr/0002-second.md": None,
            ".log4brains.yml": "project:\n  name: shop\n  tz: Europe/Paris\n  adrFolder: ./docs/adr\n",
            "docs/adr/template.md": TEMPLATE + BODY,
        }
        for day, title in enumerate(["Old", "Gone", "Kept"], 1):
            header = f"# {title}\n\n- Status: accepted\n- Date: 2024-03-0{day}\n"
            files[f"docs/adr/2024030{day}-{title.lower()}.md"] = header + BODY
        self.commit(files)
        filled = ["--context", "It is slow.", "--decision", "We cache.", "--date", "2024-06-01"]
        self.call("adrgate", "new", "Next", "--supersedes", "old", *filled)
        self.call("adrgate", "accept", "next")
        self.call("adrgate", "new", "Refused", *filled)
        self.call("adrgate", "reject", "refused", "--reason", "Too early.")
        self.call("adrgate", "new", "Open", *filled)
        self.call("adrgate", "deprecate", "gone")
        read = json.loads(self.call("node", "--no-warnings", "--eval", READ).splitlines()[-1])
        self.assertCountEqual(
            read,
            [
                ["Old", "superseded", "20240601-next"],
                ["Gone", "deprecated", None],
                ["Kept", "accepted", None],
                ["Next", "accepted", None],
                ["Refused", "rejected", None],
                ["Open", "proposed", None],
            ],
        )

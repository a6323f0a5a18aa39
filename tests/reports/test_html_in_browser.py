"""The page as headless Chromium lays it out, wide and narrow."""

import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from checker.reports.html import html_report
from checker.reports.html.graph import MARKS
from tests.sample_reports import every_status

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="chromium is not on PATH")

FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
HOSTILE = (
    "</title></style></pre></svg><script>document.title='x'</script>\"'><marquee onstart=x>"
    "<!-- &amp; {{ 7 * 7 }} ]]>"
)


def inspected(folder, text):
    """In frames, because the page's own policy lets no script run in it."""
    script = Path(__file__).with_name("inspect_page.js").read_text(encoding="utf-8")
    frames = [f'<iframe width={w} srcdoc="{html.escape(text)}"></iframe>' for w in (1280, 360)]
    file = folder / "frames.html"
    file.write_text(f"<meta charset=utf-8><script>{script}</script>{''.join(frames)}", "utf-8")
    command = [CHROMIUM, *FLAGS, f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    dom = subprocess.run([*command, file.as_uri()], capture_output=True, check=True, timeout=300)
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dom.stdout.decode(), re.S)[1]))


def test_the_page_of_all_claims(everything, tmp_path):
    text = html_report(everything)
    assert len(text.encode()) < 5_000_000
    for found in inspected(tmp_path, text):
        verdicts = everything.verdicts
        assert found["claims"] == {v.id: f"{MARKS[v.status]} {v.status}" for v in verdicts}
        for verdict in verdicts:
            if verdict.depends_on:
                assert found["nodes"][f"#claim-{verdict.id}"] == MARKS[verdict.status]
        assert (found["overflow"], found["overlaps"], found["spilled"]) == (0, 0, 0)
        assert found["deadLinks"] == []
        assert all(address.startswith(("#", "data:")) for address in found["addresses"])
        assert set(found["images"]) == {True}
        assert "bel.claim-24.choice-of-k" in found["drawnErrata"]
        assert found["queries"] > found["visibleQueries"] == 0


@pytest.mark.parametrize("part", ["page", "notebook"])
def test_a_users_text_stays_text(part, tmp_path):
    report = every_status(f"{HOSTILE}\x00\u202e\ud800 {'long' * 60}")
    shown = [report, *report.verdicts, report.gadgets[0].gadget]
    text = html_report(report) if part == "page" else "".join(x._repr_html_() for x in shown)
    assert not {"\x00", "\u202e", "\ud800"} & set(text)
    for found in inspected(tmp_path, text):
        assert found["text"].count(HOSTILE) > 25
        assert not {"script", "marquee"} & set(found["tags"])
        assert not any(name.startswith("on") for name in found["attributes"])
        assert found["overflow"] == 0

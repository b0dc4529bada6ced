"""What a second run of the same command finds."""

import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.web import marked_cards
from tests.web.browsing import serving


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGHUP")
def test_the_saved_copy_and_the_unsaved_edits_outlast_the_terminal(visit, tmp_path):
    command = ("tic-tac-toe", "--dir", "work")
    answers = {"tic-tac-toe": "Restore", "later": "Cancel", "unwanted": "Delete them"}
    (tmp_path / "work").mkdir()
    for name in ("later", "unwanted"):
        marked_cards.write(tmp_path / "work" / name).write_text(marked_cards.GAME.replace("Marked", name), "utf-8")
    with serving(tmp_path, *command, stop=signal.SIGHUP) as address:
        you = visit(address)
        you.tab("Rules", "Files")
        you.append_text("round_cap: 50\n")
        you.press("Save as variant")
        you.confirm("Save", "capped")
        expect(you.page.locator(".cm-content")).not_to_contain_text("round_cap")
        for ruleset in answers:
            if ruleset != "tic-tac-toe":  # The copy of that one is open already.
                you.open_ruleset(ruleset)
            expect(you.page.locator(".chooser")).to_contain_text(re.compile(ruleset.replace("-", "."), re.IGNORECASE))
            you.sees_status("No errors")
            you.append_text(f"# Unsaved in {ruleset}.\n")
            expect(you.page.locator(".status")).to_contain_text("unsaved edits")
    you.close()  # Or it goes on calling the server that has stopped.

    with serving(tmp_path, *command) as address:
        you = visit(address)
        for _ in answers:
            question = you.page.get_by_role("dialog").locator(".dialog-title").inner_text()
            dialog = you.page.get_by_role("dialog").filter(has_text=question)
            dialog.get_by_role("button", name=answers[question.split()[4].rstrip("?").lower()]).click()
            expect(dialog).to_have_count(0)
        you.tab("Rules")
        you.press("Save")
        you.sees_status("No errors")
        you.pick("Variants in use", "capped")
    assert {path.name for path in (tmp_path / "work").iterdir()} == set(answers)
    assert (tmp_path / "work/tic-tac-toe/game.yaml").read_text("utf-8").endswith("# Unsaved in tic-tac-toe.\n")
    assert [path.parent.name for path in tmp_path.rglob(".rescue.json")] == ["later"]

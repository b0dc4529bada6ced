"""Follows docs/tutorial.md from top to bottom."""

from pathlib import Path

from tests.docs.pages import blocks, commands, run


def patch(file, diff):
    lines = diff.splitlines(keepends=True)
    old, new = ("".join(line[1:] for line in lines if line[0] != skipped) for skipped in "+-")
    text = file.read_text("utf-8")
    assert text.count(old) == 1
    file.write_text(text.replace(old, new), "utf-8")


def test_every_step_does_what_the_page_says():
    for language, text in blocks("docs/tutorial.md"):
        if language == "diff":
            patch(Path("hunt/game.yaml"), text)
        elif language == "yaml":
            Path(text.splitlines()[0].removeprefix("# ")).write_text(text, "utf-8")
        for arguments in commands(text):
            result = run(arguments)
            if language == "console":
                assert text.split("\n", 1)[1] in result.output.replace("\\", "/")
            elif arguments[0] == "tune":  # So few games may not show that the goal is met.
                assert Path(arguments[-1]).is_file(), result.output
            else:
                assert result.exit_code == 0, (arguments, result.output)

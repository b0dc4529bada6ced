from tests.cli.running import run, write_ruleset


def test_errors_come_first_and_a_notice_counts_what_github_will_not_show(tmp_path):
    unused = "".join(f"  spare_{number}: 1\n" for number in range(11))
    unknown = "".join(f"    points_{number}: missing_{number}\n" for number in range(13))
    write_ruleset(tmp_path / "a", {"game.yaml": f"definitions:\n{unused}"})
    write_ruleset(tmp_path / "b", {"game.yaml": f"scoring:\n  categories:\n{unknown}"})
    lines = run("validate", tmp_path, "--format", "github").stdout.splitlines()
    assert [line.split(":")[2].split()[0] for line in lines] == ["error"] * 13 + ["warning"] * 11 + ["notice"]
    assert lines[-1].endswith("3 more errors and 1 more warning.")

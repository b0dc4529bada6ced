from click.testing import CliRunner

from tablerules.cli.main import main


def test_packaging_without_npm_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, ["lsp", "--package-vscode"])
    assert result.exit_code == 1 and "Install Node.js" in result.stderr
    assert list(tmp_path.iterdir()) == []

# GitHub runs this only from the top of a repository. If the game lives in a subfolder, move .github up there:
# `.` below finds every ruleset in the repository.
name: Rules
on: [push, pull_request]

permissions:
  contents: read

env:
  # FILL THIS IN with where pip can get tablerules: git+URL@TAG of your copy, or the path of a wheel in this repository.
  TABLERULES_SOURCE: ""
  # The folder of the game that pull requests are compared in.
  GAME_FOLDER: "."

jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install tablerules
        run: |
          if [ -z "$TABLERULES_SOURCE" ]; then
            echo "::error::Fill in TABLERULES_SOURCE in .github/workflows/rules.yml"
            exit 1
          fi
          python -m pip install "$TABLERULES_SOURCE"
      - name: Validate
        run: tablerules validate . --strict --format github
      - name: Run the scenarios
        run: tablerules test . --fail-under 95 --format github
      - name: Playtest
        run: tablerules playtest . --format github

  # Bots play the rules before and after a pull request, and its summary says what changed. This fails no check.
  compare:
    if: github.event_name == 'pull_request'
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 2  # GitHub checks out a merge, whose first parent is the branch that the request is for.
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Install tablerules
        run: python -m pip install "$TABLERULES_SOURCE"
      - name: Say what the edits do
        continue-on-error: true  # The earlier rules may be missing or broken.
        run: tablerules compare "$GAME_FOLDER" --base-rev HEAD^1 --format markdown >> "$GITHUB_STEP_SUMMARY"

"""YAML as people write it: each slip gives one message, on the right spot, that shows the fix."""

import pytest

from tests.source.folders import data, game, marked, only, read, words

ACTION = "actions:\n  go:\n    "

# The slip, the code, the text that the message points at, and words that it must hold.
SLIPS = [
    (
        "setup:\n  - {choose: c, from: Card, where: fits(a, b)}",
        "comma-split",
        "fits(a",
        "- choose: c\n  from: Card\n  where: fits(a, b)",
    ),
    ("scoring:\n  rank_by: [max(a, b)]", "comma-split", "max(a", "rank_by:\n  - max(a, b)"),
    ("actions:\n  go: {text: Wait, then go}", "comma-split", "then go", "quotes"),
    ("actions:\n  go: {when: dice[1] > 2}", "needs-quotes", "[1]", "when: dice[1] > 2"),
    ("actions:\n  go: {text: Take {card}}", "needs-quotes", "{card}", "text: Take {card}"),
    (ACTION + "when: ! done", "yaml-tag", "! done", "write `not done`"),
    (ACTION + "when: !done and x", "yaml-tag", "!done", "write `not done and x`"),
    (ACTION + "when: !done", "yaml-tag", "!done", "write `not done`"),
    (ACTION + "when: !(a or b)", "yaml-tag", "!(a", "write `not (a or b)`"),
    (ACTION + "when: != 3", "yaml-tag", "!=", "both sides"),
    (ACTION + "when: !!python/object:os.system {}", "yaml-tag", "!!", "delete the tag"),
    (ACTION + "when: >3", "yaml-block", ">3", "start of a block"),
    (ACTION + "when: >= 3", "yaml-block", ">=", "both sides"),
    (ACTION + "when: > 3", "yaml-block", "> 3", "both sides"),
    (ACTION + "when: #cards > 3", "yaml-comment", "#cards", "starts a comment"),
    ("display:\n  colours:\n    red: #ff0000", "yaml-comment", "#ff", 'red: "#ff0000"'),
    (ACTION + "when:", "empty-value", "when", "has no value"),
    ("setup:\n  -\n  - shuffle deck", "empty-value", "", "empty"),
    (ACTION + "text: Apollo 11: Moon landing", "needs-quotes", ": Moon", 'text: "Apollo 11: Moon landing"'),
    (ACTION + "text: {card} is taken", "needs-quotes", "{card}", 'text: "{card} is taken"'),
    (ACTION + "text: {card}", "needs-quotes", "{card}", 'text: "{card}"'),
    (ACTION + "text: @home", "needs-quotes", "@home", 'text: "@home"'),
    (ACTION + "when: 'Moon landing' in me.hand", "needs-quotes", "'Moon", "when: \"'Moon landing' in me.hand\""),
    (ACTION + "when: [a, b] == c", "needs-quotes", "[a", 'when: "[a, b] == c"'),
    (ACTION + "text: *bold", "yaml-alias", "*bold", "quotes"),
    (ACTION + 'text: "Never closed', "yaml-syntax", '"Never', "never closed"),
    (ACTION + 'text: "C:\\games"', "yaml-syntax", "\\games", "backslash"),
    (ACTION + "tags: [a, b", "yaml-syntax", "[a", "not closed"),
    ("resources:\n  gold: {start:2}", "missing-space", "start:2", "gold: {start: 2}"),
    (ACTION + "cost: {gold:2}", "missing-space", "gold:2", "cost: {gold: 2}"),
    (ACTION + "cost: {gold: 2}", "wrong-shape", "cost", "2 gold"),
    (ACTION + "cost:2", "wrong-shape", "cost:2", "`cost: 2`"),
    (ACTION + "text: Go\n    cost:2\n    do: []", "missing-space", "cost:2", "`cost: 2`"),
    (ACTION + "cost:2\n    do: []", "missing-space", "cost:2", "`cost: 2`"),
    ("setup:\n  - pay {water: 2}", "braces-in-step", "pay", "`- pay 2 water`"),
    ("setup:\n  - pay {water: 2, gold: 1}", "braces-in-step", "", "`- pay 2 water + 1 gold`"),
    (ACTION + "do: pay {water: 2}", "braces-in-step", "", "`do: pay 2 water`"),
    ("setup:\n  shuffle deck\n  draw 1 from deck to pile", "merged-steps", "draw 1", "`- `"),
    ("setup:\n  - shuffle deck\n    draw 1 from deck to pile", "merged-steps", "draw 1", "`- `"),
    ("procedures:\n  begin:\n    deal(2)\n    tidy_up", "merged-steps", "tidy_up", "`- `"),
    ("setup:\n  - shuffle deck\n    - gain 1 gold", "merged-steps", "- gain", "indented too far"),
    (ACTION + "when:\n      - a > 1\n       - b", "merged-steps", "- b", "indented too far"),
    ("setup:\n  - if: a\n    then: stop\n    say: Hello", "merged-steps", "say", "`- say:`"),
    ("setup:\n  - shuffle deck\n  -gain 1 gold", "missing-space", "-gain", "`- gain 1 gold`"),
    (ACTION + "text: Go\n     cost: 1 gold", "bad-indent", "cost", "line it up"),
    (ACTION + "text: Go\n   cost: 1 gold", "bad-indent", "cost", "line it up"),
    (ACTION + "cost: 1 gold\n    text: Go\n    cost: 2 gold", "duplicate-key", "cost: 2", "lines 3 and 5"),
    ("actions:\n\tgo: {}", "tab", "\t", "tab"),
    ("setup:\n  - gian: 1", "unknown-key", "gian", "did you mean `gain`"),
    ("setup:\n  - shuffle: deck", "unknown-key", "shuffle", "`shuffle deck`"),
    ("setup:\n  - chose: card\n    from: deck", "unknown-key", "chose", "did you mean `choose`"),
    ("setup:\n  - choose: card\n    form: deck", "unknown-key", "form", "did you mean `from`"),
    ("setup:\n  - choose: card", "missing-key", "choose", "needs `from`"),
    ("Actions: {}", "unknown-key", "Actions", "did you mean `actions`"),
    ("table:\n  deck: {holds: Card}", "missing-key", "deck", "needs `seen_by`"),
    ("table:\n  deck: {holds: Card, type: int, seen_by: nobody}", "conflicting-keys", "type", "`holds`"),
    ("table:\n  draw pile: {type: int}", "bad-name", "draw pile", "`draw_pile`"),
    ("actions:\n  - go: {}", "wrong-shape", "actions", "no `-`"),
    ("enums:\n  Suit: clubs, hearts", "wrong-shape", "clubs", "`[clubs, hearts]`"),
    ("setup:\n  - {one_of: go, auto: yes}", "wrong-shape", "yes", "`true` or `false`"),
    ("components:\n  Card:\n    items: [{count: 2.5}]", "bad-value", "2.5", "whole number"),
    ("components:\n  Card:\n    items: [{count: -1}]", "bad-value", "-1", "at least 0"),
    ("components:\n  Cell:\n    board: {shape: gird}", "bad-value", "gird", "did you mean `grid`"),
    ("```yaml", "yaml-syntax", "```", "Markdown fence"),
    ("table:\n  pot:\n    type: int\n    per:", "empty-value", "per", "has no value"),
    ("text: a\n---", "yaml-syntax", "format", "second YAML document"),
    ("<<<<<<< ours\ntext: a\n=======\ntext: b\n>>>>>>> theirs", "yaml-syntax", "<<<", "merge conflict"),
]


@pytest.mark.parametrize(("slip", "code", "spot", "advice"), SLIPS, ids=[slip[0][-40:] for slip in SLIPS])
@pytest.mark.parametrize("padding", [0, 60_000], ids=["small", "large"])
def test_a_slip_gets_one_helpful_error(tmp_path, slip, code, spot, advice, padding):
    found = only(tmp_path, {"game.yaml": game(slip) + "#" * padding})
    assert (found.severity, found.code) == ("error", code), found
    assert marked(found).startswith(spot)
    assert advice in words(found)


def test_a_hash_that_cuts_a_text_is_a_warning(tmp_path):
    found = only(tmp_path, {"game.yaml": game("text: Take card #3")})
    assert (found.severity, found.code, marked(found)) == ("warning", "cut-text", "#3")
    assert 'text: "Take card #3"' in found.help


@pytest.mark.parametrize(
    "sections",
    [
        "text: Take a card  # 3 at most",
        'text: "Take card #3"',
        "text: Wait a turn, or\n  move on and\n  draw again",
        "setup:\n  - gain 1 gold #as printed",
        "setup:\n  - move first(c in deck where c.rank > 2)\n    to pile",
        "setup:\n  - let n = count(deck) -\n    spare",
        "setup:\n  - let n = max(count(deck)\n    - 1, 0)",
        "definitions:\n  net: income\n    - upkeep",
        "actions:\n  go: {text: Which one?, cost: 2 gold}",
        "actions:\n  go: {when: count(deck) > 0, do: [stop]}",
        "definitions:\n  größe(karte): 1",
    ],
)
def test_what_only_looks_like_a_slip_is_accepted(tmp_path, sections):
    assert data(tmp_path, {"game.yaml": game(sections)})["name"] == "Test"


def test_all_mistakes_are_reported_in_one_run(tmp_path):
    sections = """
        actions:
          a: {txet: Go}
          b:
            when: !done
          c: {when: f(a, b)}
          d:
            do:
              - gian: 1
    """
    source, found = read(tmp_path, {"game.yaml": game(sections)})
    assert [(each.position.line, each.code) for each in found] == [
        (2, "unknown-key"),
        (4, "yaml-tag"),
        (5, "comma-split"),
        (8, "unknown-key"),
    ]
    assert list(source.tree.get("actions").entries) == ["a", "b", "c", "d"]


@pytest.mark.parametrize(
    ("text", "code", "advice"),
    [
        ("", "empty-file", "empty"),
        ("# nothing yet\n---\n", "empty-file", "empty"),
        ("- a\n", "wrong-shape", "mapping of sections"),
        ("name: Test\n", "missing-key", "`format`, `players`, `phases`"),
        (game("text: a").replace("format: 1", "format: 2"), "bad-value", "newer tablerules"),
        (game("text: a").replace("phases", "phase"), "unknown-key", "did you mean `phases`"),
        (game("text: a").replace("{min: 2, max: 2}", "2-4"), "wrong-shape", "{min: ..., max: ...}"),
        ("%YAML 9.9\n---\n" + game("text: a"), "yaml-syntax", "YAML"),
    ],
)
def test_a_file_that_is_no_ruleset(tmp_path, text, code, advice):
    found = only(tmp_path, {"game.yaml": text})
    assert found.code == code
    assert advice in words(found)

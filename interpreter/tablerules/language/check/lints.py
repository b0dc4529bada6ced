"""Checks on the whole: the warnings about rules that can't work as meant."""

from __future__ import annotations

from tablerules.language.check import nodes
from tablerules.language.check.context import Checker, Named
from tablerules.source.diagnostics import nearest
from tablerules.source.tree import Node, Position, Scalar


def unused(checker: Checker, files: set[str] | None) -> None:
    """Warns of names that no rule uses; given `files`, only of those declared there."""
    ruleset = checker.ruleset
    found: list[tuple[str, str, Position]] = []
    for what, section in (
        ("definition", checker.definitions),
        ("procedure", checker.procedures),
        ("action", checker.actions),
    ):
        found += [(what, name, named.position) for name, named in section.items() if not named.used]
    found += [("setting", name, each.position) for name, each in ruleset.settings.items() if name not in checker.used]
    for store in checker.store_nodes:
        if store not in checker.used:
            found.append(("zone" if store.is_zone else "variable", store.name, store.position))
    used_types = {entry[0] for entry in checker.used if isinstance(entry, tuple)} | checker.used
    for name in ruleset.enums:
        if name in checker.declared and name != "Resource" and name not in {*used_types, *ruleset.settings}:
            found.append(("enum", name, checker.declared[name]))
    for number, resource in enumerate(ruleset.resources, 1):
        if ("Resource", number) not in checker.used and "Resource" not in checker.used:
            found.append(("resource", resource.name, resource.position))
    for what, name, at in found:
        if files is not None and at.file not in files:
            continue
        message, help = f"nothing uses the {what} `{name}`", "use it, or remove it"
        if what == "action" and (slip := _misspelt_tag(checker, checker.actions[name])):
            tag, meant = slip
            at, help = tag.position, f"did you mean `{meant}`?"
            message += f", since no decision offers the tag `{tag.text}`"
        checker.report.warning(at, "unused-name", message, help)
    for event, listeners in checker.triggers.items():
        for ability in listeners:
            at = ability.node.entries["on"].position
            if not ability.used and (files is None or at.file in files):
                help = f"add the step `announce {event}`, or check its spelling"
                checker.report.warning(at, "unused-name", f"nothing announces `{event}`", help)


def _misspelt_tag(checker: Checker, action: Named) -> tuple[Scalar, str] | None:
    """A tag of an unused action that is spelt nearly like a tag of the actions that are offered, and that tag."""
    offered = [tag for tag, actions in checker.tags.items() if all(each.used for each in actions)]
    for tag in nodes.scalars(nodes.get(action.body, "tags")):
        if meant := nearest(tag.text, offered):
            return tag, meant
    return None


def unreachable(checker: Checker, section: Node | None) -> bool:
    """Warns of phases that play can't get to. Says whether play can get past these."""
    blocker = ""
    for key, node in nodes.pairs(section):
        never = any(nodes.text(nodes.get(node, test)) == "false" for test in ("when", "while"))
        if blocker or never:
            why = f"`{blocker}` never ends" if blocker else "its condition is `false`"
            help = (
                f"give `{blocker}` an `until`, or use `end {blocker}`"
                if blocker
                else "change that, or remove the phase"
            )
            checker.report.warning(key.position, "unreachable-phase", f"play never reaches `{key.text}`: {why}", help)
            continue
        passable = unreachable(checker, nodes.get(node, "phases"))
        forever = nodes.get(node, "repeat") is not None or nodes.text(nodes.get(node, "until")) == "false"
        forever |= nodes.text(nodes.get(node, "while")) == "true"
        if (forever or not passable) and not checker.jumps["end", key.text].used and nodes.get(node, "when") is None:
            blocker = key.text
    return not blocker

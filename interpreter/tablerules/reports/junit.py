"""Scenario results as JUnit XML: a test suite for each ruleset, a test case for each scenario."""

from __future__ import annotations

import re
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

from tablerules.lab.scenarios.suite import Suite, Verdict
from tablerules.reports.annotations import portable_path
from tablerules.reports.failures import describe
from tablerules.source.diagnostics import Diagnostic
from tablerules.source.render import render

# XML 1.0 cannot hold these, even as character references.
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def junit_xml(suites: Sequence[Suite], shortfalls: Sequence[Diagnostic] = ()) -> bytes:
    """Each of the `shortfalls` points at a ruleset's game.yaml, and is a failed case of its suite."""
    root = ElementTree.Element("testsuites", name="tablerules")
    for suite in suites:
        _add_suite(root, suite, [found for found in shortfalls if found.position.file == str(suite.game)])
    _add_totals(root)
    ElementTree.indent(root)
    return bytes(ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)) + b"\n"


def _add_suite(root: ElementTree.Element, suite: Suite, shortfalls: Sequence[Diagnostic]) -> None:
    element = _add(root, "testsuite", name=suite.name)
    if suite.stand_in:
        properties = _add(element, "properties")
        for line in suite.stand_in:
            _add(properties, "property", name="stand_in", value=line)
    if suite.errors:
        case = _add(element, "testcase", classname=suite.name, name="The rules load", time="0")
        text = "\n".join(render(found) for found in suite.errors)
        _add(case, "error", text, type=suite.errors[0].code, message=suite.errors[0].message)
    for verdict in suite.verdicts:
        _add_case(element, suite.name, verdict)
    for found in shortfalls:
        case = _add(element, "testcase", classname=suite.name, name="The scenarios cover the rules", time="0")
        _add(case, "failure", f"{found.message}\nhelp: {found.help}", type=found.code, message=found.message)
    _add_totals(element)


def _add_case(parent: ElementTree.Element, ruleset: str, verdict: Verdict) -> None:
    position = verdict.scenario.position
    case = _add(
        parent,
        "testcase",
        classname=f"{ruleset}.{Path(position.file).stem}",
        name=verdict.scenario.name,
        file=portable_path(position.file),
        line=str(position.line),
        time=f"{verdict.seconds:.3f}",
    )
    if verdict.failures:
        first = verdict.failures[0].diagnostic
        tag = "failure" if verdict.status == "failed" else "error"
        _add(case, tag, describe(verdict), type=first.code, message=first.message)


def _add_totals(element: ElementTree.Element) -> None:
    for attribute, tag in (("tests", "testcase"), ("failures", "failure"), ("errors", "error"), ("skipped", "skipped")):
        element.set(attribute, str(len(list(element.iter(tag)))))
    element.set("time", f"{sum(float(case.attrib['time']) for case in element.iter('testcase')):.3f}")


def _add(parent: ElementTree.Element, tag: str, text: str = "", **attributes: str) -> ElementTree.Element:
    element = ElementTree.SubElement(parent, tag, {name: _clean(value) for name, value in attributes.items()})
    element.text = _clean(text) or None
    return element


def _clean(text: str) -> str:
    return _NOT_XML.sub(lambda found: found[0].encode("unicode_escape").decode("ascii"), text)

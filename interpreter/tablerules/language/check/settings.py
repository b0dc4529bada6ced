"""Settings: their declarations, and the values that a user gives for them."""

from __future__ import annotations

from collections.abc import Mapping as Values

from tablerules.language import build
from tablerules.language.check import nodes
from tablerules.language.check.context import Checker
from tablerules.language.limits import MAX_INT
from tablerules.language.mistakes import AlreadyReported, Mistake
from tablerules.language.model import EITHER, Setting, SettingValue
from tablerules.language.types import BOOL, INT, Type
from tablerules.source.diagnostics import suggest
from tablerules.source.immutable import replace
from tablerules.source.tree import Node, Position, Scalar

GIVEN = Position("--set")  # where a value from outside the files is said to be


def declare(checker: Checker, section: Node | None, given: Values[str, object]) -> None:
    for key, node in nodes.pairs(section):
        if checker.declare(key.text, key.position):
            checker.constants[key.text] = build.unknown(key.position)
            with checker.recovering():
                _declare(checker, key, node, given)
    for name in given:
        if name not in checker.constants:
            help = suggest(name, checker.constants, "`tablerules show` lists the settings")
            checker.report.error(GIVEN, "unknown-setting", f"there is no setting `{name}`", help)


def _plain(node: Scalar) -> SettingValue:
    text, number = node.text.strip(), nodes.whole_number(node)
    return number if number is not None else text.lower() == "true" if text.lower() in ("true", "false") else text


def _declare(checker: Checker, key: Scalar, node: Node, given: Values[str, object]) -> None:
    written = node if isinstance(node, Scalar) else nodes.get(node, "default")
    if not isinstance(written, Scalar):
        raise AlreadyReported
    choices = [_plain(choice) for choice in nodes.scalars(nodes.get(node, "choices"))]
    limits = [nodes.whole_number(nodes.get(node, end)) for end in ("min", "max")]
    default = _plain(written)
    type = _type(checker, key, default, choices, limits != [None, None])
    if type.sort == "enum":
        choices = [str(choice) for choice in choices] or list(checker.ruleset.enums[type.name])
    text = nodes.text(nodes.get(node, "text"))
    setting = Setting(key.text, text, default, default, tuple(choices), limits[0], limits[1], key.position)
    checker.ruleset.settings[key.text] = setting
    setting.value = setting.default = _valid(setting, type, written)
    if isinstance(former := nodes.get(node, "formerly"), Scalar):
        with checker.recovering():
            setting.formerly = _valid(setting, type, former)
    if given.get(key.text) == EITHER and type == BOOL and not choices:
        checker.constants[key.text] = build.read(checker.add_store(EITHER + key.text, BOOL, key.position), key.position)
        return
    with checker.recovering():
        if key.text in given:
            setting.value = _valid(setting, type, Scalar(str(given[key.text]), GIVEN))
    value = checker.ruleset.enums[type.name].index(str(setting.value)) + 1 if type.name else int(setting.value)
    origins = ((key.position, "setting", key.text),)
    checker.constants[key.text] = replace(build.const(type, value, key.position), by_setting=True, origins=origins)


def _type(checker: Checker, key: Scalar, default: SettingValue, choices: list[SettingValue], limited: bool) -> Type:
    samples = choices or [default]
    if limited or all(type(sample) is int for sample in samples):
        return INT
    if all(type(sample) is bool for sample in samples):
        return BOOL
    names = [str(sample) for sample in samples]
    for name, values in checker.ruleset.enums.items():
        if set(names) <= set(values):
            checker.used.add(name)
            return Type("enum", name)
    if not choices:
        return INT
    own = Type("enum", key.text)
    checker.ruleset.enums[key.text] = names
    for number, name in enumerate(names, 1):
        checker.add_value(name, own, number, key.position)
    return own


def _valid(setting: Setting, of: Type, written: Scalar) -> SettingValue:
    value = written.text.strip() if of.sort == "enum" else _plain(written)
    low = -MAX_INT if setting.minimum is None else setting.minimum
    high = MAX_INT if setting.maximum is None else setting.maximum
    if of == BOOL and not isinstance(value, bool):
        help = "write `true` or `false`"
    elif setting.choices and (value not in setting.choices or (of == INT and isinstance(value, bool))):
        help = "write one of " + ", ".join(f"`{choice}`" for choice in setting.choices)
    elif of == INT and (isinstance(value, (bool, str))):
        help = "write a whole number; a setting of names needs `choices`"
    elif of == INT and not low <= int(value) <= high:
        help = f"it must be at least {low}" if int(value) < low else f"it must be at most {high}"
    else:
        return value
    raise Mistake(written.position, "bad-setting", f"`{setting.name}` can't be `{written.text}`", help)

"""The schemas, as an editor uses them: on typed YAML, with no help from the loader."""

import json

import jsonschema_rs
import pytest
from jsonschema import Draft202012Validator
from ruamel.yaml import YAML

from tablerules.source.shipped import shipped

SCHEMAS = {path.name: json.loads(path.read_bytes()) for path in shipped("schemas").glob("*.json")}


def as_json(data):
    """With keys as JSON has them."""
    if isinstance(data, dict):
        return {key if isinstance(key, str) else json.dumps(key): as_json(value) for key, value in data.items()}
    return [as_json(item) for item in data] if isinstance(data, list) else data


def properties(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", {}).items()
        for key, part in schema.items():
            if key != "if":
                yield from properties(list(part.values()) if key == "properties" else part)
    elif isinstance(schema, list):
        for part in schema:
            yield from properties(part)


@pytest.mark.parametrize("name", ["ruleset.schema.json", "variant.schema.json"])
def test_a_schema_is_valid_and_describes_every_key(name):
    Draft202012Validator.check_schema(SCHEMAS[name])
    described = [(key, "description" in rule) for key, rule in properties(SCHEMAS[name])]
    assert len(described) > 20
    assert [key for key, has_description in described if not has_description] == []


@pytest.mark.parametrize("folder", sorted(shipped("rulesets").glob("*/")), ids=lambda folder: folder.name)
def test_an_editor_accepts_every_shipped_file(folder):
    def validator(name):
        return jsonschema_rs.validator_for(SCHEMAS[name], retriever=lambda uri: SCHEMAS[uri.rpartition("/")[2]])

    ruleset, variant = validator("ruleset.schema.json"), validator("variant.schema.json")
    paths = [path for path in folder.rglob("*.yaml") if "scenarios" not in path.relative_to(folder).parts]
    assert paths
    for path in paths:
        schema = variant if path.parent.name == "variants" else ruleset
        assert [error.message for error in schema.iter_errors(as_json(YAML(typ="safe").load(path)))] == [], path

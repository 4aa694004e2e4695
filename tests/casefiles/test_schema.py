"""The published JSON Schemas. Run with OPCONFORM_UPDATE=1 to write them again."""

import json
import os

import jsonschema
import pytest
import yaml

from opconform.cases import FOLDER, KNOWN, SUITES
from opconform.harness.casefiles.schema import case_schema
from opconform.harness.known.schema import known_schema

SCHEMAS = {"cases.schema.json": case_schema, "known-issues.schema.json": known_schema}
RULE = {"id": "a", "target": "torch", "status": "crash", "reason": "b"}


@pytest.mark.parametrize("name", SCHEMAS)
def test_the_published_schema_is_current(name):
    schema = SCHEMAS[name]()
    jsonschema.Draft7Validator.check_schema(schema)
    if os.environ.get("OPCONFORM_UPDATE"):
        (FOLDER / name).write_text(json.dumps(schema, indent=1) + "\n")
    assert json.loads((FOLDER / name).read_text()) == schema, "run with OPCONFORM_UPDATE=1"


@pytest.mark.parametrize(
    ("folder", "schema"),
    [*((folder, case_schema) for folder in SUITES.values()), (KNOWN, known_schema)],
)
def test_the_bundled_files_are_accepted(folder, schema):
    validator = jsonschema.Draft7Validator(schema())
    paths = sorted(folder.glob("*.yaml"))
    assert paths
    for path in paths:
        for document in yaml.load_all(path.read_bytes(), yaml.CSafeLoader):
            validator.validate(document)


@pytest.mark.parametrize(
    ("schema", "right", "wrong"),
    [
        (case_schema, {"cases": [{"mode": "CRD"}]}, {"cases": [{"mode": "RDC"}]}),
        (case_schema, {"cases": [], "x-a": 1}, {"cases": [], "a": 1}),
        (
            case_schema,
            {"cases": [], "matrix": {"groups": [2]}},
            {"cases": [], "matrix": {"groups": 2}},
        ),
        (known_schema, [RULE], [{**RULE, "status": "error"}]),
        (known_schema, [{**RULE, "when": {"rank": {"min": 5}}}], [{**RULE, "when": {"rnak": 5}}]),
    ],
)
def test_a_mistake_is_not_accepted(schema, right, wrong):
    validator = jsonschema.Draft7Validator(schema())
    assert validator.is_valid(right)
    assert not validator.is_valid(wrong)

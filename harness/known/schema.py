"""The JSON Schema of known-issue files."""

from __future__ import annotations

from opconform.harness.casefiles import fields
from opconform.harness.casefiles.schema import (
    DIALECT,
    TEXT,
    Schema,
    array,
    described,
    mapping,
    ref,
    value_schema,
)
from opconform.harness.known import pins
from opconform.harness.known.conditions import NUMERIC, TRAIT_PARSERS, boolean, chain_name
from opconform.harness.known.rules import NEEDED, WORDS
from opconform.harness.operators import OPERATORS
from opconform.harness.traits import TRAITS

_STRING: Schema = {"type": "string"}
_OWN_VALUES: dict[fields.Parser, Schema] = {
    boolean: {"type": "boolean"},
    fields.name: _STRING,
    chain_name: {"anyOf": [{"enum": list(OPERATORS)}, {"type": "string", "pattern": "[+]"}]},
}


def _trait(name: str) -> Schema:
    parser = TRAIT_PARSERS[name]
    value = _OWN_VALUES.get(parser) or value_schema(parser)
    optional = {"anyOf": [value, {"type": "null"}]}
    bounds = {"min": value, "max": value, "not_multiple_of": {"type": "integer", "minimum": 2}}
    ranges = [mapping(bounds)] if parser in NUMERIC else []
    return described(TRAITS[name].doc, optional, array(optional, minItems=1), *ranges)


def _words(key: str, doc: str) -> Schema:
    return _one_or_more(doc, value_schema(WORDS[key]))


def _one_or_more(doc: str, value: Schema) -> Schema:
    return described(doc, value, array(value, minItems=1))


def _pin(field: pins.Field) -> Schema:
    sizes = array({"type": ["integer", "null"]})
    own: dict[fields.Parser, Schema] = {
        pins.shape: {"anyOf": [sizes, value_schema(pins.SHAPE_WORDS)]},
        pins.fill: {"type": ["number", "boolean", "string"]},
        pins.digest: _STRING,
        fields.name: _STRING,
    }
    return _one_or_more(field.doc, own.get(field.parse) or value_schema(field.parse))


def known_schema() -> Schema:
    versions = {"type": "object", "additionalProperties": TEXT}
    witnesses = {"type": "object", "additionalProperties": _one_or_more("Case ids.", _STRING)}
    rule = {
        "id": described("A name that no other rule has.", TEXT),
        "target": described("An adapter or its file, with the options that matter.", _STRING),
        "versions": described("A PEP 440 specifier for any package on the route.", versions),
        "cpu": _one_or_more("An architecture, a feature or `emulated`; `-` negates it.", _STRING),
        "when": described("The cases; a list means any one.", ref("when"), array(ref("when"))),
        "status": _words("status", "How they fail."),
        "diagnosis": _words("diagnosis", "The cause that the harness names."),
        "check": _words("check", "The check that fails."),
        "stage": _words("stage", "Where on the route it fails."),
        "cause": _one_or_more("The exception's type, or the signal.", _STRING),
        "message": described("A regular expression, searched for in the detail.", TEXT),
        "returned": _one_or_more("What came back; a list means any one.", ref("returned")),
        "witnesses": described("For each target, cases that were seen to fail.", witnesses),
        "reason": described("What the defect is.", _STRING),
        "same_cause": described("The id of another rule for the same bug.", TEXT),
        "limit": described("The vendor documents it, at `url`.", {"type": "boolean"}),
        "url": described("The vendor's issue or fix.", {"type": "string", "pattern": "^https?://"}),
    }
    error = {"anyOf": [{"const": "error"}, {"type": "array", "contains": {"const": "error"}}]}
    needs_message = {"if": {"properties": {"status": error}}, "then": {"required": ["message"]}}
    return {
        "$schema": DIALECT,
        "title": "opconform known issues",
        "type": ["array", "null"],
        "items": {**mapping(rule, *NEEDED), **needs_message},
        "definitions": {
            "when": mapping({name: _trait(name) for name in TRAITS}),
            "returned": mapping({name: _pin(field) for name, field in pins.FIELDS.items()}),
        },
    }

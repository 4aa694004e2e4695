"""`opconform extract`, as its tests call it."""

from opconform.cli import main
from opconform.harness.case import definition
from opconform.suites import load_cases


def extracted(model, *options):
    """The definitions of the cases that the command writes, as the loader reads them back."""
    out = model.with_name(f"cases-{len(list(model.parent.iterdir()))}.yaml")
    assert main(["extract", str(model), "--out", str(out), *options]) == 0
    return [definition(case) for case in load_cases([out])]


def refusal(capsys, model, *options):
    assert main(["extract", str(model), *options]) == 2
    out, err = capsys.readouterr()
    assert not out
    return err

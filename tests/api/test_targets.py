"""How a target is written, and what of it may be shown."""

import pickle
import re
import sys

import pytest

from opconform import InputError
from opconform.cli import main
from opconform.harness import credentials
from opconform.harness.credentials import scrub, scrub_command
from opconform.harness.target import TargetInfo, locate, parse_target, parse_targets
from opconform.harness.worker.judge import describe
from opconform.installed import is_installed


@pytest.fixture(autouse=True)
def _forget(monkeypatch):
    monkeypatch.setattr(credentials, "_known", {})


@pytest.mark.parametrize(
    ("typed", "shown", "secret"),
    [
        ("token=Zebra-4411", "token=***", "Zebra-4411"),
        ("apiKey=Zebra-4411,n=2", "apiKey=***,n=2", "Zebra-4411"),
        ("n=2, DB_PASSWORD = zeb", "n=2,DB_PASSWORD=***", "zeb"),
        ('"secret=Zebra,4411"', "secret=***", "Zebra,4411"),
        ("auth=me:Zebra-4411", "auth=***", "Zebra-4411"),
        ("url=https://me:Zebra-4411@lab/a", "url=https://***@lab/a", "Zebra-4411"),
        ("url=tcp://me:Ze/b@ra#4411@lab:22", "url=tcp://***@lab:22", "Ze/b@ra#4411"),
        ("url=https://Zebra-4411@lab/a", "url=https://***@lab/a", "Zebra-4411"),
        ("host=me:Zebra-4411@lab", "host=***@lab", "Zebra-4411"),
        ("url=http://lab/?n=2&sig=Zebra%2F4411", "url=http://lab/?n=2&sig=***", "Zebra/4411"),
        ("dsn=host=lab;pwd=Zebra-4411", "dsn=host=lab;pwd=***", "Zebra-4411"),
        ("header=Bearer Zebra-4411", "header=Bearer ***", "Zebra-4411"),
        ("header=X-Api-Key: Zebra-4411", "header=X-Api-Key: ***", "Zebra-4411"),
        ("flags=-v --password Zebra-4411", "flags=-v --password ***", "Zebra-4411"),
        ('config={"token": "Zebra-4411"}', 'config={"token": "***"}', "Zebra-4411"),
        ("url=http://lab/?t=5f3a9c5f3a9c7d21&n=2", "url=http://lab/?t=***&n=2", "5f3a9c5f3a9c7d21"),
        ("api_key_v2=Zebra-4411", "api_key_v2=***", "Zebra-4411"),
        ("sshpass=Zebra-4411", "sshpass=***", "Zebra-4411"),
        ("authCode=Zebra-4411", "authCode=***", "Zebra-4411"),
        ("login=me:Zebra-4411", "login=***", "Zebra-4411"),
        ("host=me:Zebra-4411@10.0.0.2", "host=***@10.0.0.2", "Zebra-4411"),
        ("via=sshpass -p Zebra-4411 ssh lab", "via=sshpass -p *** ssh lab", "Zebra-4411"),
        ("via=curl -u me:Zebra-4411 lab", "via=curl -u *** lab", "Zebra-4411"),
        ("who=ghp_" + "zebra" * 7, "who=***", "ghp_" + "zebra" * 7),
        ("who=q7Zk2LmX9vB4nR8tYc3WdF6h", "who=***", "q7Zk2LmX9vB4nR8tYc3WdF6h"),
    ],
)
def test_a_credential_reaches_only_the_adapter(typed, shown, secret):
    target = parse_target(f"mine:{typed}")
    assert target.text == f"mine:{shown}"
    assert "***" not in str(target.options)
    assert secret not in f"{target} {target.family} {target.shown}"
    assert scrub(f"refused ({secret})") == "refused (***)"
    stored = parse_target(target.text)
    assert scrub(f"{target.text}: lost") == f"{target.text}: lost"
    assert (stored.text, stored.family) == (target.text, target.family)
    with pytest.raises(InputError, match=r"was not stored.*=env:NAME"):
        locate(stored)


@pytest.mark.parametrize(
    "option",
    [
        "max_tokens=512",
        "tokenizer=bpe",
        "auth=none",
        "key_file=/etc/lab/key",
        "key=./id_rsa",
        "cache_key=v2",
        "url=ssh://root@lab:22/?board=3",
        "build=" + "5f3a9c" * 6 + "7d21",
        "model=MobileNetV3Large_224x224_Int8",
        "image=lab/sdk:1.2@sha256:5f3a",
        "device=cuda:0",
        "device=usb:1@2",
        "core=a53:0@1.2GHz",
        "opt_pass=fuse",
        "signature=serving_default",
        "output_key=logits",
        "token_timeout=30",
        "auth=kerberos",
        "user=1000:1000",
    ],
)
def test_other_options_are_shown(option):
    assert parse_target(f"mine:{option}").text == f"mine:{option}"


@pytest.mark.parametrize(
    "text",
    [
        "mine:token=Zebra,4411",
        "mine:token:Zebra4411",
        "mine,token=Zebra4411",
        "mine==x:token=Zebra4411",
        "mine:token=Zebra,token=4411",
        "mine:url=https://me:Zebra,4411@lab",
        "mine==1:python=p,password=Zebra4411",
    ],
)
def test_a_mistyped_target_does_not_show_its_credential(text):
    with pytest.raises(InputError, match="target 'mine") as refusal:
        parse_target(text)
    assert "Zebra" not in str(refusal.value)
    assert "4411" not in str(refusal.value)


def test_a_credential_is_hidden_where_a_long_message_is_cut():
    secret = "Zebra-4411-okapi-2200-tapir"
    parse_target(f"mine:token={secret}")
    for pad in (975, 977):
        text = describe(ValueError("x" * pad + secret * 2 + "x" * (pad + 12)))
        assert "[...]" in text
        assert not re.search("Zebra|tapir", scrub(text))


def test_targets_differ_by_their_credentials_but_outlive_them():
    def texts(*tokens):
        return [target.text for target in parse_targets(f"mine:token={t}" for t in tokens)]

    assert texts("first", "second", "first") == ["mine:token=***", "mine:token=***2"]
    assert texts("third", "fourth") == texts("first", "second")


def test_a_value_comes_from_the_environment(monkeypatch):
    monkeypatch.setenv("LAB", "Zebra,4411")
    target = parse_target("onnx:seat=env:LAB")
    assert (target.text, target.options) == ("onnx:seat=env:LAB", {"seat": "Zebra,4411"})
    credentials._known.clear()  # as on a cluster's machine
    monkeypatch.delenv("LAB")
    locate(pickle.loads(pickle.dumps(target)))
    info = target.redact(TargetInfo("a", "1+Zebra,4411", {}, {**target.options, "pwd": "Okapi"}))
    assert (info.version, info.options) == ("1+***", {"seat": "env:LAB", "pwd": "***"})
    with pytest.raises(InputError, match="seat comes from LAB, which is empty or not set"):
        locate(parse_target(target.text))


def test_an_echo_is_found_when_cut_or_encoded(monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "https://index.invalid/simple?ticket=Okapi-7788")
    monkeypatch.setenv("LAB_TOKEN", "Tapir-990011")
    parse_target("mine:token=Zebra/4411+Quagga")
    assert scrub("411+Quagga Zebra/4411+Q... Zebra%2F4411%2BQuagga") == "*** ***... ***"
    parse_target("mine:token=onnxruntime-ci-4411")
    assert [scrub("onnxruntime"), scrub("in onnxruntime.")] == ["onnxruntime", "in onnxruntime."]
    assert scrub("Okapi-7788 or Tapir-990011") == "*** or ***"
    assert scrub_command(["ci.py", "--password", "x", "-k", "y"])[2:] == ["***", "-k", "y"]


@pytest.mark.parametrize(
    ("text", "name", "options", "python"),
    [
        ("./a=b/g.py", "./a=b/g.py", {}, None),
        ("a=b/g.py:k=x.py", "a=b/g.py", {"k": "x.py"}, None),
        ("./a==1:b=c/g.py:k=v", "./a==1:b=c/g.py", {"k": "v"}, None),
        ('"./a.py:b=""c/g.py":k=v', './a.py:b="c/g.py', {"k": "v"}, None),
        ('mine:"python=/a,b=c/python",k=v', "mine", {"k": "v"}, "/a,b=c/python"),
        ('mine:"k= a ","j=env:HOME"', "mine", {"k": " a ", "j": "env:HOME"}, None),
        ('mine:k="a",,j=b\\,i=a/b.py', "mine", {"k": '"a"', "j": "b\\", "i": "a/b.py"}, None),
        ('mine:k="a,j=b"', "mine", {"k": '"a', "j": 'b"'}, None),
    ],
)
def test_any_path_or_value_can_be_written(text, name, options, python):
    target = parse_target(text)
    assert (target.text, target.name, target.options) == (text, name, options)
    assert target.python == python
    assert parse_target(target.family)[1:4] == target[1:4]


@pytest.mark.parametrize(
    ("release", "has_onnx", "counts"),
    [("4.11.0.86", True, True), ("4.10.0.84", True, False), ("4.11.0.86", False, False)],
)
def test_an_opencv_that_cannot_be_tested_is_left_out_of_a_default_run(
    tmp_path, monkeypatch, release, has_onnx, counts
):
    for module in ("cv2", "onnx"):
        monkeypatch.delitem(sys.modules, module, raising=False)
    (tmp_path / "cv2.py").touch()
    if has_onnx:
        (tmp_path / "onnx.py").touch()
    (info := tmp_path / f"opencv_python-{release}.dist-info").mkdir()
    (info / "METADATA").write_text(f"Name: opencv-python\nVersion: {release}\n")
    (info / "top_level.txt").write_text("cv2")
    is_installed("opencv")  # so that what it imports is loaded
    monkeypatch.setattr(sys, "path", [str(tmp_path)])
    assert is_installed("opencv") == counts


def test_the_install_hint_names_each_package_of_the_route(tmp_path, capsys):
    assert main(["targets", f"onnxruntime:from=torch,python={tmp_path / 'absent'}"]) == 2
    hint = re.search(r"install: pip install (.*)", capsys.readouterr().out)[1]
    assert re.findall(r"'(\w+)>=", hint) == ["onnxruntime", "torch", "onnxscript", "onnx"]

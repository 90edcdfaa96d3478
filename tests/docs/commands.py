"""Checks a command line that is not run against the commands, flags and scripts that exist."""

import re
from functools import cache

import click

from gridhouse.cli.root import command as gridhouse
from tests.docs.pages import ROOT, text_of

OUR_FOLDERS = ("benchmarks", "docs", "examples", "packaging", "scripts", "src", "tests")


def subcommands_of(command):
    if not isinstance(command, click.Group):
        return {}
    context = click.Context(command)
    return {name: command.get_command(context, name) for name in command.list_commands(context)}


def every_command(command=gridhouse, words=()):
    """Each command that can be run, after the words that name it."""
    below = subcommands_of(command)
    if not (below and words):
        yield words, command
    for name, one in below.items():
        yield from every_command(one, (*words, name))


def options_of(command):
    return [one for one in command.params if isinstance(one, click.Option) and not one.hidden]


def flags_in(text):
    return re.findall(r"(?<![\w-])--?[a-z][a-z-]*", text)


def faults_in(line):
    """Other people's programs, such as pip and git, are passed over."""
    faults = [name for name in re.findall(r"GRIDHOUSE_\w+", line) if name not in _variables()]
    for call in re.split(r" \| |&&|;", line.partition(" #")[0]):
        words = call.split()
        for at, word in enumerate(words):
            path = word.removeprefix("./").partition("::")[0]
            if word == "./play" or (
                re.search(r"(^|[/\\])gridhouse(\.exe)?$", word) and _is_run(words[:at])
            ):
                faults += _gridhouse_faults(words[at + 1 :])
                break
            if path.partition("/")[0] in OUR_FOLDERS and "/" in path:
                faults += _path_faults(path, words[at + 1 :])
    return faults


def _is_run(before):
    """Whether the next word is a program, and not the name of a package or a folder."""
    return all("=" in word for word in before) or before[-1] in ("run", "-m")


def _gridhouse_faults(words):
    command = gridhouse
    while words and subcommands_of(command) and re.fullmatch(r"[a-z][a-z-]*", words[0]):
        command = subcommands_of(command).get(words[0])
        if command is None:
            return [words[0]]
        words = words[1:]
    known = {flag for one in command.params for flag in (*one.opts, *one.secondary_opts)}
    return [flag for flag in flags_in(" ".join(words)) if flag not in known | {"-h", "--help"}]


def _path_faults(path, arguments):
    if not any(ROOT.glob(path.rstrip("/."))):
        return [path]
    if path.startswith("tests/") or not path.endswith(".py"):
        return []
    source = text_of(ROOT / path)
    for module in re.findall(r"^(?:from|import) (\w+)", source, re.MULTILINE):  # shared options
        source += "".join(map(text_of, (ROOT / path).parent.glob(f"{module}.py")))
    return [flag for flag in flags_in(" ".join(arguments)) if f'"{flag}"' not in source]


@cache
def _variables():
    paths = [ROOT / "setup.py", *ROOT.glob("scripts/*.sh")]
    paths += [path for folder in OUR_FOLDERS for path in (ROOT / folder).rglob("*.py")]
    return {name for path in paths for name in re.findall(r"GRIDHOUSE_\w+", text_of(path))}

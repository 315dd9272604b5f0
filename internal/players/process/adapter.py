"""Runs a bot's file for Coil. file.go describes what goes in and out."""

import importlib.util
import io
import json
import os
import sys
import traceback
from types import ModuleType

MARK = os.environ.pop("COIL_MARK")
questions, answers = sys.stdin.buffer, sys.stdout.buffer
sys.stdin = io.StringIO()  # so that a stray input() cannot take a question


def answer(text: str) -> None:
    answers.write(f"{MARK}{text}\n".encode())
    answers.flush()


def report(error: Exception) -> str:
    """Prints the bot's own part of a traceback, and returns it in one line."""
    frames = [f for f in traceback.extract_tb(error.__traceback__) if not f.filename.startswith("<")]
    lines = traceback.format_list(frames) + traceback.format_exception_only(type(error), error)
    print("".join(lines), end="", file=sys.stderr)
    own = [f for f in frames if f.filename.startswith(os.getcwd())]
    place = f" at {os.path.relpath(own[-1].filename)}:{own[-1].lineno}" if own else ""
    return " ".join(f"{type(error).__name__}: {error}".split())[:200] + place


def load(path: str) -> ModuleType:
    # Under any name but __main__, a starter does not start its web server.
    spec = importlib.util.spec_from_file_location("coil_bot", os.path.abspath(path))
    assert spec is not None and spec.loader is not None
    bot = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    try:
        spec.loader.exec_module(bot)
    except Exception as error:
        report(error)
        sys.exit(1)
    if not callable(getattr(bot, "move", None)):
        sys.exit(f"{path} must have a function move(game_state).")
    return bot


def call(bot: ModuleType, route: str, request: bytes) -> object:
    function = getattr(bot, route, None)
    if not callable(function):
        return {}
    if route == "info":
        return function()
    result = function(json.loads(request))
    if route != "move":
        return {}
    return {"move": result} if isinstance(result, str) else result


def serve(bot: ModuleType) -> None:
    answer("ready")
    for line in questions:
        route, _, request = line.partition(b" ")
        try:
            answer(json.dumps(call(bot, route.decode(), request)))
        except Exception as error:
            answer("!" + report(error))


serve(load(sys.argv[1]))

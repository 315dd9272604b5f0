"""Runs a bot's source in the sandbox. child.go describes what goes in and out.

The bot can reach everything here, so the parent relies on none of it.
"""

from __future__ import annotations

import json
import signal
import sys
from io import StringIO
from types import ModuleType
from typing import Any

FILE = "bot.py"
MAX_PRINTED = 2000
questions, replies = sys.stdin.buffer, sys.stdout.buffer
bot = sys.modules["bot"] = ModuleType("bot")  # under any name but __main__, a starter does not start its web server


class TooSlow(BaseException):
    """It is no Exception, so that "except Exception" does not hold it up."""


class NoMove(Exception):
    pass


class BadAnswer(Exception):
    pass


class Printed(StringIO):
    def write(self, text: str) -> int:
        super().write(text[: max(MAX_PRINTED - self.tell(), 0)])
        return len(text)


def interrupt(*_: object) -> None:
    raise TooSlow


def call(route: str, argument: bytes) -> object:
    if route == "load":
        exec(compile(json.loads(argument), FILE, "exec", dont_inherit=True), bot.__dict__)
        if not callable(getattr(bot, "move", None)):
            raise NoMove("there is no function move(game_state)")
    function = getattr(bot, route, None)
    if route == "load" or not callable(function):
        return {}
    result = function() if route == "info" else function(json.loads(argument))
    if route in ("start", "end"):
        return {}
    try:
        if len(json.dumps(result, allow_nan=False)) <= MAX_PRINTED:
            return result
    except (TypeError, ValueError):
        pass
    raise BadAnswer(f"{route} gave back {result!r:.80}, which Coil cannot read")


def describe(error: BaseException) -> dict[str, Any]:
    line, message, trace = 0, str(error), error.__traceback__
    while trace:
        if trace.tb_frame.f_code.co_filename == FILE:
            line = trace.tb_lineno or line
        trace = trace.tb_next
    if isinstance(error, SyntaxError) and error.filename == FILE:
        line, message = error.lineno or 0, error.msg
    return {"kind": type(error).__name__, "message": message[:300], "line": line}


def send(reply: dict[str, Any]) -> None:
    replies.write(json.dumps(reply).encode() + b"\n")
    replies.flush()


def serve() -> None:
    sys.stdin = StringIO()  # so that a stray input() cannot take a question
    signal.signal(signal.SIGPROF, interrupt)
    send({})
    for question in questions:
        route, microseconds, argument = question.split(b" ", 2)
        sys.stdout = sys.stderr = printed = Printed()
        try:
            try:
                signal.setitimer(signal.ITIMER_PROF, int(microseconds) / 1e6)
                reply = {"result": call(route.decode(), argument)}
            finally:
                signal.setitimer(signal.ITIMER_PROF, 0)
        except BaseException as error:
            reply = {"failure": describe(error)}
        send({**reply, "printed": printed.getvalue()})


serve()

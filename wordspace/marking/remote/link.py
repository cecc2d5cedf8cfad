"""One conversation between a check and an answer. Each may call the other, to any depth."""

import json
import pickle
import sys
from base64 import b64decode, b64encode
from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from inspect import isbuiltin, isclass, iscode, isframe, isfunction, ismodule, istraceback
from multiprocessing.connection import Connection
from random import Random
from threading import RLock
from types import ModuleType
from typing import Any

import numpy as np

from wordspace.marking.remote import context, errors, proxies
from wordspace.marking.remote.errors import CannotCross
from wordspace.marking.remote.packing import Copy, Packer, Unpacker
from wordspace.marking.remote.plain import is_shared_module

MAX_BYTES = 1 << 30  # In one message.
MAX_MIRRORS = 16
MAX_WATCHED = 16  # Copies of libraries' objects that are kept, to see whether they change.
ANSWER, LOST_CHANGES = 0, 1  # The handles of the two functions that a kernel lends first.


class Disconnected(BaseException):
    """The other side has gone. It is no Exception, so that no check takes it for a wrong answer."""


class Link:
    """What both sides do. Each subclass says what its side lends, and what it accepts."""

    judges: bool

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lent: list[Any] = []  # The other side knows each by its place here: its handle.
        self._handles: dict[int, int] = {}
        self._proxies: dict[int, Any] = {}
        self._borrowed: dict[int, int] = {}  # Each proxy's handle.
        self._raised: list[Exception] = []
        # The data of the latest attributes read through a proxy. Every message keeps it in step.
        self._mirrors: deque[list[Copy]] = deque(maxlen=MAX_MIRRORS)
        self._turn = RLock()  # Held by the thread that may use the connection.

    def ask(self, handle: int, action: str, /, *args: Any, **options: Any) -> Any:
        """Have the other side do one of `proxies.ACTIONS` to a value that it has lent."""
        with self._turn:
            settings = self._settings()
            result, effects, error = self._exchange(handle, action, (args, options), settings)
            context.replay(settings, effects)
        if error:
            raise error
        return result

    def _exchange(self, handle: int, action: str, arguments: tuple, settings: dict) -> tuple:
        copies: list[Copy] = []
        with _crossing():
            packer = Packer(copies, bytearray(), self._refer)
            request = {"action": action, "handle": handle, "arguments": packer.pack(arguments)}
            self._send(request | {"settings": settings}, packer.data)
        reply, data = self._serve()
        with _crossing():
            unpacker = Unpacker(copies, data, self._resolve)
            unpacker.apply(reply["changes"])
            known = len(copies)
            result = unpacker.unpack(reply["result"])
            self._mirror(action, copies[known:])
            return result, reply["effects"], reply["error"] and self._error(reply["error"])

    def _serve(self, is_outermost: bool = False) -> tuple[dict[str, Any], bytes]:
        """Do what the other side asks, until it sends something that is no request."""
        while True:
            message, data = self._receive()
            if "action" not in message:
                return message, data
            try:
                self._answer(message, data, is_outermost)
            except CannotCross as error:
                reply: dict[str, Any] = {"changes": [], "result": None, "effects": {}}
                self._send(reply | {"error": errors.describe(error)}, bytearray())

    def _answer(self, request: dict[str, Any], data: bytes, is_outermost: bool) -> None:
        copies: list[Copy] = []
        with _crossing():
            action, value = request["action"], self._lent[request["handle"]]
            args, options = Unpacker(copies, data, self._resolve).unpack(request["arguments"])
            self._permit(action, value, args)
        result = error = None
        with context.within({} if self.judges else request["settings"]) as effects:
            if is_outermost:  # While the other side waits, any thread may use a callback.
                self._turn.release()
            try:
                result = proxies.ACTIONS[action](value, *args, **options)
            except Exception as raised:
                error = raised
            finally:
                if is_outermost:
                    self._turn.acquire()
        with _crossing():
            packer = Packer(copies, bytearray(), self._refer)
            reply: dict[str, Any] = {"changes": packer.changes(), "effects": effects}
            known = len(copies)
            reply["result"] = packer.pack(result)
            self._send(reply | {"error": error and self._description(error)}, packer.data)
            self._mirror(action, copies[known:])

    def _send(self, message: dict[str, Any], data: bytearray) -> None:
        mirrors = [Packer(copies, data, self._refer).changes() for copies in self._mirrors]
        text = json.dumps(message | {"mirrors": mirrors}).encode()
        if max(len(text), len(data)) > MAX_BYTES:
            raise CannotCross(f"That is over {MAX_BYTES >> 20:,} MB.")
        try:
            self._connection.send_bytes(text)
            self._connection.send_bytes(data)
        except OSError:
            raise Disconnected from None

    def _receive(self) -> tuple[dict[str, Any], bytes]:
        try:
            message = dict(json.loads(self._connection.recv_bytes(MAX_BYTES)))
            data = self._connection.recv_bytes(MAX_BYTES)
        except (EOFError, OSError, ValueError, TypeError, RecursionError):
            raise Disconnected from None
        with _crossing():
            for copies, changes in zip(self._mirrors, message["mirrors"], strict=True):
                Unpacker(copies, data, self._resolve).apply(changes)
        return message, data

    def _mirror(self, action: str, copies: list[Copy]) -> None:
        if action == "getattr" and copies:
            self._mirrors.append(copies)

    def _description(self, error: Exception) -> dict[str, Any]:
        """An error that came from the other side goes back as the very one that was raised."""
        if getattr(error, "link", None) is self:
            return {"yours": vars(error)["handle"]}
        self._raised.append(error)
        return errors.describe(error) | {"handle": len(self._raised) - 1}

    def _error(self, description: dict[str, Any]) -> Exception:
        if "yours" in description:
            return self._raised[description["yours"]]
        error = errors.rebuild(description)
        if "handle" in description:
            vars(error).update(link=self, handle=description["handle"])
        return error

    def _refer(self, value: Any) -> list:
        if id(value) in self._borrowed:
            return ["yours", self._borrowed[id(value)]]
        if id(value) not in self._handles:
            self._handles[id(value)] = len(self._lent)
            self._lent.append(value)
        return ["mine", self._handles[id(value)], proxies.describe(value, not self.judges)]

    def _resolve(self, reference: list) -> Any:
        match reference:
            case ["yours", int(handle)]:
                return self._lent[handle]
            case ["mine", int(handle), dict(description)]:
                if handle not in self._proxies:
                    self._proxies[handle] = self._proxy(handle, description)
                    self._borrowed[id(self._proxies[handle])] = handle
                return self._proxies[handle]
        raise CannotCross("The other process sent something that is no value.")

    def _proxy(self, handle: int, description: dict[str, Any]) -> Any:
        ask = partial(self.ask, handle)
        if "source" in description:
            return proxies.function_proxy(ask, description)
        bases = (getattr(self._module(at, name), name, None) for at, name in description["bases"])
        base = next((each for each in bases if isclass(each) and each is not object), None)
        return proxies.object_proxy(ask, description, base, self.judges)

    def _settings(self) -> dict[str, Any]:
        return {}

    def _permit(self, action: str, value: Any, args: tuple) -> None:
        """Raise CannotCross if the other side may not do this."""

    def _module(self, module: str, name: str) -> ModuleType | None:
        """Where to find a class that a proxy may pass for."""
        return sys.modules.get(module) if module != "__main__" else None


class LinkToExaminer(Link):
    """The kernel's side, which trusts the other."""

    judges = False

    def __init__(self, connection: Connection) -> None:
        super().__init__(connection)
        self._watched: deque[tuple[Any, bytes | None]] = deque()  # Each with its first state.
        self._changed: set[str] = set()

    def offer(self, function: Callable) -> Any:
        """Let the examiner call the function, and use what that gives. Return its outcome."""
        self._lent += [function, self._lost_changes]
        with self._turn:
            return self._serve(is_outermost=True)[0]["outcome"]

    def _resolve(self, reference: list) -> Any:
        if reference[0] != "pickle":
            return super()._resolve(reference)
        copy = pickle.loads(b64decode(reference[1]))
        self._watched.append((copy, _pickled(copy)))
        self._note_changes(keep=MAX_WATCHED)
        return copy

    def _note_changes(self, keep: int) -> None:
        while len(self._watched) > keep:
            copy, state = self._watched.popleft()
            if _pickled(copy) != state:
                self._changed.add(type(copy).__name__)

    def _lost_changes(self) -> str:
        self._note_changes(keep=0)
        return min(self._changed, default="")


class LinkToKernel(Link):
    """The examiner's side. `modules` are the files of checks, by their names."""

    judges = True

    def __init__(self, connection: Connection, modules: Mapping[str, ModuleType]) -> None:
        super().__init__(connection)
        self._modules, self._context = modules, context.Context()
        self._has_copied = False

    def offered(self, *args: Any) -> Any:
        return self.ask(ANSWER, "special", "__call__", *args)

    def lost_change(self) -> CannotCross | None:
        """A change that the answer made to a library's object, which only a pickle could bring."""
        if self._has_copied and (name := self.ask(LOST_CHANGES, "special", "__call__")):
            return CannotCross(f"The answer changed a {name}, which the check could not see.")
        return None

    def finish(self, outcome: bool | None) -> None:
        self._send({"outcome": outcome}, bytearray())

    def _settings(self) -> dict[str, Any]:
        return self._context.describe()

    def _refer(self, value: Any) -> list:
        if id(value) in self._borrowed:
            return super()._refer(value)
        if _is_a_librarys(value) and (pickled := _pickled(value)):
            self._has_copied = True
            return ["pickle", b64encode(pickled).decode()]
        if any(test(value) for test in (ismodule, isframe, iscode, istraceback)):
            raise CannotCross(f"A {type(value).__name__} would lay the check open.")
        return super()._refer(value)

    def _permit(self, action: str, value: Any, args: tuple) -> None:
        if action in ("getattr", "setattr") and not (args and type(args[0]) is str):
            raise CannotCross("An attribute needs a name.")
        name = args[0] if action in ("getattr", "setattr") else ""
        is_private = name.startswith("_") and name not in proxies.SPECIAL_ATTRIBUTES
        if is_private or (action in ("setattr", "vars") and isclass(value)):
            raise CannotCross("An answer may use only the public parts of a check's object.")

    def _module(self, module: str, name: str) -> ModuleType | None:
        is_container = module == "builtins" and name in ("dict", "list", "set", "tuple")
        is_data = is_container or module.partition(".")[0] in ("collections", "pandas")
        if module in self._modules:
            return self._modules[module]
        return sys.modules.get(module) if is_data or is_shared_module(module) else None


def _is_a_librarys(value: Any) -> bool:
    """Whether a copy serves the answer as well, as it does for a path, a dtype or `np.tanh`."""
    if isbuiltin(value):
        return ismodule(value.__self__)
    if isfunction(value) or isclass(value) or isinstance(value, np.ufunc):
        return True
    has_own_state = Iterator | Random | np.random.RandomState | np.random.Generator
    return not (callable(value) or isinstance(value, has_own_state))


def _pickled(value: Any) -> bytes | None:
    with suppress(Exception):  # What a file of checks defines cannot be pickled.
        return pickle.dumps(value)
    return None


@contextmanager
def _crossing() -> Iterator[None]:
    try:
        yield
    except (CannotCross, MemoryError):
        raise
    except Exception as error:
        raise CannotCross(f"{type(error).__name__}: {error}") from None

"""Requests that wait together are answered together, which costs less for each."""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from typing import Generic, TypeVar

Q = TypeVar("Q")
A = TypeVar("A")


class Batches(Generic[Q, A]):
    """For the event loop's thread only. A batch waits for one turn of the loop, never for more."""

    def __init__(self) -> None:
        self._open: dict[Hashable, tuple[list[Q], asyncio.Task[list[A]]]] = {}

    async def ask(
        self, kind: Hashable, question: Q, answer: Callable[[list[Q]], Awaitable[list[A]]]
    ) -> A:
        """Questions of one `kind` share the first one's `answer`, and any error that it raises."""

        async def closed() -> list[A]:
            return await answer(self._open.pop(kind)[0])

        if kind not in self._open:
            self._open[kind] = [], asyncio.create_task(closed())
        questions, answers = self._open[kind]
        place = len(questions)
        questions.append(question)
        return (await asyncio.shield(answers))[place]

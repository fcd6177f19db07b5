import asyncio

import httpx
import pytest

from fcarec.server.app import create_app
from fcarec.server.batches import Batches


async def test_questions_of_a_kind_that_wait_together_get_one_call():
    batches, calls = Batches(), []

    async def doubled(numbers):
        calls.append(numbers)
        return [2 * number for number in numbers]

    asked = (batches.ask(number % 2, number, doubled) for number in range(5))
    assert await asyncio.gather(*asked) == [0, 2, 4, 6, 8]
    assert await batches.ask(0, 6, doubled) == 12
    assert calls == [[0, 2, 4], [1, 3], [6]]


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"include_seen": True, "n": 3},
        {"where": "genre=Drama", "max_per": "genre=4", "show": "genre", "boost": "genre=Horror"},
        {"method": "neighbours"},
        {"where": "colour=red"},
    ],
    ids=str,
)
async def test_company_changes_no_answer(shelves, options):
    def client():
        app = create_app(shelves, lambda: True)
        return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://localhost")

    async def get(client, user):
        response = await client.get("/recommend", params={"user": user, **options})
        return response.status_code, response.headers.get("fcarec-unknown"), response.json()

    users = ["u7", "u1", "nobody", "u250", "u7", "u30"]
    async with client() as quiet, client() as busy:
        alone = [await get(quiet, user) for user in users]
        assert await asyncio.gather(*(get(busy, user) for user in users)) == alone
    assert alone[0][2] and (alone[0] != alone[1] or alone[0][0] == 404)

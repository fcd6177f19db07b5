from fastapi import Response

from fcarec.server.cache import AnswerCache


def test_an_answer_is_kept_for_its_version_and_request_only():
    cache, response = AnswerCache(), Response("[]")
    cache.keep(1, "a", response)
    assert [cache.get(1, "a"), cache.get(1, "b"), cache.get(2, "a")] == [response, None, None]
    cache.keep(2, "b", response)
    assert cache.get(2, "a") is None


def test_it_does_not_outgrow_its_room():
    cache = AnswerCache(most_bytes=50_000)
    for request in map(str, range(100)):
        cache.keep(1, request, Response("x" * 10_000))
    assert 0 < sum(cache.get(1, str(request)) is not None for request in range(100)) <= 6

"""Generate ratings.csv and users.csv for the films in films.csv, from a seeded taste model.

    python sample_data/generate.py [FOLDER]

It draws only through `random.Random.random`, whose sequence Python keeps from version to version.
"""

import csv
import math
import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from random import Random
from statistics import NormalDist
from typing import TypeVar

T = TypeVar("T")

HERE = Path(__file__).parent
SEED = 1982
USERS = 500
FIRST_DAY, DAYS = datetime(2025, 1, 1), 365
COUNTRIES = {"US": 5, "UK": 3, "Germany": 2, "France": 2, "Brazil": 2, "India": 2, "Japan": 2}


@dataclass(frozen=True, eq=False)
class Film:
    item: int  # films.csv lists the better known first
    year: int
    genres: tuple[str, ...]
    director: str
    series: str


@dataclass(frozen=True, eq=False)
class Circle:
    """A taste that many people share. It favours some genres, and films from around one year."""

    genres: Mapping[str, float]
    year: int
    age: int
    women: float  # their share
    home: str = ""  # a country where it is more common


CIRCLES = {
    Circle({"Sci-Fi": 3.2, "Action": 0.5}, 1992, 38, 0.35): 6,
    Circle({"Fantasy": 2.4, "Adventure": 2.0}, 2002, 27, 0.5, "Germany"): 5,
    Circle({"Superhero": 3.0, "Action": 1.8}, 2013, 22, 0.35, "India"): 4,
    Circle({"Crime": 3.0, "Thriller": 1.0, "Drama": 0.4}, 1993, 42, 0.35, "US"): 5,
    Circle({"Family": 2.4, "Animation": 1.8}, 2005, 36, 0.6, "Brazil"): 4,
    Circle({"Animation": 2.8, "Fantasy": 2.0, "Family": -0.8}, 1998, 23, 0.55, "Japan"): 3,
    Circle({"Romance": 3.0, "Comedy": 1.0, "Musical": 1.0}, 1999, 35, 0.7, "UK"): 5,
    Circle({"Horror": 3.8, "Thriller": 0.4}, 1992, 27, 0.5): 4,
    Circle({"Mystery": 1.8, "Drama": 0.8, "Romance": 0.8, "Musical": 1}, 1952, 63, 0.5): 3,
    Circle({"Western": 3.4, "War": 3.0}, 1972, 57, 0.3, "US"): 2,
    Circle({"Drama": 2.4, "Romance": 0.6, "Action": -1.0}, 2008, 33, 0.55, "France"): 3,
    Circle({"Comedy": 3.2, "Animation": -1.5}, 1990, 41, 0.45, "UK"): 2,
}
"""With how common each is."""


class Dice:
    def __init__(self, seed: int) -> None:
        self.uniform = Random(seed).random

    def normal(self, mean: float, spread: float) -> float:
        return NormalDist(mean, spread).inv_cdf(self.uniform())

    def pick(self, weights: Mapping[T, float]) -> T:
        """The key whose exponential clock rings first."""
        return min(weights, key=lambda key: -math.log(self.uniform()) / weights[key])


def read_films() -> list[Film]:
    with (HERE / "films.csv").open(encoding="utf-8", newline="") as file:
        return [
            Film(
                int(row["item"]),
                int(row["year"]),
                tuple(row["genres"].split("|")),
                row["director"],
                row["series"],
            )
            for row in csv.DictReader(file)
        ]


def appeal(circle: Circle, film: Film) -> float:
    genres = sum(circle.genres.get(genre, 0) for genre in film.genres)
    return min(genres, 3.8) + 1.6 * math.exp(-(((film.year - circle.year) / 18) ** 2))


def tastes(dice: Dice, films: list[Film], main: Circle) -> dict[Film, float]:
    """How much one person would like each film: two circles, and some favourite directors."""
    second = dice.pick(CIRCLES)
    liking = {film: max(appeal(main, film), 0.8 * appeal(second, film)) for film in films}
    favourites = {dice.pick(_pull(liking)).director for _ in range(3)}
    return {film: liking[film] + 2.2 * (film.director in favourites) for film in films}


def _pull(liking: Mapping[Film, float]) -> dict[Film, float]:
    """How likely each film is to be watched next: by taste, and by fame."""
    return {film: math.exp(liked) / (film.item + 25) ** 1.1 for film, liked in liking.items()}


def viewings(dice: Dice, liking: Mapping[Film, float], count: int) -> Iterator[Film]:
    """Whoever picks a film of a series starts at the first unseen one, and often goes on."""
    unseen, series = _pull(liking), defaultdict(list)
    for film in sorted(liking, key=lambda film: (film.year, film.item)):
        series[film.series or film.item].append(film)
    while len(liking) - len(unseen) < count:
        picked = dice.pick(unseen)
        queue = series[picked.series or picked.item]
        while queue:
            film = queue.pop(0)
            del unseen[film]
            yield film
            # A sequel is tempting if it is about as well known as what came before.
            if queue and dice.uniform() > 0.85 - max(queue[0].item - film.item, 0) / 450:
                break
        if queue:  # their pull must not all pass to the next one, or everyone would finish
            unseen.update({film: unseen[film] / 2 for film in queue})


def ratings(dice: Dice, liking: Mapping[Film, float]) -> Iterator[tuple[int, str, str]]:
    count = min(8 + int(math.exp(dice.normal(2.95, 0.55))), 90)
    watched = list(viewings(dice, liking, count))
    days = sorted(dice.uniform() * DAYS for _ in watched)
    generosity = dice.normal(2.5, 0.3)
    for film, day in zip(watched, days, strict=True):
        stars = dice.normal(generosity + 0.33 * liking[film] - film.item / 900, 0.45)
        time = FIRST_DAY + timedelta(days=day)
        yield film.item, f"{min(max(round(2 * stars) / 2, 0.5), 5):g}", f"{time:%Y-%m-%d %H:%M}"


def person(dice: Dice, circle: Circle) -> tuple[int, str, str]:
    age = min(max(round(dice.normal(circle.age, 0.2 * circle.age)), 16), 85)
    gender = "female" if dice.uniform() < circle.women else "male"
    homes = {name: share + 8 * (name == circle.home) for name, share in COUNTRIES.items()}
    return age, gender, dice.pick(homes)


def write(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([header.split(), *rows])


def generate(folder: Path) -> None:
    dice, films = Dice(SEED), read_films()
    users, events = [], []
    for user in range(1, USERS + 1):
        circle = dice.pick(CIRCLES)
        users.append((user, *person(dice, circle)))
        events += [(user, *rating) for rating in ratings(dice, tastes(dice, films, circle))]
    write(folder / "users.csv", "user age gender country", users)
    write(folder / "ratings.csv", "user item rating time", events)


if __name__ == "__main__":
    generate(Path(sys.argv[1]) if len(sys.argv) > 1 else HERE)

from fcarec.arrays.bands import bands_of

NUMBERS = [str(number) for number in range(1981, 2001)]


def test_ages_and_years_get_their_usual_bands():
    assert bands_of("Age", ["17", "18", "34.5", "65"]) == {
        "17": "under 18",
        "18": "18-24",
        "34.5": "25-34",
        "65": "65+",
    }
    assert set(bands_of("year", NUMBERS).values()) == {"1980s", "1990s", "2000s"}


def test_other_numbers_go_in_fifths():
    bands = bands_of("price", NUMBERS)
    assert (bands["1984"], bands["1985"]) == ("1981 to 1984", "1985 to 1988")
    assert len(set(bands.values())) == 5


def test_codes_words_and_few_values_stay_as_they_are():
    assert bands_of("zip", NUMBERS) == bands_of("size", NUMBERS[:5]) == {}
    assert bands_of("title", NUMBERS + ["Alien"] * 20) == {}

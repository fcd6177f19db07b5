"""Telling a column of people's names by its values.

A few dozen first names repeat just as a few dozen occupations do, so no count tells them apart.
The lists need not be whole: any real column of names has many of the commonest.
"""

from collections.abc import Iterable

from fcarec.model.headings import word_set, words

# Those that are also everyday words, such as Brown, Baker and May, are left out.
_GIVEN = """
    aaron abdul abigail adam adrian ahmed aisha alan albert alberto alejandro alessandro alex
    alexander alexandra ali alice alicia amanda amelia amir amit amy ana anders andre andrea
    andreas andrew angela anja ann anna anne anthony antonio arjun arthur ashley ava barbara ben
    benjamin beth betty bill bob brenda brian bruno camille carl carla carlos carmen carol
    caroline catherine charles charlie charlotte chiara chloe chris christian christina
    christine christopher claire clara claudia cynthia dan dana daniel daniela dave david
    deborah dennis diana diego dmitri donald donna dora dorothy edward elena eli elias elizabeth
    ella ellen emil emily emma eric erik erin ethan eva eve fatima felix fernando finn fiona
    francesca francesco francisco frank fred gabriel gary george gina giovanni giulia giuseppe
    grace greg greta hana hanna hannah hans harry hassan heidi helen henry hiroshi hugo ian ida
    igor ines ingrid irene iris isaac isabel isabella isla ivan jack jacob james jan jane janet
    jason javier jean jeffrey jennifer jens jessica jim joan joao joe johan johanna john jonas
    jonathan jorge jose joseph joshua juan judy julia julie jurgen justin karen karin karl kate
    katherine kathleen katie keith ken kenji kenneth kevin kimberly klaus lars laura lauren lea
    leila lena leo leon liam lily linda lisa louis louise luca lucas lucia lucy luis lukas luke
    manuel marc marco margaret maria marie mario mark marta martin mary mateo matteo matthew max
    maya megan mehmet mei melissa mia michael michelle miguel mike mohamed mohammed monica
    muhammad nadia nancy natalia natalie nathan nicholas nick nicole nils nina noah nora olga
    oliver olivia omar oscar otto pablo paolo patricia patrick paul paula pedro peter petra
    philip pierre piotr priya rachel rafael rahul raj ravi rebecca richard rita robert roberto
    ronald rosa ruth ryan sabine sam samantha samuel sandra sara sarah scott sean sebastian
    sergei sharon simon sofia sophia sophie stefan stephanie stephen steve steven susan sven
    tara teresa theo thomas tim timothy tina tom tomas tony uma ursula vera victor vincent
    walter wei wendy william wolfgang xavier yara yuki yusuf zara zoe
"""
_FAMILY = """
    adams ahmad allen alvarez andersen anderson andersson bailey bakker bauer becker bennett
    bernard bianchi brooks campbell carter castro chavez chen choi clark clarke cohen collins
    colombo cooper costa cox cruz das davies davis diaz doe dubois dupont durand edwards
    esposito evans fernandez ferrari ferreira fischer flores foster garcia gomez gonzalez gupta
    gutierrez hall hansen harris hernandez hoffmann howard huang hughes hussain ito ivanov
    jackson jansen jensen jimenez johansson johnson jones kaya kelly khan kim klein kobayashi
    koch kovacs kowalski kumar larsen laurent lee leroy lewis li lin liu lopez martinez mendoza
    meyer miller mitchell moore morales moreau moreno morgan morris mueller muller murphy myers
    nagy nakamura nelson neumann nguyen nielsen novak nowak obrien okafor oliveira olsen ortiz
    parker patel pereira perez peterson petrov phillips popescu ramirez ramos reed reyes ricci
    richardson richter rivera roberts robinson rodriguez rogers romano romero ross rossi ruiz
    russo sanchez sanders santos sato schafer schmidt schmitz schneider schroder schulz shah
    sharma silva singh smith sousa stewart sullivan suzuki takahashi tanaka taylor thompson
    torres tran turner wagner walker walsh wang ward watanabe watson weber williams wilson wong
    wright wu yamamoto yang yilmaz zhang zhao zhou
"""
_NAMES = word_set(_GIVEN + _FAMILY)


def are_names(values: Iterable[str], share: float) -> bool:
    """Whether at least two of the different values, and that share of them, have a common name."""
    different = set(values)
    named = sum(not _NAMES.isdisjoint(words(value)) for value in different)
    return named >= max(2, share * len(different))

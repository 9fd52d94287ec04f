"""The known slips. Each is a function from a Case to its guesses, and its name is its code."""

from avglens.teaching.checking.slips.averaging import absent_classes, rounded_early, true_classes_only, wrong_weights
from avglens.teaching.checking.slips.batches import batch_mean
from avglens.teaching.checking.slips.case import Case, Guess
from avglens.teaching.checking.slips.counting import miscounted
from avglens.teaching.checking.slips.cutting import other_cut
from avglens.teaching.checking.slips.defining import (
    f1_of_averages,
    mean_of_p_and_r,
    predicted_as_support,
    true_negatives,
    zero_division,
)
from avglens.teaching.checking.slips.reading import other_figure, swapped_arguments, transposed_grid
from avglens.teaching.checking.slips.recounting import classes_as_binary, ignored_label
from avglens.teaching.checking.slips.tags import entities

_BY_HAND = (
    f1_of_averages,
    other_figure,
    swapped_arguments,
    transposed_grid,
    absent_classes,
    true_classes_only,
    zero_division,
    wrong_weights,
    predicted_as_support,
    mean_of_p_and_r,
    true_negatives,
    rounded_early,
    miscounted,
)
SLIPS = (*_BY_HAND, batch_mean, ignored_label, other_cut, classes_as_binary, entities)


def guesses_for(case: Case, programs: bool = True) -> list[Guess]:
    programs = programs and case.programs
    guesses = [guess._replace(code=slip.__name__) for slip in (SLIPS if programs else _BY_HAND) for guess in slip(case)]
    return [guess for guess in guesses if programs or not guess.by_program]

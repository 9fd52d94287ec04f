"""The known slips. Each is a function from a Case to its guesses, and its name is its code."""

from avglens.teaching.checking.slips.averaging import absent_classes, rounded_early, true_classes_only, wrong_weights
from avglens.teaching.checking.slips.batches import batch_mean
from avglens.teaching.checking.slips.defining import (
    f1_of_averages,
    mean_of_p_and_r,
    predicted_as_support,
    true_negatives,
    zero_division,
)
from avglens.teaching.checking.slips.reading import other_figure, swapped_arguments, transposed_grid

SLIPS = (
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
    batch_mean,
)

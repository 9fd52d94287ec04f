"""The lessons: their steps as data, the numbers that their sentences quote, and the advice on which average to use."""

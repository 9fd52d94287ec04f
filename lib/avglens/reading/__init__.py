"""Pasted text and files -> tables -> a truth side and a prediction side -> a dataset."""

from avglens.reading.api import Upload, read_files, read_text
from avglens.reading.choices import Choice, Option, Preview, Question, Unread
from avglens.reading.data import Data, Scores

__all__ = ["Choice", "Data", "Option", "Preview", "Question", "Scores", "Unread", "Upload", "read_files", "read_text"]

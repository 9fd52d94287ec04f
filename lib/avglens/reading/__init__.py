"""Sources -> tables -> facts about whole columns -> a plan -> a dataset."""

from avglens.reading.api import Upload, read_files, read_text, upload_of
from avglens.reading.choices import Choice, OneSide, Option, Preview, Progress, Question, Unread
from avglens.reading.data import Data, Scores
from avglens.reading.sources.board import is_saved_board

__all__ = [
    "Choice",
    "Data",
    "OneSide",
    "Option",
    "Preview",
    "Progress",
    "Question",
    "Scores",
    "Unread",
    "Upload",
    "is_saved_board",
    "read_files",
    "read_text",
    "upload_of",
]

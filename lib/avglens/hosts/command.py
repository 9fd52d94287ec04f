"""The `avglens` command."""

import argparse
import io
import sys
from pathlib import Path

import avglens
from avglens.locales import say
from avglens.ui.state.board import Origin
from avglens.ui.state.memory import Resources
from avglens.ui.state.source import LAUNCH_ID

_PACKAGE = Path(avglens.__file__).parent
# A wheel carries app.py and its pages inside the package; in a checkout they are at the top.
SITE = _PACKAGE / "site" if (_PACKAGE / "site").is_dir() else _PACKAGE.parents[1]


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the characters of a label's name
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = argparse.ArgumentParser(prog="avglens", description=say("command.about"))
    parser.add_argument("files", nargs="*", metavar="FILE", help=say("command.files"))
    parser.add_argument("--port", type=int, metavar="N", help=say("command.port"))
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help=say("command.host"))
    parser.add_argument("--no-browser", action="store_true", help=say("command.no_browser"))
    arguments = parser.parse_args()
    if len(arguments.files) > 2:
        parser.error(say("command.too_many"))
    if arguments.files:
        from avglens.hosts.streamlit.routes import RESOURCES

        try:
            start_on(arguments.files, RESOURCES)
        except avglens.InputError as error:
            parser.exit(2, f"avglens: {error}\n")
    flags = ["--server.address", arguments.host]
    flags += ["--server.port", str(arguments.port)] if arguments.port else []
    flags += ["--server.headless", "true"] if arguments.no_browser else []
    from streamlit.web import cli

    cli.main(["run", str(SITE / "app.py"), *flags])


def start_on(files: list[str], resources: Resources) -> None:
    from avglens.reading import Question, read_files, upload_of

    uploads = [upload_of(file) for file in files]
    try:
        data = read_files(*uploads)
    except Question as question:
        print(question.cause, say("data.answer_there"), sep="\n")
    else:
        print(*data.notes, sep="\n")
        if not data.arguments:  # Your data applies those
            resources.start_data, resources.start_scores = data.dataset, data.scores
            resources.start_origin = Origin(LAUNCH_ID, tuple(name for name, _ in uploads), data.threshold)
    resources.start_files = uploads

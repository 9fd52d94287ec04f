"""The `avglens` command."""

import argparse
import io
import os
import sys
import zlib
from collections.abc import Sequence

from avglens.errors import InputError
from avglens.hosts.printing import printed, refusal
from avglens.hosts.serving import serve
from avglens.locales import say
from avglens.reading import Question, Upload, read_files, upload_of
from avglens.reading.limits import LIMITS
from avglens.teaching.notation import visible
from avglens.ui.state.board import Origin
from avglens.ui.state.memory import Resources

_BROKEN_PIPE, _INTERRUPTED = 141, 130  # as a shell reports those signals
_LAST_PORT = 65535


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack the characters of a label's name
        sys.stdout.reconfigure(errors="backslashreplace")
    parser = _parser()
    arguments = parser.parse_intermixed_args()
    if len(arguments.files) > 2:
        parser.error(say("command.too_many"))
    if arguments.print and not arguments.files:
        parser.error(say("command.print_needs_file"))
    if arguments.set and not arguments.print:
        parser.error(say("command.set_needs_print"))
    if arguments.port is not None and not 1 <= arguments.port <= _LAST_PORT:
        parser.error(say("command.bad_port", last=_LAST_PORT))
    try:
        files = [_piped() if file == "-" else file for file in arguments.files]
        if arguments.print:
            print(printed(files, arguments.print, arguments.set), end="", flush=True)
        else:
            _serve(files, arguments)
    except InputError as error:
        parser.exit(2, f"avglens: {refusal(error)}\n")
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or Python fails again as it exits
        sys.exit(_BROKEN_PIPE)
    except KeyboardInterrupt:
        sys.exit(_INTERRUPTED)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="avglens", description=say("command.about"))
    parser.add_argument("files", nargs="*", metavar="FILE", help=say("command.files"))
    parser.add_argument("--print", choices=("text", "markdown", "json"), help=say("command.print"))
    parser.add_argument("--set", action="append", default=[], metavar="KEYWORD=VALUE", help=say("command.set"))
    parser.add_argument("--port", type=int, metavar="N", help=say("command.port"))
    parser.add_argument("--host", default="127.0.0.1", metavar="H", help=say("command.host"))
    parser.add_argument("--no-browser", action="store_true", help=say("command.no_browser"))
    return parser


def _piped() -> Upload:
    return Upload(say("command.piped"), sys.stdin.buffer.read(LIMITS["bytes"] + 1))


def _serve(files: Sequence[str | Upload], arguments: argparse.Namespace) -> None:
    from avglens.hosts.streamlit.routes import RESOURCES

    if files:
        start_on(files, RESOURCES)
    serve(arguments.host, arguments.port, arguments.no_browser)


def start_on(files: Sequence[str | Upload], resources: Resources) -> None:
    uploads = [upload_of(file) for file in files]
    # From the content, so that edits outlast a restart on the same files.
    resources.launch = 1 + zlib.crc32(str([zlib.crc32(content) for _, content in uploads]).encode())
    try:
        data = read_files(*uploads)
    except Question as question:
        print(visible(question.cause), say("data.answer_there"), sep="\n")
    else:
        print(*map(visible, data.notes), sep="\n")
        if not data.arguments:  # Your data applies those
            resources.start_data, resources.start_scores = data.dataset, data.scores
            resources.start_origin = Origin(resources.launch, tuple(name for name, _ in uploads), data.threshold)
    resources.start_files = uploads

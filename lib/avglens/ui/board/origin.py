"""Where the board's data came from, in words."""

from avglens.locales import listed, say
from avglens.ui.state.board import Origin


def data_name(files: tuple[str, ...]) -> str:
    return listed(files) or say("data.pasted")


def origin_sentence(origin: Origin) -> str:
    if origin.threshold is None:
        return say("data.origin", name=data_name(origin.files))
    return say("data.origin_cut", name=data_name(origin.files), threshold=f"{origin.threshold:.12g}")

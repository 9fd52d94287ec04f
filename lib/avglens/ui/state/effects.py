"""What actions ask the browser to do, besides showing the page. scripts/effects.js carries them out."""

from typing import Any, Literal

from avglens.errors import InputError


class Effects:
    def __init__(self) -> None:
        self.requested: list[dict[str, Any]] = []
        self.errors: list[str] = []  # shown above the page, as the notes are
        self.notes: list[str] = []

    def show_error(self, error: InputError | str) -> None:
        if str(error) not in self.errors:
            self.errors.append(str(error))

    def show_note(self, note: str) -> None:
        self.notes.append(note)

    def announce(self, text: str) -> None:
        """For screen readers."""
        self._request("announce", text=text)

    def copy(self, element_id: str) -> None:
        self._request("copy", id=element_id)

    def download(self, name: str, text: str, media_type: str) -> None:
        self._request("download", name=name, text=text, type=media_type)

    def download_image(self, name: str, figure: dict[str, Any], form: Literal["svg", "png"]) -> None:
        self._request("image", name=name, figure=figure, format=form)

    def focus(self, element_id: str) -> None:
        """For when the control that had the focus goes away."""
        self._request("focus", id=element_id)

    def go_to(self, page: str) -> None:
        self._request("go", page=page)

    def refresh_soon(self, milliseconds: int = 250) -> None:
        self._request("refresh", after=milliseconds)

    def scroll_to(self, selector: str) -> None:
        self._request("scroll", selector=selector)

    def _request(self, effect: str, **details: object) -> None:
        self.requested.append({"effect": effect, **details})

"""Pictures, for files and for notebooks."""

from abc import ABC, abstractmethod


class Drawable(ABC):
    """What a notebook shows as a picture."""

    @abstractmethod
    def _draw(self, is_png: bool) -> bytes: ...

    def svg(self) -> str:
        """The picture as an SVG document.

        Raises:
            ValueError: Past 65,536 cells or 256 layers.
        """
        return self._draw(is_png=False).decode()

    def png(self) -> bytes:
        """The picture as a PNG file.

        Raises:
            ValueError: Past 256 layers.
        """
        return self._draw(is_png=True)

    # A notebook takes None to mean that there is no picture of that kind.
    def _repr_svg_(self) -> str | None:
        try:
            return self.svg()
        except ValueError:
            return None

    def _repr_png_(self) -> bytes | None:
        try:
            return self.png()
        except ValueError:
            return None

import pytest

from linclass.marking import verify


@pytest.fixture
def mark(tmp_path):
    """The mark of a run that is given as the text of its file."""

    def marked(text, method="perceptron", data="li-hang", *labels, encoding="utf-8", **options):
        (tmp_path / "run.txt").write_text(text, encoding=encoding)
        return verify(method, data, *labels, run=tmp_path / "run.txt", **options)

    return marked

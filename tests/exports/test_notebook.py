import base64
from io import BytesIO

import av
import lxml.html
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

import linclass


def test_a_trace_shows_as_a_table_and_a_film_plays_in_place(tmp_path):
    cells = [
        "import linclass\ntrace = linclass.solve('perceptron', 'li-hang')\ntrace",
        "linclass.render(trace, 'film.mp4', quality='draft', fps=1, duration=30, workers=1)",
    ]
    notebook = new_notebook(cells=list(map(new_code_cell, cells)))
    NotebookClient(notebook, kernel_name="python3", resources={"metadata": {"path": tmp_path}}).execute()
    [table], [film] = ([lxml.html.fromstring(out.data["text/html"]) for out in cell.outputs] for cell in notebook.cells)

    assert len(table.findall(".//table//tr")) >= len(linclass.solve("perceptron", "li-hang").steps)
    [source] = film.xpath("//video[@controls]/@src")
    assert source.startswith("data:video/mp4;base64,")
    with av.open(BytesIO(base64.b64decode(source.partition(",")[2]))) as video:
        assert len(list(video.decode(video=0))) == 30

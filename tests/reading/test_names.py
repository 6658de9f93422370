"""Users' names in the note and in errors: they reorder nothing, and stay distinct."""

import re
from unicodedata import bidirectional

import pytest

from linclass.reading import read_files
from linclass_core.errors import InputError

ARABIC = "الاسم,الطول,الوزن (كغ),الجنس\nعلي,0.3,1.1,ذكر\nعمر,0.7,-0.2,ذكر\nمنى,-0.1,0.4,أنثى\nهند,0.2,-0.9,أنثى\n"
LENGTH = "Sepal length measured in the field with a pair of callipers ({})"
PATIENTS = "Patients with a confirmed diagnosis of type {} diabetes"
LONG = f"{LENGTH.format('cm')},{LENGTH.format('inch')},label\n" + "".join(
    f"0.{n},1.{n},{PATIENTS.format(n // 2 + 1)}\n" for n in range(4)
)


def assert_fenced(message, *names):
    """Every right-to-left letter is inside one fence, and these names are among the fenced."""
    fence = "\u2068([^\u2068\u2069]+)\u2069"
    assert not {bidirectional(letter) for letter in re.sub(fence, "", message)} & {"R", "AL", "FSI", "PDI"}
    assert set(names) <= set(re.findall(fence, message))


def test_the_note_fences_names_and_the_dataset_keeps_them_as_typed(read):
    reading = read(ARABIC)
    assert_fenced(reading.note, "الاسم", "الطول", "الوزن (كغ)", "الجنس", "ذكر", "أنثى")
    assert reading.dataset.features == ("الطول", "الوزن (كغ)")
    assert reading.dataset.classes == ("ذكر", "أنثى")
    assert reading.dataset.left_out.columns == ("الاسم",)


def test_the_note_fences_files(write):
    reading = read_files([write("1,2\n?,4\n2,2", "בנים.csv"), write("Title\n5,6\n7,8", "בנות.csv")])
    assert_fenced(reading.note, "בנים", "בנות", "בנים.csv", "בנות.csv")
    assert reading.dataset.left_out.rows == ("בנים.csv:2", "בנות.csv:1")


@pytest.mark.parametrize(
    ("content", "options", "name"),
    [
        (ARABIC, {"label": "النوع"}, "النوع"),
        (ARABIC, {"classes": "ذكر,x"}, "أنثى"),
        (ARABIC + "سعد,1,1,طفل", {}, "طفل"),
        (ARABIC.replace("0.7", "طويل"), {}, "طويل"),
    ],
)
def test_errors_fence_names(read, content, options, name):
    with pytest.raises(InputError) as caught:
        read(content, **options)
    assert_fenced(str(caught.value), name)


def test_errors_fence_files(write):
    samples, labels, empty = write("2.5\n3\n7", "قيم"), write("1\n1\n0", "فئات"), write("", "فارغ")
    for files in [samples, labels], [samples, samples], [empty]:
        with pytest.raises(InputError) as caught:
            read_files(files)
        assert_fenced(str(caught.value), str(files[-1]))


def test_a_name_copied_from_a_message_is_understood(read):
    assert read(ARABIC, classes=["\u2068أنثى\u2069", "ذكر"]).dataset.classes == ("أنثى", "ذكر")


def test_long_names_stay_distinct_in_the_note(read):
    assert re.search(r"….*\(cm\), .*….*\(inch\).*type 1 ….*type 2 …", read(LONG).note)


def test_long_names_stay_distinct_in_errors(read):
    with pytest.raises(InputError, match=r"type 1.*type 2.*type 3"):
        read(LONG + f"1,1,{PATIENTS.format(3)}", classes="a,b")
    with pytest.raises(InputError, match=r"….*\(inch\), line 2"):
        read(LONG.replace("1.0", "l.0"))
